//! How blocks of countdowns are laid out and predicted.

use std::ops::Range;

use mylly_rules::util::bits::ones;

use super::block::{Coding, Order, Shape, Uniform};
use super::codings::Wins;

/// One byte a cell, and most are zero. So the cells go in groups of eight, like those of a byte of
/// wins. One symbol says which of a group are not zero, and only those are coded.
pub struct Countdown;

const MASKS: usize = 256;
const CLASSES: usize = 24;

#[inline(always)]
fn class(countdown: u8) -> usize {
    let countdown = usize::from(countdown);
    countdown.min(10 + countdown / 6).min(CLASSES - 1)
}

/// A bit for each byte that is not zero.
#[inline(always)]
pub fn mask(group: [u8; 8]) -> u8 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let word = u64::from_le_bytes(group);
    let tops = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
    // The product has the top bit of byte `i` at bit 56 + `i`.
    (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// For each cell of a group, the greatest countdown in the group's parents.
#[inline(always)]
pub fn parents(block: &[u8; 1024], group: usize) -> [u8; 8] {
    let mut greatest = [0; 8];
    for axis in ones(group as u32) {
        let parent = block.as_chunks::<8>().0[(group ^ 1 << axis) % 128];
        greatest = std::array::from_fn(|cell| parent[cell].max(greatest[cell]));
    }
    greatest
}

/// Like [`Coding::scan`], for the cells of one group that `mask` has.
#[inline(always)]
pub fn scan_cells(
    cells: &mut [u8; 8],
    (mask, parents): (u8, [u8; 8]),
    mut code: impl FnMut(usize, u8) -> u8,
) {
    let mut last = 0;
    for cell in ones(mask.into()) {
        let context = MASKS + class(parents[cell]) * CLASSES + class(last);
        last = code(context, cells[cell]);
        cells[cell] = last;
    }
}

impl Coding for Countdown {
    type Block = [u8; 1024];
    const ZEROS: Self::Block = [0; _];
    const BLANK: u8 = 0;

    fn contexts(_: u32) -> usize {
        MASKS + CLASSES * CLASSES
    }

    #[inline(always)]
    fn order() -> &'static Order {
        Wins::order()
    }

    #[inline(always)]
    fn turn(place: usize) -> usize {
        Wins::turn(place / 8)
    }

    #[inline(always)]
    fn coded(shape: Shape) -> Range<u32> {
        Wins::coded(shape)
    }

    /// The cells that are not stored are given as zeros.
    fn tidy(_: &mut Self::Block, _: Shape) -> Option<Uniform> {
        None
    }

    #[inline(always)]
    fn context(block: &Self::Block, group: usize, _: u32) -> usize {
        mask(parents(block, group)).into()
    }

    #[inline(always)]
    fn scan(
        block: &mut Self::Block,
        shape: Shape,
        turns: Range<usize>,
        mut code: impl FnMut(usize, u8) -> u8,
    ) {
        for turn in turns.start..turns.end.min(Self::turns(shape).end) {
            let group = usize::from(Self::order().places[turn]) % 128;
            let (context, parents) = (Self::context(block, group, 0), parents(block, group));
            let cells = &mut block.as_chunks_mut().0[group];
            scan_cells(cells, (code(context, mask(*cells)), parents), &mut code);
        }
    }
}

#[test]
fn a_mask_has_a_bit_for_each_byte_that_is_not_zero() {
    for bits in 0..=u8::MAX {
        for byte in [1, 0x7f, 0x80, 0xff] {
            assert_eq!(mask(std::array::from_fn(|i| (bits >> i & 1) * byte)), bits);
        }
    }
}
