//! Trains the rows that the first layer adds up.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::i16x16;
use fearless_simd::prelude::*;
use mylly_engine::eval::network::layout::COMMON_ROWS;
use mylly_engine::eval::network::simd::Pass;
use mylly_engine::eval::network::weights::{BLOCK, PRODUCTS, ROW_BITS, Row, WIDTH};
use mylly_engine::eval::network::windows::{BLOCKS, Windows};
use mylly_rules::Symmetry;
use mylly_rules::util::random::Random;

use super::adam::{Adam, round};

/// The step size at the start of training.
const RATE: f32 = 0.006;
/// The share of the step size by which a weight shrinks at each step. Rare contents then keep small
/// rows, which do better on boards not seen, and pack smaller.
const DECAY: f32 = 0.12;
/// Gradients are summed as 16-bit integers, in which this stands for 1. Floats would not fit the cache.
const GRADIENT_ONE: f32 = 64.0;
const ROW_ONE: f32 = (1 << ROW_BITS) as f32;

#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct RowGradient([[i16; BLOCK]; BLOCKS]);

impl RowGradient {
    /// The loss's gradients at the sums, from those at their products.
    #[inline(always)]
    pub(super) fn of_sums(pass: &Pass, gradients: &[f32; PRODUCTS]) -> Self {
        let mut pairs = [0u32; PRODUCTS];
        let sums: [u16; PRODUCTS] = bytemuck::cast(pass.sums);
        for index in 0..PRODUCTS {
            let (low, high) = (i32::from(sums[index] & 0xff), i32::from(sums[index] >> 8));
            let is_free = pass.products[index] < i8::MAX;
            let gradient = gradients[index] * (GRADIENT_ONE / ROW_ONE);
            // Where a sum or the product is cut off, a small change makes no difference.
            let of = |own: i32, other: i32| {
                let other = other * i32::from(is_free & (own > 0) & (own < i8::MAX.into()));
                u32::from(round(gradient * other as f32) as u16)
            };
            pairs[index] = of(low, high) | of(high, low) << 16;
        }
        Self(bytemuck::cast(pairs))
    }
}

pub(super) struct RowModel {
    weights: Adam,
    gradients: Vec<RowGradient>,
    /// What the rows decay to, if not to nothing.
    anchors: Option<Vec<Row>>,
}

impl RowModel {
    fn new(rows: Vec<[f32; WIDTH]>) -> Self {
        Self {
            gradients: vec![RowGradient::zeroed(); rows.len()],
            weights: Adam::new(rows.concat(), GRADIENT_ONE, ROW_ONE, i8::MAX.into()),
            anchors: None,
        }
    }

    pub(super) fn starting_as(rows: &[Row]) -> Self {
        let mut model = Self::new(vec![[0.0; WIDTH]; rows.len()]);
        model.import(rows);
        model
    }

    /// Rows that start as `anchors`, and stay near them where their contents are rare.
    pub(super) fn anchored(anchors: Vec<Row>) -> Self {
        let mut model = Self::starting_as(&anchors);
        model.anchors = Some(anchors);
        model
    }

    /// The rows that only regional rules have start as nothing, so that a base's scores stay.
    pub(super) fn of_context(count: usize) -> Self {
        let mut rows = vec![[0.1; WIDTH]; COMMON_ROWS];
        rows.resize(count, [0.0; WIDTH]);
        Self::new(rows)
    }

    /// The stored rows. A window starts as a sum over its men, so that like contents have like rows.
    pub(super) fn of_windows(windows: &Windows, random: &mut Random) -> Self {
        let mut rows = Vec::new();
        for set in windows.sets() {
            let first = rows.len();
            rows.push([0.0; WIDTH]);
            for _ in 0..set.count_ones() {
                let so_far = first..rows.len();
                for _owner in 0..2 {
                    let man = [(); WIDTH].map(|()| 0.04 * random.signed_unit());
                    for index in so_far.clone() {
                        let row = rows[index];
                        rows.push(std::array::from_fn(|lane| row[lane] + man[lane]));
                    }
                }
            }
        }
        let stored = windows.stored().iter();
        Self::new(stored.map(|&row| rows[usize::from(row)]).collect())
    }

    /// Adds to the gradient of a row that went into the sums with its blocks moved by `symmetry`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        symmetry: Symmetry,
        gradient: &RowGradient,
    ) {
        let (blocks, images) = (&mut self.gradients[row].0, Windows::block_images(symmetry));
        for index in 0..BLOCKS {
            let terms = i16x16::from_slice(simd, &gradient.0[usize::from(images[index]) % BLOCKS]);
            let sums = i16x16::from_slice(simd, &blocks[index]).saturating_add(terms);
            blocks[index] = sums.into();
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, rate_factor: f32) {
        let gradients: &mut [i16] = cast_slice_mut(&mut self.gradients);
        let decay = DECAY * RATE * rate_factor;
        match &self.anchors {
            Some(anchors) => self.weights.approach(cast_slice(anchors), decay),
            None => self.weights.shrink(decay),
        }
        self.weights.step(gradients, RATE * rate_factor);
    }

    #[inline(always)]
    pub(super) fn export(&self) -> Vec<Row> {
        let mut rows = vec![Row::zeroed(); self.gradients.len()];
        let weights: &mut [i8] = cast_slice_mut(&mut rows);
        for (weight, rounded) in weights.iter_mut().zip(self.weights.rounded()) {
            *weight = rounded as i8;
        }
        rows
    }

    pub(super) fn import(&mut self, rows: &[Row]) {
        let weights: &[i8] = cast_slice(rows);
        self.weights
            .restore(weights.iter().map(|&weight| weight.into()));
    }
}
