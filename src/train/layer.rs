//! A dense layer with clipped outputs, trained by Adam.

use fearless_simd::Simd;

use super::vectors::{Block, Wide};
use crate::eval::network::{HIDDEN, InputPair, ONE, WEIGHT_BITS};
use crate::util::random::Random;

/// The largest weight that sixteen bits hold.
const WEIGHT_LIMIT: f32 = (i16::MAX >> WEIGHT_BITS) as f32;

/// What a forward pass leaves for the backward one.
pub(super) struct Pass<const INPUTS: usize> {
    pub(super) outputs: Block,
    /// The inputs that are not zero, which is a minority.
    active: [u8; INPUTS],
    active_count: usize,
}

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: Block,
    square: Block,
}

#[repr(C, align(64))]
pub(super) struct Layer<const INPUTS: usize> {
    pub(super) weights: [Block; INPUTS],
    pub(super) gradients: [Block; INPUTS],
    biases: Block,
    bias_gradients: Block,
    /// One for each input, and a last one for the biases.
    moments: Vec<Moments>,
}

impl<const INPUTS: usize> Layer<INPUTS> {
    pub(super) fn new(spread: f32, random: &mut Random) -> Self {
        Self {
            weights: [(); INPUTS].map(|()| [(); HIDDEN].map(|()| spread * random.signed_unit())),
            gradients: [[0.0; HIDDEN]; INPUTS],
            biases: [0.3; HIDDEN],
            bias_gradients: [0.0; HIDDEN],
            moments: vec![Moments::default(); INPUTS + 1],
        }
    }

    #[inline(always)]
    pub(super) fn forward<S: Simd>(&self, simd: S, inputs: &[f32; INPUTS]) -> Pass<INPUTS> {
        let (mut active, mut active_count) = ([0; INPUTS], 0);
        for (index, &input) in inputs.iter().enumerate() {
            active[active_count % INPUTS] = index as u8;
            active_count += usize::from(input > 0.0);
        }
        let mut sums = Wide::load(simd, &self.biases);
        for &index in &active[..active_count] {
            let index = usize::from(index) % INPUTS;
            sums = sums.plus(Wide::load(simd, &self.weights[index]).times(inputs[index]));
        }
        Pass {
            outputs: sums.clipped(simd),
            active,
            active_count,
        }
    }

    /// Adds to the gradients, given the loss's gradients at the outputs. Returns its gradients at the
    /// inputs before they were clipped.
    #[inline(always)]
    pub(super) fn backward<S: Simd>(
        &mut self,
        simd: S,
        inputs: &[f32; INPUTS],
        pass: &Pass<INPUTS>,
        mut gradients: Block,
    ) -> [f32; INPUTS] {
        for (unit, gradient) in gradients.iter_mut().enumerate() {
            let is_free = (pass.outputs[unit] > 0.0) & (pass.outputs[unit] < 1.0);
            *gradient = if is_free { *gradient } else { 0.0 };
        }
        let (gradients, mut input_gradients) = (Wide::load(simd, &gradients), [0.0; INPUTS]);
        gradients.add_to(simd, &mut self.bias_gradients);
        for &index in &pass.active[..pass.active_count] {
            let index = usize::from(index) % INPUTS;
            gradients
                .times(inputs[index])
                .add_to(simd, &mut self.gradients[index]);
            let gradient = gradients.dot(Wide::load(simd, &self.weights[index]));
            input_gradients[index] = if inputs[index] < 1.0 { gradient } else { 0.0 };
        }
        input_gradients
    }

    /// Applies and clears the gradients. `steps` counts this one.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, steps: u32) {
        let memory = 1.0 / steps.min(500) as f32;
        let weights = self.weights.iter_mut().chain([&mut self.biases]);
        let gradients = self.gradients.iter_mut().chain([&mut self.bias_gradients]);
        for ((weights, gradients), Moments { mean, square }) in
            weights.zip(gradients).zip(&mut self.moments)
        {
            for unit in 0..HIDDEN {
                // The tiny term keeps an idle unit's moments from becoming subnormal, which is slow.
                let gradient = std::mem::take(&mut gradients[unit]) + 1e-12;
                mean[unit] += 0.1 * (gradient - mean[unit]);
                square[unit] += memory * (gradient * gradient - square[unit]);
                let moved = weights[unit] - rate * mean[unit] / (square[unit].sqrt() + 1e-4);
                weights[unit] = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            }
        }
    }

    /// Writes the weights to `pairs`, and returns the biases.
    pub(super) fn quantise(&self, pairs: &mut [InputPair]) -> [i32; HIDDEN] {
        let scale = (1 << WEIGHT_BITS) as f32;
        for (input, weights) in self.weights.iter().enumerate() {
            for (unit, weight) in weights.iter().enumerate() {
                pairs[input / 2].0[unit][input % 2] = (weight * scale).round() as i16;
            }
        }
        // The half makes the shift that follows round to the nearest.
        self.biases
            .map(|bias| ((bias * ONE as f32 + 0.5) * scale).round() as i32)
    }
}
