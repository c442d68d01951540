//! The way from the cube that a move leads to, back into the cube that it is made in.

use mylly_engine::tables::{Axes, Classes};
use mylly_rules::PointSet;
use mylly_rules::util::bits::ones;

use crate::bits::{HOLDING, Row, for_each_cell, put};

/// The cube of the owner's men after a move or a capture, seen from the cube before it.
pub(super) struct Link {
    /// The class of the men afterwards.
    pub(super) class: usize,
    far_axes: usize,
    near_axes: usize,
    /// For each far axis, the bit of the near one. The point that a man of the owner has left
    /// has no near axis, and gets the bit above them all.
    images: [u32; 32],
}

impl Link {
    #[inline(always)]
    pub(super) fn new(near: &Axes, before: PointSet, after: PointSet) -> Self {
        let (class, least, symmetry) = Classes::locate(after);
        let far = Axes::around(least, near.spokes);
        let mut images = [1 << near.count(); 32];
        for point in ones(!(before | after) & 0xff_ffff) {
            images[far.axis(symmetry.apply(1 << point)) % 32] = 1 << near.axis(1 << point);
        }
        let (far_axes, near_axes) = (far.count(), near.count());
        Self {
            class,
            far_axes,
            near_axes,
            images,
        }
    }

    /// Visits the near cell of each of `cells`. One with a man on the point that the owner has
    /// left comes out beyond the near cube, at less than twice its size.
    #[inline(always)]
    pub(super) fn for_each(
        &self,
        cells: &[u32],
        table: &mut CellTable,
        mut visit: impl FnMut(u32),
    ) {
        if cells.len() < 4 + (1 << self.far_axes >> 14) {
            for &cell in cells {
                visit(ones(cell).fold(0, |near, axis| near | self.images[axis]));
            }
        } else {
            self.fill(table);
            for &cell in cells {
                visit(table.near(cell));
            }
        }
    }

    #[inline(always)]
    pub(super) fn fill(&self, table: &mut CellTable) {
        fill_sums(&mut table.low, &self.images[..8]);
        fill_sums(&mut *table.high, &self.images[8..self.far_axes]);
    }

    /// Sets the near cell of each far cell that is set and has at most `most` men.
    #[inline(always)]
    pub(super) fn put_each(&self, far: &[Row], most: u32, near: &mut [Row], table: &mut CellTable) {
        self.fill(table);
        for_each_cell(
            far,
            most,
            #[inline(always)]
            |cell| {
                let cell = table.near(cell);
                if cell >> self.near_axes == 0 {
                    put(near, cell);
                }
            },
        );
    }

    /// Sets each near cell to `op` of itself and the far cell with the same men. Near cells with a
    /// man on the point that the owner has entered have no far cell, and get zero or are left alone.
    ///
    /// A cell's number has a bit for each axis. The low six pick a bit of a word, and the others
    /// pick the word. Say far axis 9 is near axis 2: then bits must cross between words, so axes 9
    /// and 2 of a copy of the far cube are exchanged. When all six low axes are right, each far
    /// word is a whole near word at another address. With far axis 7 as near axis 8, and 8 as 7, far
    /// words 0, 2, 4 and 6 go to near words 0, 4, 2 and 6.
    #[inline(always)]
    pub(super) fn join(
        &self,
        far: &[Row],
        near: &mut [Row],
        scratch: &mut Vec<u64>,
        op: impl Fn(u64, u64) -> u64,
    ) {
        scratch.clear();
        scratch.extend_from_slice(far.as_flattened());
        let (mut images, mut axes) = (self.images, self.far_axes);
        let mut kept = u64::MAX;
        for (axis, holding) in HOLDING[..6].iter().enumerate() {
            let place = images[..axes].iter().position(|&image| image == 1 << axis);
            let place = place.unwrap_or_else(|| {
                // The entered point lies within the word, so it needs a far axis. That of the point
                // that a slide has left will do, with its men masked out. Else an empty one is added.
                kept = !holding[0];
                let left = images[..axes]
                    .iter()
                    .position(|&image| image == 1 << self.near_axes);
                let place = left.unwrap_or_else(|| {
                    scratch.resize(2 * scratch.len(), 0);
                    axes += 1;
                    axes - 1
                });
                images[place] = 1 << axis;
                place
            });
            swap_axes(scratch, axis, place);
            images.swap(axis, place);
        }
        // What is left is a permutation of whole words. Near words are taken in order.
        let (mut far_bits, mut near_bits, mut len) = ([0; 24], [0; 24], 0);
        for axis in 6..self.near_axes {
            if let Some(place) = images[..axes].iter().position(|&image| image == 1 << axis) {
                (far_bits[len], near_bits[len]) = (1 << (place - 6), 1 << (axis - 6));
                len += 1;
            }
        }
        let (mut far_offsets, mut near_offsets) = ([0; 32], [0; 32]);
        fill_sums(&mut far_offsets, &far_bits[..5]);
        fill_sums(&mut near_offsets, &near_bits[..5]);
        let (near, far) = (near.as_flattened_mut(), scratch.as_slice());
        let (mut far_base, mut near_base) = (0, 0);
        for count in 1..=1u32 << (len - 5) {
            for i in 0..32 {
                let word = &mut near[(near_base | near_offsets[i]) as usize];
                *word = op(*word, far[(far_base | far_offsets[i]) as usize] & kept);
            }
            // A Gray code changes one axis at a time.
            let changed = 5 + count.trailing_zeros() as usize;
            far_base ^= far_bits[changed];
            near_base ^= near_bits[changed];
        }
    }
}

