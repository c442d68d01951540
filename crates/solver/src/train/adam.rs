//! Weights in floating point, moved by Adam.
//!
//! Only operations that IEEE 754 defines exactly are used, and nothing is summed across lanes. So
//! the compiler may use any vectors, and every machine still gets the same bits.

pub(super) struct Adam {
    pub(super) weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: u32,
    /// A weight whose gradients are mostly below this hardly moves.
    epsilon: f32,
    /// What a weight is multiplied by when it is rounded, and the most that may give.
    scale: f32,
    limit: f32,
}

impl Adam {
    pub(super) fn new(weights: Vec<f32>, epsilon: f32, scale: f32, limit: i32) -> Self {
        Self {
            means: vec![0.0; weights.len()],
            squares: vec![0.0; weights.len()],
            weights,
            steps: 0,
            epsilon,
            scale,
            limit: limit as f32,
        }
    }

    /// Applies and clears the gradients.
    #[inline(always)]
    pub(super) fn step<G: Default + Into<f32>>(&mut self, gradients: &mut [G], rate: f32) {
        self.steps += 1;
        let memory = 1.0 / self.steps.min(500) as f32;
        let (epsilon, limit) = (self.epsilon, self.limit / self.scale);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let weights = self.weights.iter_mut().zip(gradients);
        for ((weight, gradient), (mean, square)) in weights.zip(moments) {
            // The tiny term keeps an idle weight's moments from becoming subnormal, which is slow.
            let gradient = std::mem::take(gradient).into() + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += memory * (gradient * gradient - *square);
            *weight = (*weight - rate * *mean / (square.sqrt() + epsilon)).clamp(-limit, limit);
        }
    }

    #[inline(always)]
    pub(super) fn shrink(&mut self, share: f32) {
        self.weights.iter_mut().for_each(|it| *it *= 1.0 - share);
    }

    /// Moves each weight that share of the way to a rounded one.
    #[inline(always)]
    pub(super) fn approach(&mut self, rounded: &[i8], share: f32) {
        let unit = 1.0 / self.scale;
        for (weight, &goal) in self.weights.iter_mut().zip(rounded) {
            *weight += share * (f32::from(goal) * unit - *weight);
        }
    }

    /// The weights as the network holds them.
    #[inline(always)]
    pub(super) fn rounded(&self) -> impl Iterator<Item = i32> {
        let scale = self.scale;
        self.weights.iter().map(move |weight| round(weight * scale))
    }

    /// Starts again from weights that were rounded.
    pub(super) fn restore(&mut self, rounded: impl Iterator<Item = i32>) {
        for (weight, rounded) in self.weights.iter_mut().zip(rounded) {
            *weight = rounded as f32 / self.scale;
        }
    }
}

/// The nearest integer to a value within ±2^22. Near 1.5 × 2^23 floats are one apart, so the
/// addition does the rounding, and unlike `as` it compiles to vector instructions.
#[inline(always)]
pub(super) fn round(value: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (value + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32
}
