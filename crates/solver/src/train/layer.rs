//! Trains a dense layer.

use super::adam::Adam;
use mylly_engine::eval::network::weights::{HIDDEN, InputQuad, UNIT_BITS, WEIGHT_BITS};
use mylly_rules::util::random::Random;

pub(super) const EPSILON: f32 = 1e-4;
/// Added to a bias, so that the shift that follows it rounds to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

pub(super) struct Layer<const INPUTS: usize> {
    /// By unit and then input, so that the many units that are cut off can be skipped.
    weights: Adam,
    gradients: Vec<[f32; INPUTS]>,
    biases: Adam,
    bias_gradients: [f32; HIDDEN],
}

/// Activations as real numbers.
#[inline(always)]
pub(super) fn real<const N: usize>(units: &[i8; N]) -> [f32; N] {
    let mut real = [0.0; N];
    for (real, &unit) in real.iter_mut().zip(units) {
        *real = f32::from(unit) / (1 << UNIT_BITS) as f32;
    }
    real
}

#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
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
