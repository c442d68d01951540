//! Renames the axes of a whole cube.
//!
//! A cell's number has a bit for each axis. The low six pick a bit of a word, and the others pick
//! the word. Say far axis 9 is near axis 2: then bits must cross between words, so axes 9 and 2 of a
//! copy of the far cube are exchanged. When all six low axes are right, each far word is a whole
//! near word at another address. With far axis 7 as near axis 8, and 8 as 7, far words 0, 2, 4 and 6
//! go to near words 0, 4, 2 and 6.
//!
//! The copy is made one *tile* at a time, so that it stays in the first cache. A tile has the axes
//! that lie within a row in either cube.

use mylly_rules::util::bits::ones;
use mylly_rules::util::cpu::prefetch;

use crate::bits::{EMPTY_ROW, HOLDING, ROW_AXES, ROW_WORDS, Row, Rows, WORD_AXES, combine};
use crate::kernel::kernel;
use crate::link::Link;

/// A tile has at least so many axes if it can, since small ones would cost more in loops.
const TILE_AXES: usize = 15;

/// Counts through some axes, with an offset into each of two arrays.
#[derive(Default)]
struct Walk {
    /// What changes in the offsets when the count carries into each axis.
    carries: [[u32; 2]; 16],
    axes: usize,
}

impl Walk {
    #[inline(always)]
    fn add_axis(&mut self, [first, second]: [u32; 2]) {
        let below = self
            .axes
            .checked_sub(1)
            .map_or([0; 2], |it| self.carries[it % 16]);
        self.carries[self.axes % 16] = [below[0] ^ first, below[1] ^ second];
        self.axes += 1;
    }

    #[inline(always)]
    fn for_each(&self, [mut first, mut second]: [u32; 2], mut visit: impl FnMut(usize, usize)) {
        for count in 1..(1u32 << self.axes) + 1 {
            visit(first as usize, second as usize);
            let carry = self.carries[count.trailing_zeros() as usize % 16];
            (first, second) = (first ^ carry[0], second ^ carry[1]);
        }
    }
}

#[derive(Default)]
struct Route {
    /// The first far row and the first near row of each tile.
    tiles: Walk,
    /// Far rows, and the rows of the tile that they are copied to.
    copies: Walk,
    /// For each axis within the word, the axis of the tile that it is exchanged with.
    swaps: [usize; WORD_AXES],
    /// The tile's first word of each near row, and that row.
    rows: Walk,
    /// Where the words of a near row lie from its first.
    words: [usize; ROW_WORDS],
}

impl Route {
    #[inline(always)]
    fn of(link: &Link) -> Self {
        let (left, entered) = (usize::from(link.near_axes), usize::from(link.entered));
        let image = |axis: usize| usize::from(link.images[axis]);
        let row_bit = |axis: usize| 1 << (axis - ROW_AXES);
        let (mut inner, mut outer, mut route) = (0u32, 0u32, Self::default());
        for axis in ROW_AXES..link.far_axes.into() {
            inner |= u32::from(image(axis) < ROW_AXES) << axis;
            outer |= u32::from((ROW_AXES..left).contains(&image(axis))) << axis;
        }
        for _ in ROW_AXES + inner.count_ones() as usize..TILE_AXES {
            (inner, outer) = (
                inner | outer & outer.wrapping_neg(),
                outer & outer.wrapping_sub(1),
            );
        }
        ones(outer).for_each(|axis| route.tiles.add_axis([row_bit(axis), row_bit(image(axis))]));

        // The near axis of each axis of the tile, and the other way round.
        let (mut images, mut places, mut len) = ([0; 32], [usize::MAX; 32], 0);
        for axis in ones(inner | ((1 << ROW_AXES) - 1)) {
            if axis >= ROW_AXES {
                route.copies.add_axis([row_bit(axis), row_bit(len)]);
            }
            (images[len % 32], places[image(axis) % 32]) = (image(axis), len);
            len += 1;
        }
        if entered < WORD_AXES {
            // The entered point needs an axis to be exchanged with, and its men are masked out later.
            // That of the point that was left will do. Else the tile gets each row twice.
            let place = std::mem::replace(&mut places[left % 32], usize::MAX).min(len);
            if place == len {
                route.copies.add_axis([0, row_bit(len)]);
            }
            (images[place % 32], places[entered]) = (entered, place);
        }
        for axis in 0..WORD_AXES {
            let (place, other) = (places[axis], images[axis]);
            (route.swaps[axis], images[place % 32], places[other % 32]) = (place, other, place);
        }
        let word_bit = |axis: usize| match places[axis % 32] {
            usize::MAX => 0,
            place => 1 << (place - WORD_AXES),
        };
        for (i, word) in route.words.iter_mut().enumerate() {
            for axis in WORD_AXES..ROW_AXES {
                *word |= word_bit(axis) * (i >> (axis - WORD_AXES) & 1);
            }
        }
        for axis in (ROW_AXES..left).filter(|&axis| word_bit(axis) != 0) {
            route.rows.add_axis([word_bit(axis) as u32, row_bit(axis)]);
        }
        route
    }
}

