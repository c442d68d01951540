//! Runs a network with vector instructions on bytes: AVX-512, AVX2, SSE or NEON, as found.
//!
//! Sums saturate, so their order is part of the result. The tests' reference has the same one.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64, i16x32, i32x16, u16x32};

use super::layout::Sight;
use super::weights::{
    HIDDEN, Half, InputQuad, OUTPUT_BITS, PRODUCTS, ROW_BITS, Row, UNIT_BITS, WEIGHT_BITS, WIDTH,
};
use super::windows::{TURNS, ViewRows};
use crate::eval::EVAL_LIMIT;

pub const PRODUCT_SHIFT: u32 = 2 * ROW_BITS - UNIT_BITS;

/// A score, and all that led to it. Only the trainer looks at that, and elsewhere it costs nothing.
pub struct Pass {
    pub rows: ViewRows,
    /// Cut off at 0 from below, like all that follow.
    pub sums: [i8; WIDTH],
    pub products: [i8; PRODUCTS],
    pub second: [i8; HIDDEN],
    pub third: [i8; HIDDEN],
    pub score: i32,
}

/// The blocks of each quarter turn.
type Sums<S> = [i8x64<S>; TURNS];

#[inline(always)]
pub fn forward<S: Simd>(simd: S, half: &Half, sight: &Sight) -> Pass {
    let rows = half.windows.rows(sight.board);
    let head = &half.heads[half.layout.head(sight)];
    let (mut sums, mut products) = ([0; WIDTH], [0; PRODUCTS]);
    let turns = sum_rows(simd, half, sight, &rows);
    for (index, turns) in turns.as_chunks::<2>().0.iter().enumerate() {
        let zero = i8x64::splat(simd, 0);
        let (low, high) = (turns[0].max(zero), turns[1].max(zero));
        low.store_slice(&mut sums[128 * index..][..64]);
        high.store_slice(&mut sums[128 * index + 64..][..64]);
        let narrow = pair_products(low).saturating_narrow(pair_products(high));
        narrow.store_slice(&mut products[64 * index..][..64]);
    }
    let second = layer(simd, &products, &head.second, &head.biases[0]);
    let third = layer(simd, &second, &head.third, &head.biases[1]);
    let mut output = i32x16::splat(simd, 0);
    for (units, weights) in [&second, &third].into_iter().zip(&head.output) {
        let (low, high) = i8x32::from_slice(simd, units).widen();
        output += (low.combine(high)).pairwise_dot_product(i16x32::from_slice(simd, weights));
    }
    Pass {
        rows,
        sums,
        products,
        second,
        third,
        score: (output.reduce_sum() >> OUTPUT_BITS).clamp(-EVAL_LIMIT, EVAL_LIMIT),
    }
}

/// A turn only decides which vector a part of a row is added to. The flips would take shuffles, so
/// they are done to the sum so far, as in Horner's rule: with `m` for the mirror and `s` for the
/// swap, `ms(a) + m(b) + s(c) + d` is `s(ms(s(a) + b) + c) + d`.
#[inline(always)]
fn sum_rows<S: Simd>(simd: S, half: &Half, sight: &Sight, rows: &ViewRows) -> Sums<S> {
    let flagged = half.flag_sum(sight);
    let mut sums = [i8x64::splat(simd, 0); TURNS];
    let mut quartets = rows.as_chunks::<TURNS>().0.iter();
    let counts = half.windows.quartets();
    add_quartets(&mut sums, half.rows, quartets.by_ref().take(counts[0]));
    sums = swapped(sums);
    add_quartets(&mut sums, half.rows, quartets.by_ref().take(counts[1]));
    sums = swapped(mirrored(sums));
    add_quartets(&mut sums, half.rows, quartets.by_ref().take(counts[2]));
    sums = swapped(sums);
    add_quartets(&mut sums, half.rows, quartets.take(counts[3]));
    for row in half.layout.context_rows(sight) {
        add_row(&mut sums, &half.context[row], 0);
    }
    if let Some(row) = &flagged {
        add_row(&mut sums, row, 0);
    }
    sums
}

