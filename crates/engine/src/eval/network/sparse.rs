//! Runs a network where vectors have 128 bits and bytes cannot be multiplied, as in WebAssembly.
//!
//! It gives the same scores as `simd.rs`. There each pair of inputs costs two instructions, and here
//! about thirty, so it pays to skip the pairs that are both 0, as nearly half of them are.
//!
//! V8 does all the loads of a stretch of code before its sums, and has 15 vector registers on x86.
//! So no loop here holds more than four sums, or loads more than nine vectors between two branches.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i16x8, i32x4, u16x8};
use mylly_rules::Preset;

use super::layout::Sight;
use super::simd::PRODUCT_SHIFT;
use super::weights::{
    BLOCK, HIDDEN, Half, InputQuad, OUTPUT_BITS, PRODUCTS, Row, Stages, WEIGHT_BITS, Weights,
};
use super::windows::{MAX_VIEWS, TURNS};
use crate::eval::EVAL_LIMIT;

/// Each unit's weights from two neighbouring inputs.
#[repr(align(64))]
struct InputPair([[i16; 2]; HIDDEN]);

/// The weights of a head's two layers, in 16 bits.
pub struct WideHead {
    second: [InputPair; PRODUCTS / 2],
    third: [InputPair; HIDDEN / 2],
}

pub type SparseHalf<'a> = (Half<'a>, &'a [WideHead]);

pub struct SparseWeights {
    pub(super) weights: Weights,
    /// By set of rules and by phase.
    heads: Vec<[Vec<WideHead>; 2]>,
}

fn pairs<const PAIRS: usize>(quads: &[InputQuad]) -> [InputPair; PAIRS] {
    from_fn(|pair| {
        let widen = |quad: [i8; 4]| from_fn(|input| quad[pair % 2 * 2 + input].into());
        InputPair(quads[pair / 2].0.map(widen))
    })
}

impl SparseWeights {
    pub fn new(weights: Weights) -> Self {
        let widen = |stages: &Stages| {
            Vec::from_iter(stages.heads.iter().map(|head| WideHead {
                second: pairs(&head.second),
                third: pairs(&head.third),
            }))
        };
        let sets = weights.sets.iter();
        let heads = sets.map(|set| set.phases.each_ref().map(widen)).collect();
        Self { weights, heads }
    }

    pub(super) fn halves(&self, preset: Preset) -> Option<[SparseHalf<'_>; 2]> {
        let set = (self.weights.sets.iter()).position(|set| set.preset == preset)?;
        let halves = self.weights.halves(preset)?;
        Some(from_fn(|phase| {
            (halves[phase], &self.heads[set][phase][..])
        }))
    }
}

#[inline(always)]
pub fn evaluate<S: Simd>(simd: S, (half, wide): &SparseHalf, sight: &Sight) -> i32 {
    let flagged = half.flag_sum(sight);
    // No number is past the last row. Saying so with `min` lets them all be found with vectors.
    let (numbers, last) = (half.windows.rows(sight.board), half.rows.len() - 1);
    let mut rows = [&half.rows[last]; MAX_VIEWS];
    for (row, &number) in rows.iter_mut().zip(&numbers) {
        *row = &half.rows[usize::from(number).min(last)];
    }
    let mut rest = rows.as_chunks().0;
    let flips = half.windows.quartets().map(
        #[inline(always)]
        |count| rest.split_off(..2 * count).expect("each view has a row"),
    );
    let [hands, material] = half.layout.context_rows(sight);
    let context = (
        [&half.context[hands], &half.context[material]],
        flagged.as_ref(),
    );
    let products = [
        products::<S, 0>(simd, &flips, context),
        products::<S, 1>(simd, &flips, context),
        products::<S, 2>(simd, &flips, context),
        products::<S, 3>(simd, &flips, context),
    ];
    let index = half.layout.head(sight);
    let (head, wide) = (&half.heads[index], &wide[index]);
    let second = layer(simd, &products, &wide.second, &head.biases[0]);
    let third = layer(simd, &[second], &wide.third, &head.biases[1]);
    let mut output = i32x4::splat(simd, 0);
    for (units, weights) in [second, third].iter().zip(&head.output) {
        for (units, weights) in units.iter().zip(weights.as_chunks::<8>().0) {
            let units = i16x8::from_slice(simd, units);
            output += units.pairwise_dot_product(i16x8::from_slice(simd, weights));
        }
    }
    (output.reduce_sum() >> OUTPUT_BITS).clamp(-EVAL_LIMIT, EVAL_LIMIT)
}

/// Thirty-two activations, from 0 to 127.
type Units = [[i16; 8]; 4];