impl Link {
    /// Sets each near cell to `op` of itself and the far cell with the same men. Near cells with a
    /// man on the point that the owner has entered have no far cell, and get zero or are left
    /// alone. Cells of more than `most` men may be left alone too. The cube that is
    /// wanted `next` is fetched meanwhile.
    pub(super) fn join(
        &self,
        ([far, next], most): ([&[Row]; 2], u32),
        near: &mut [Row],
        scratch: &mut Rows,
        op: impl Fn(u64, u64) -> u64,
    ) {
        kernel!({
            let route = Route::of(self);
            if scratch.len() < 1 << route.copies.axes {
                *scratch = Rows::empty(1 << route.copies.axes);
            }
            let tile = &mut scratch[..1 << route.copies.axes];
            let masked = HOLDING.get(usize::from(self.entered)).unwrap_or(&EMPTY_ROW);
            let mut next = next.iter();
            route.tiles.for_each(
                [0; 2],
                #[inline(always)]
                |far_row, near_row| {
                    if far_row.count_ones() > most {
                        return;
                    }
                    let copy = [far_row as u32, 0];
                    route.copies.for_each(
                        copy,
                        #[inline(always)]
                        |from, to| tile[to] = far[from],
                    );
                    for (axis, place) in route.swaps.into_iter().enumerate() {
                        swap_axes(tile, axis, place);
                    }
                    route.rows.for_each(
                        [0, near_row as u32],
                        #[inline(always)]
                        |first, row| {
                            if let Some(row) = next.next() {
                                prefetch(&row[0]);
                                prefetch(&row[ROW_WORDS / 2]);
                            }
                            let words =
                                &tile.as_flattened()[first..][..=route.words[ROW_WORDS - 1]];
                            let mut arrived = EMPTY_ROW;
                            for (word, &offset) in arrived.iter_mut().zip(&route.words) {
                                // SAFETY: the last offset has the bits of all the others, and `words` reaches it.
                                *word = unsafe { *words.get_unchecked(offset) };
                            }
                            let arrived = combine(&arrived, masked, |far, masked| far & !masked);
                            near[row] = combine(&near[row], &arrived, &op);
                        },
                    );
                },
            );
        })
    }
}

/// Exchanges axis `low`, which lies within the word, with an axis that is not below it.
#[inline(always)]
fn swap_axes(rows: &mut [Row], low: usize, high: usize) {
    #[inline(always)]
    fn between_words<const LEN: usize>(
        without: &mut [u64; LEN],
        with: &mut [u64; LEN],
        low: usize,
    ) {
        let (lacking, mut lower, mut upper) = (!HOLDING[low][0], *without, *with);
        for i in 0..LEN {
            let differing = (lower[i] >> (1 << low) ^ upper[i]) & lacking;
            upper[i] ^= differing;
            lower[i] ^= differing << (1 << low);
        }
        (*without, *with) = (lower, upper);
    }
    // The two words lie in one vector, so each takes its new bits from a shuffled copy.
    #[inline(always)]
    fn within_vectors<const STRIDE: usize>(rows: &mut [Row], low: usize) {
        let (mut kept, mut up, mut down) = (EMPTY_ROW, EMPTY_ROW, EMPTY_ROW);
        for i in 0..ROW_WORDS {
            (kept[i], up[i], down[i]) = match i & STRIDE {
                0 => (!HOLDING[low][0], 1 << low, 0),
                _ => (HOLDING[low][0], 0, 1 << low),
            };
        }
        for row in rows {
            let old = *row;
            for i in 0..ROW_WORDS {
                let moved = old[i ^ STRIDE] << up[i] >> down[i];
                row[i] = moved ^ (moved ^ old[i]) & kept[i];
            }
        }
    }
    // Short strides are only turned into vector code when they are constants.
    #[inline(always)]
    fn within_rows<const STRIDE: usize>(rows: &mut [Row], low: usize) {
        for row in rows {
            let (mut lower, mut upper) = ([0; ROW_WORDS / 2], [0; ROW_WORDS / 2]);
            let place = |i: usize| i / STRIDE * 2 * STRIDE + i % STRIDE;
            for i in 0..ROW_WORDS / 2 {
                (lower[i], upper[i]) = (row[place(i)], row[place(i) + STRIDE]);
            }
            between_words(&mut lower, &mut upper, low);
            for i in 0..ROW_WORDS / 2 {
                (row[place(i)], row[place(i) + STRIDE]) = (lower[i], upper[i]);
            }
        }
    }
    match high {
        _ if high == low => {}
        0..WORD_AXES => {
            let rising = HOLDING[low][0] & !HOLDING[high][0];
            let distance = (1 << high) - (1 << low);
            for word in rows.as_flattened_mut() {
                let differing = (*word >> distance ^ *word) & rising;
                *word ^= differing | differing << distance;
            }
        }
        6 => within_vectors::<1>(rows, low),
        7 => within_vectors::<2>(rows, low),
        8 => within_rows::<4>(rows, low),
        9 => within_rows::<8>(rows, low),
        _ => {
            let stride = 1 << (high - ROW_AXES);
            for both in rows.chunks_exact_mut(2 * stride) {
                let (without, with) = both.split_at_mut(stride);
                for (without, with) in without.iter_mut().zip(with) {
                    between_words(without, with, low);
                }
            }
        }
    }
}
