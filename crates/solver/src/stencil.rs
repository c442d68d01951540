//! Many moves of the guest's men at once, in every cell of a cube.
//!
//! Moving a man adds the same to the number of every cell, so it is a shift of the cube. From axis 1
//! to axis 7, cell 0b10 becomes 0b1000_0000, and every other cell with a man on 1 and none on 7 rises
//! by 126 too: two words up and two bits down. So a row learns what that move leads to by reading two
//! words further on, shifting each word by two bits, and masking out the cells that cannot move.

use mylly_rules::util::bits::ones;

use crate::bits::{EMPTY_ROW, ROW_AXES, ROW_WORDS, Row, combine, holding};
use crate::kernel::kernel;

/// One move, in those cells in which it closes a certain number of mills.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Term {
    mask: Row,
    /// How many words further on it reads, and how it shifts them.
    offset: isize,
    down: u64,
    up: u64,
    /// The bits that a row's number must have, and those that it must lack.
    set: u32,
    clear: u32,
    mills: usize,
}

#[derive(Default)]
pub(super) struct Stencil(Vec<Term>);

impl Stencil {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the move of a man between two axes, each given as its bit, or as 0 for off the board. A
    /// cell that holds `n` of the `pairs` reads from the cube that starts at word `starts[n]`, or from
    /// the last if there are fewer. It does not read at all if that is `None`.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        [from, to]: [u32; 2],
        pairs: impl Iterator<Item = u32>,
        starts: &[Option<usize>],
    ) {
        let (terms, in_row) = (&mut self.0, |axes: u32| axes % (1 << ROW_AXES));
        let occupied = if in_row(to) == 0 {
            EMPTY_ROW
        } else {
            holding(to)
        };
        let first = terms.len();
        terms.push(Term {
            mask: combine(&holding(from), &occupied, |a, b| a & !b),
            offset: (to / 64) as isize - (from / 64) as isize,
            down: (to % 64).into(),
            up: (from % 64).into(),
            set: from >> ROW_AXES,
            clear: to >> ROW_AXES,
            mills: 0,
        });
        for pair in pairs.filter(|_| starts.len() > 1) {
            let held = holding(pair);
            for place in first..terms.len() {
                let mut term = terms[place];
                if term.mills + 1 == starts.len() {
                    continue;
                }
                // The cells that lack a man of the pair are split off, and the rest have one more mill.
                for bit in ones(pair >> ROW_AXES) {
                    let clear = term.clear | 1 << bit;
                    terms.push(Term { clear, ..term });
                    term.set |= 1 << bit;
                }
                if in_row(pair) != 0 {
                    let mask = combine(&term.mask, &held, |a, b| a & !b);
                    terms.push(Term { mask, ..term });
                }
                (term.mask, term.mills) =
                    (combine(&term.mask, &held, |a, b| a & b), term.mills + 1);
                terms[place] = term;
            }
        }
        for place in (first..terms.len()).rev() {
            match starts[terms[place].mills] {
                Some(start) => terms[place].offset += start as isize,
                None => _ = terms.swap_remove(place),
            }
        }
    }

    /// Marks each cell from which a move leads to one that is set in `words`, unless it has a man on
    /// the axis `barred`. Cells of more than `most` men may be left alone. `words` must have a spare
    /// row before the first cube and after the last.
    pub(super) fn mark(&self, words: &[u64], (most, barred): (u32, u8), marks: &mut [Row]) {
        let barred = 1u32 << barred;
        let spared = if barred >> ROW_AXES == 0 {
            holding(barred)
        } else {
            EMPTY_ROW
        };
        kernel!(for terms in self.0.chunks(64) {
            // For each bit of a row's number, the terms that are ruled out if it is clear, and if it is set.
            let mut ruled_out = [[0u64; 2]; 16];
            for (place, term) in terms.iter().enumerate() {
                ones(term.set).for_each(|bit| ruled_out[bit % 16][0] |= 1 << place);
                ones(term.clear).for_each(|bit| ruled_out[bit % 16][1] |= 1 << place);
            }
            let ruled_out = &ruled_out[..marks.len().ilog2() as usize];
            for (number, row) in marks.iter_mut().enumerate() {
                if number.count_ones() > most || number & barred as usize >> ROW_AXES != 0 {
                    continue;
                }
                let (mut left, mut found) = (u64::MAX >> (64 - terms.len()), EMPTY_ROW);
                for (bit, ruled_out) in ruled_out.iter().enumerate() {
                    left &= !ruled_out[number >> bit & 1];
                }
                while left != 0 {
                    let term = &terms[left.trailing_zeros() as usize];
                    left &= left - 1;
                    let start = (number * ROW_WORDS).wrapping_add_signed(term.offset);
                    let read: &Row = words[start..].first_chunk().expect("a spare row follows");
                    let moved = combine(read, &term.mask, |bits, mask| {
                        bits >> term.down << term.up & mask
                    });
                    found = combine(&found, &moved, |a, b| a | b);
                }
                *row = combine(row, &combine(&found, &spared, |a, b| a & !b), |a, b| a | b);
            }
        })
    }
}
