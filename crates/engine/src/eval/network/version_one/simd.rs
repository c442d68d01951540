//! Runs a network of format 1 with vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32, i32x16};
use mylly_rules::Board;

use super::{
    BLOCK, HIDDEN, InputPair, ONE, RowV1, TURNS, WEIGHT_BITS, WIDTH, WeightsV1, context_rows,
};
use crate::eval::EVAL_LIMIT;

impl WeightsV1 {
    #[inline(always)]
    pub(in crate::eval::network) fn evaluate<S: Simd>(&self, simd: S, board: Board) -> i32 {
        let (rows, head) = self.parts(board);
        let mut sums = [i16x32::splat(simd, 0); TURNS];
        for row in context_rows(board) {
            add_row(simd, &mut sums, &rows[row], 0);
        }
        let window_rows = self.views.rows(board);
        for turned in window_rows.chunks_exact(TURNS).take(self.sets.len()) {
            for turn in 0..TURNS {
                add_row(simd, &mut sums, &rows[usize::from(turned[turn])], turn);
            }
        }
        let mut first = [0; WIDTH];
        for block in 0..TURNS {
            clip(simd, sums[block]).store_slice(&mut first[block * BLOCK..][..BLOCK]);
        }

        let second = layer(simd, &first, &head.second, &head.biases[0]);
        let mut second_lanes = [0; HIDDEN];
        second.store_slice(&mut second_lanes);
        let third = layer(simd, &second_lanes, &head.third, &head.biases[1]);
        let output = second.pairwise_dot_product(i16x32::from_slice(simd, &head.output[0]))
            + third.pairwise_dot_product(i16x32::from_slice(simd, &head.output[1]));
        (output.reduce_sum() >> WEIGHT_BITS).clamp(-EVAL_LIMIT, EVAL_LIMIT)
    }
}

#[inline(always)]
fn add_row<S: Simd>(simd: S, sums: &mut [i16x32<S>; TURNS], row: &RowV1, turn: usize) {
    for block in 0..TURNS {
        let (low, high) = i8x32::from_slice(simd, &row.0[block * BLOCK..][..BLOCK]).widen();
        sums[(block + turn) % TURNS] += low.combine(high);
    }
}

#[inline(always)]
fn clip<S: Simd>(simd: S, sums: i16x32<S>) -> i16x32<S> {
    sums.max(i16x32::splat(simd, 0))
        .min(i16x32::splat(simd, ONE as i16))
}

#[inline(always)]
fn layer<S: Simd>(
    simd: S,
    inputs: &[i16],
    weights: &[InputPair],
    biases: &[i32; HIDDEN],
) -> i16x32<S> {
    let mut low = i32x16::from_slice(simd, &biases[..16]);
    let mut high = i32x16::from_slice(simd, &biases[16..]);
    for (pair, weights) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let pair: i16x32<S> = i32x16::splat(simd, bytemuck::cast(*pair)).bitcast();
        let weights = weights.0.as_flattened();
        low += pair.pairwise_dot_product(i16x32::from_slice(simd, &weights[..32]));
        high += pair.pairwise_dot_product(i16x32::from_slice(simd, &weights[32..]));
    }
    clip(
        simd,
        (low >> WEIGHT_BITS).saturating_narrow(high >> WEIGHT_BITS),
    )
}