/// Renames the axes of a cell in two look-ups.
pub(super) struct CellTable {
    low: [u32; 256],
    high: Box<[u32; HIGH_CELLS]>,
}

/// A side that slides has a man on the board, and so a cube of 23 axes at most.
const HIGH_CELLS: usize = 1 << (23 - 8);

impl CellTable {
    pub(super) fn new() -> Self {
        Self {
            low: [0; 256],
            high: vec![0; HIGH_CELLS].try_into().expect("the sizes agree"),
        }
    }

    #[inline(always)]
    pub(super) fn near(&self, far: u32) -> u32 {
        self.low[far as usize % 256] | self.high[far as usize / 256 % HIGH_CELLS]
    }
}

/// Makes entry `i` the union of those `parts` that the bits of `i` pick.
#[inline(always)]
fn fill_sums(table: &mut [u32], parts: &[u32]) {
    let (a, b, c) = (parts[0], parts[1], parts[2]);
    table[..8].copy_from_slice(&[0, a, b, a | b, c, a | c, b | c, a | b | c]);
    let eights = table.as_chunks_mut::<8>().0;
    for (bit, part) in parts[3..].iter().enumerate() {
        let (known, rest) = eights.split_at_mut(1 << bit);
        for (known, new) in known.iter().zip(rest) {
            let mut sums = *known;
            for sum in &mut sums {
                *sum |= part;
            }
            *new = sums;
        }
    }
}

/// Exchanges axis `low`, which lies within the word, with an axis that is not below it.
#[inline(always)]
fn swap_axes(words: &mut [u64], low: usize, high: usize) {
    #[inline(always)]
    fn between_words(words: &mut [u64], low: usize, stride: usize) {
        let lacking = !HOLDING[low][0];
        for both in words.chunks_exact_mut(2 * stride) {
            let (without, with) = both.split_at_mut(stride);
            for (without, with) in without.iter_mut().zip(with) {
                let differing = (*without >> (1 << low) ^ *with) & lacking;
                *with ^= differing;
                *without ^= differing << (1 << low);
            }
        }
    }
    match high {
        _ if high == low => {}
        0..6 => {
            let rising = HOLDING[low][0] & !HOLDING[high][0];
            let distance = (1 << high) - (1 << low);
            for word in words {
                let differing = (*word >> distance ^ *word) & rising;
                *word ^= differing | differing << distance;
            }
        }
        // Short strides are only turned into vector code when they are constants.
        6 => between_words(words, low, 1),
        7 => between_words(words, low, 2),
        8 => between_words(words, low, 4),
        9 => between_words(words, low, 8),
        _ => between_words(words, low, 1 << (high - 6)),
    }
}
