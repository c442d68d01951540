//! Trains the dense layers after the first, for one stage of the game.

use mylly_engine::eval::network::odds::UNITS_PER_LOGIT;
use mylly_engine::eval::network::simd::Pass;
use mylly_engine::eval::network::weights::{
    HIDDEN, Head, InputQuad, OUTPUT_BITS, PRODUCTS, UNIT_BITS, WEIGHT_BITS,
};
use mylly_rules::util::random::Random;

use super::adam::Adam;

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

const EPSILON: f32 = 1e-4;
/// Added to a bias, so that the shift that follows it rounds to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// Trains a dense layer.
pub(super) struct Layer<const INPUTS: usize> {
    /// By unit and then input, so that the many units that are cut off can be skipped.
    weights: Adam,
    gradients: Vec<[f32; INPUTS]>,
    biases: Adam,
    bias_gradients: [f32; HIDDEN],
}

/// Activations as real numbers.
#[inline(always)]
fn real<const N: usize>(units: &[i8; N]) -> [f32; N] {
    let mut real = [0.0; N];
    for (real, &unit) in real.iter_mut().zip(units) {
        *real = f32::from(unit) / (1 << UNIT_BITS) as f32;
    }
    real
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

impl<const INPUTS: usize> Layer<INPUTS> {
    pub(super) fn new(spread: f32, random: &mut Random) -> Self {
        let weights = (0..HIDDEN * INPUTS).map(|_| spread * random.signed_unit());
        let (scale, bias_scale) = (1 << WEIGHT_BITS, 1 << (WEIGHT_BITS + UNIT_BITS));
        Self {
            weights: Adam::new(weights.collect(), EPSILON, scale as f32, i8::MAX.into()),
            gradients: vec![[0.0; INPUTS]; HIDDEN],
            biases: Adam::new(vec![0.3; HIDDEN], EPSILON, bias_scale as f32, 1 << 20),
            bias_gradients: [0.0; HIDDEN],
        }
    }

    /// Adds to the gradients, given the loss's gradients at the outputs. Returns those at the inputs.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        inputs: &[f32; INPUTS],
        outputs: &[i8; HIDDEN],
        gradients: &[f32; HIDDEN],
    ) -> [f32; INPUTS] {
        let mut free = 0u32;
        for (unit, &output) in outputs.iter().enumerate() {
            free |= u32::from((output > 0) & (output < i8::MAX)) << unit;
        }
        let weights = self.weights.weights.as_chunks::<INPUTS>().0;
        let mut input_gradients = [0.0; INPUTS];
        for unit in mylly_rules::util::bits::ones(free) {
            self.bias_gradients[unit] += gradients[unit];
            add_scaled(&mut self.gradients[unit], inputs, gradients[unit]);
            add_scaled(&mut input_gradients, &weights[unit], gradients[unit]);
        }
        input_gradients
    }

    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        self.weights.step(self.gradients.as_flattened_mut(), rate);
        self.biases.step(&mut self.bias_gradients, rate);
    }

    #[inline(always)]
    pub(super) fn export(&self, quads: &mut [InputQuad], biases: &mut [i32; HIDDEN]) {
        for (index, weight) in self.weights.rounded().enumerate() {
            let (unit, input) = (index / INPUTS, index % INPUTS);
            quads[input / 4].0[unit][input % 4] = weight as i8;
        }
        for (bias, rounded) in biases.iter_mut().zip(self.biases.rounded()) {
            *bias = rounded + HALF;
        }
    }

    pub(super) fn import(&mut self, quads: &[InputQuad], biases: &[i32; HIDDEN]) {
        let of_unit = |unit: usize| quads.iter().flat_map(move |quad| quad.0[unit]);
        self.weights
            .restore((0..HIDDEN).flat_map(of_unit).map(i32::from));
        self.biases
            .restore(biases.iter().map(|bias| bias.saturating_sub(HALF)));
    }
}
