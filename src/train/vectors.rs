//! Arithmetic on blocks of 32 floats. Nothing is fused and sums have a fixed order, so every
//! instruction set gives the same bits.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

pub(super) type Block = [f32; 32];

#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd>([f32x16<S>; 2]);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, block: &Block) -> Self {
        Self([
            f32x16::from_slice(simd, &block[..16]),
            f32x16::from_slice(simd, &block[16..]),
        ])
    }

    #[inline(always)]
    pub(super) fn store(self, block: &mut Block) {
        self.0[0].store_slice(&mut block[..16]);
        self.0[1].store_slice(&mut block[16..]);
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub(super) fn times(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    /// Adds this to `block`.
    #[inline(always)]
    pub(super) fn add_to(self, simd: S, block: &mut Block) {
        Self::load(simd, block).plus(self).store(block);
    }

    /// Each value limited to 0..=1.
    #[inline(always)]
    pub(super) fn clipped(self, simd: S) -> Block {
        let zero = f32x16::splat(simd, 0.0);
        let one = f32x16::splat(simd, 1.0);
        let mut block = [0.0; 32];
        Self([self.0[0].max(zero).min(one), self.0[1].max(zero).min(one)]).store(&mut block);
        block
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32 {
        let (low, high) = (self.0[0] * other.0[0] + self.0[1] * other.0[1]).split();
        let (low, high) = (low + high).split();
        let four = low + high;
        (four[0] + four[2]) + (four[1] + four[3])
    }
}
