//! Trains the layers after the first, for one stage of the game.

use super::adam::Adam;
use super::layer::{EPSILON, Layer, add_scaled, real};
use mylly_engine::eval::network::odds::UNITS_PER_LOGIT;
use mylly_engine::eval::network::simd::Pass;
use mylly_engine::eval::network::weights::{HIDDEN, Head, OUTPUT_BITS, PRODUCTS, UNIT_BITS};
use mylly_rules::util::random::Random;

/// The step size at the start of training.
const RATE: f32 = 0.006;
/// A head is updated after this many of its own samples.
const BATCH: u32 = 1024;

pub(super) struct HeadModel {
    second: Layer<PRODUCTS>,
    third: Layer<HIDDEN>,
    /// The weights of the second layer, and then of the third.
    output: Adam,
    output_gradients: [[f32; HIDDEN]; 2],
    samples: u32,
}

impl HeadModel {
    pub(super) fn new(random: &mut Random) -> Self {
        let output = (0..2 * HIDDEN).map(|_| 0.8 * random.signed_unit());
        let scale = UNITS_PER_LOGIT * (1 << (OUTPUT_BITS - UNIT_BITS)) as f32;
        Self {
            output: Adam::new(output.collect(), EPSILON, scale, i16::MAX.into()),
            second: Layer::new(0.15, random),
            third: Layer::new(0.3, random),
            output_gradients: [[0.0; HIDDEN]; 2],
            samples: 0,
        }
    }

    /// Adds to the gradients, given the loss's gradient at the logit. Returns those at the products.
    #[inline(always)]
    pub(super) fn backward(&mut self, pass: &Pass, gradient: f32) -> [f32; PRODUCTS] {
        let (second, third) = (real(&pass.second), real(&pass.third));
        add_scaled(&mut self.output_gradients[0], &second, gradient);
        add_scaled(&mut self.output_gradients[1], &third, gradient);
        let (of_second, of_third) = self.output.weights.split_at(HIDDEN);
        let mut gradients = [0.0; HIDDEN];
        add_scaled(&mut gradients, &of_third[..HIDDEN], gradient);
        gradients = self.third.backward(&second, &pass.third, &gradients);
        add_scaled(&mut gradients, of_second, gradient);
        self.second
            .backward(&real(&pass.products), &pass.second, &gradients)
    }

    /// Counts a sample. If it ends a batch, takes a step and writes the new weights to `head`.
    #[inline(always)]
    pub(super) fn count(&mut self, rate_factor: f32, head: &mut Head) {
        self.samples = (self.samples + 1) % BATCH;
        if self.samples == 0 {
            let rate = RATE * rate_factor;
            self.second.step(rate);
            self.third.step(rate);
            self.output
                .step(self.output_gradients.as_flattened_mut(), 4.0 * rate);
            self.export(head);
        }
    }

    #[inline(always)]
    pub(super) fn export(&self, head: &mut Head) {
        self.second.export(&mut head.second, &mut head.biases[0]);
        self.third.export(&mut head.third, &mut head.biases[1]);
        let output = head.output.as_flattened_mut().iter_mut();
        for (weight, rounded) in output.zip(self.output.rounded()) {
            *weight = rounded as i16;
        }
    }

    pub(super) fn import(&mut self, head: &Head) {
        self.second.import(&head.second, &head.biases[0]);
        self.third.import(&head.third, &head.biases[1]);
        let output = head.output.as_flattened().iter();
        self.output.restore(output.map(|&weight| weight.into()));
    }
}