#[inline(always)]
fn add_quartets<'a, S: Simd>(
    sums: &mut Sums<S>,
    rows: &[Row],
    quartets: impl Iterator<Item = &'a [u16; TURNS]>,
) {
    for quartet in quartets {
        for (turn, &row) in quartet.iter().enumerate() {
            add_row(sums, &rows[usize::from(row)], turn);
        }
    }
}

#[inline(always)]
fn add_row<S: Simd>(sums: &mut Sums<S>, row: &Row, turn: usize) {
    for (index, part) in row.0.as_chunks::<64>().0.iter().enumerate() {
        let sum = &mut sums[(index + turn) % TURNS];
        *sum = sum.saturating_add(i8x64::from_slice(sum.simd, part));
    }
}

#[inline(always)]
fn swapped<S: Simd>(mut sums: Sums<S>) -> Sums<S> {
    for sum in &mut sums {
        let (low, high) = sum.split();
        *sum = high.combine(low);
    }
    sums
}

#[inline(always)]
fn mirrored<S: Simd>(mut sums: Sums<S>) -> Sums<S> {
    sums.swap(1, 3);
    for sum in &mut sums {
        let (low, high) = sum.split();
        let ((a, b), (c, d)) = (low.split(), high.split());
        *sum = b.combine(a).combine(d.combine(c));
    }
    sums
}

/// Each even lane times the next, rounded. No lane is negative.
#[inline(always)]
fn pair_products<S: Simd>(sums: i8x64<S>) -> i16x32<S> {
    let pairs: u16x32<S> = sums.bitcast();
    let products = (pairs & 0xff) * (pairs >> 8) + (1 << (PRODUCT_SHIFT - 1));
    (products >> PRODUCT_SHIFT).bitcast()
}

/// Each unit has two sums of 16 bits: one for the first two inputs of every four, and one for the rest.
#[inline(always)]
fn layer<S: Simd>(
    simd: S,
    inputs: &[i8],
    weights: &[InputQuad],
    biases: &[i32; HIDDEN],
) -> [i8; HIDDEN] {
    let mut halves = [i16x32::splat(simd, 0); 2];
    for (quad, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
        let quad = i32x16::splat(simd, bytemuck::cast(*quad)).bitcast();
        let weights = weights.0.as_flattened().as_chunks::<64>().0;
        for (sum, weights) in halves.iter_mut().zip(weights) {
            *sum = sum.saturating_add(dot_pairs(quad, i8x64::from_slice(simd, weights)));
        }
    }
    let mut sums = [i32x16::splat(simd, 0); 2];
    for (index, sum) in sums.iter_mut().enumerate() {
        let whole = halves[index].pairwise_dot_product(i16x32::splat(simd, 1));
        *sum = (whole + i32x16::from_slice(simd, &biases[16 * index..][..16])) >> WEIGHT_BITS;
    }
    let (low, high) = sums[0].saturating_narrow(sums[1]).split();
    let units = low.saturating_narrow(high);
    units.max(i8x32::splat(simd, 0)).into()
}

/// The products of two vectors, added in pairs. No input is negative, so x86's one instruction for
/// unsigned by signed bytes gives the same as the portable code.
#[inline(always)]
fn dot_pairs<S: Simd>(inputs: i8x64<S>, weights: i8x64<S>) -> i16x32<S> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m256i, __m512i, _mm256_maddubs_epi16, _mm512_maddubs_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply(avx512: Avx512, inputs: __m512i, weights: __m512i) -> __m512i {
                _mm512_maddubs_epi16(inputs, weights)
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply_half(avx2: Avx2, inputs: __m256i, weights: __m256i) -> __m256i {
                _mm256_maddubs_epi16(inputs, weights)
            }
        );
        let simd = inputs.simd;
        if let Some(avx512) = simd.level().as_avx512() {
            return multiply(avx512, inputs.into(), weights.into()).simd_into(simd);
        } else if let Some(avx2) = simd.level().as_avx2() {
            let (inputs, weights) = (inputs.split(), weights.split());
            let low = multiply_half(avx2, inputs.0.into(), weights.0.into());
            let high = multiply_half(avx2, inputs.1.into(), weights.1.into());
            let low: fearless_simd::i16x16<S> = low.simd_into(simd);
            return low.combine(high);
        }
    }
    inputs.pairwise_dot_product(weights)
}