/// Sums the four blocks of one quarter turn, and multiplies their lanes in pairs.
///
/// A block is one vector, so a flip only decides which is read: the mirror reverses the turns and
/// flips bit 0 of a block's number, and the swap flips bit 1.
#[inline(always)]
fn products<S: Simd, const TURN: usize>(
    simd: S,
    flips: &[&[[&Row; 2]]; 4],
    (context, flagged): ([&Row; 2], Option<&Row>),
) -> Units {
    let mut sums = [i8x16::splat(simd, 0); 4];
    add_views(&mut sums, flips[0], TURNS - TURN, 0b11);
    add_views(&mut sums, flips[1], TURNS - TURN, 0b01);
    add_views(&mut sums, flips[2], TURN, 0b10);
    add_views(&mut sums, flips[3], TURN, 0b00);
    for row in context {
        add_blocks(&mut sums, row, TURN, 0);
    }
    if let Some(row) = flagged {
        add_blocks(&mut sums, row, TURN, 0);
    }
    let mut units = Units::default();
    for (units, sum) in units.iter_mut().zip(sums) {
        let pairs: u16x8<S> = sum.max(i8x16::splat(simd, 0)).bitcast();
        let products = (pairs & 0xff) * (pairs >> 8) + (1 << (PRODUCT_SHIFT - 1));
        let products: i16x8<S> = (products >> PRODUCT_SHIFT).bitcast();
        *units = products.min(i16x8::splat(simd, 127)).into();
    }
    units
}

/// Each view of a quartet is turned once more than the one before.
#[inline(always)]
fn add_views<S: Simd>(sums: &mut [i8x16<S>; 4], views: &[[&Row; 2]], turn: usize, flip: usize) {
    let mut views = views.iter();
    while let Some([first, second]) = views.next() {
        add_blocks(sums, first, turn, flip);
        add_blocks(sums, second, turn + 3, flip);
        let Some([third, fourth]) = views.next() else {
            break;
        };
        add_blocks(sums, third, turn + 2, flip);
        add_blocks(sums, fourth, turn + 1, flip);
    }
}

#[inline(always)]
fn add_blocks<S: Simd>(sums: &mut [i8x16<S>; 4], row: &Row, turn: usize, flip: usize) {
    let blocks = row.0.as_chunks::<BLOCK>().0;
    for (index, sum) in sums.iter_mut().enumerate() {
        let block = &blocks[turn % TURNS * 4 + (index ^ flip)];
        *sum = sum.saturating_add(i8x16::from_slice(sum.simd, block));
    }
}

/// As in `simd.rs`, each unit has one saturating sum for the even pairs and one for the odd.
#[inline(always)]
fn layer<S: Simd, const PAIRS: usize>(
    simd: S,
    inputs: &[Units],
    weights: &[InputPair; PAIRS],
    biases: &[i32; HIDDEN],
) -> Units {
    let zero = i16x8::splat(simd, 0);
    let mut live = 0;
    for (index, units) in inputs.iter().enumerate() {
        let pairs = |part: usize| -> i32x4<S> { i16x8::from_slice(simd, &units[part]).bitcast() };
        let [low, high] = [0, 2].map(|part| pairs(part).saturating_narrow(pairs(part + 1)));
        let bytes = low.saturating_narrow(high);
        live |= bytes.simd_gt(i8x16::splat(simd, 0)).to_bitmask() << (16 * index);
    }
    let inputs = inputs.as_flattened().as_flattened().as_chunks::<2>().0;
    let mut halves = [[zero; 4]; 2];
    for (parity, sums) in halves.iter_mut().enumerate() {
        let mut left = live & 0x5555_5555_5555_5555 << parity;
        while left != 0 {
            let pair = left.trailing_zeros() as usize % PAIRS;
            left &= left - 1;
            let input: i16x8<S> = i32x4::splat(simd, bytemuck::cast(inputs[pair])).bitcast();
            let weights = weights[pair].0.as_flattened().as_chunks::<16>().0;
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let low = input.pairwise_dot_product(i16x8::from_slice(simd, &weights[..8]));
                let high = input.pairwise_dot_product(i16x8::from_slice(simd, &weights[8..]));
                *sum = sum.saturating_add(low.saturating_narrow(high));
            }
        }
    }
    let mut units = Units::default();
    for (index, biases) in biases.as_chunks::<8>().0.iter().enumerate() {
        let (low, high) = halves[0][index].interleave(halves[1][index]);
        let [low, high] =
            [low, high].map(|pairs| pairs.pairwise_dot_product(i16x8::splat(simd, 1)));
        let low = (low + i32x4::from_slice(simd, &biases[..4])) >> WEIGHT_BITS;
        let high = (high + i32x4::from_slice(simd, &biases[4..])) >> WEIGHT_BITS;
        let sums = low.saturating_narrow(high).max(zero);
        units[index] = sums.min(i16x8::splat(simd, 127)).into();
    }
    units
}
