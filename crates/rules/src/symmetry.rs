//! The 16 symmetries of the board: those of the square, times turning it inside out.

use crate::{Board, Point, PointSet};

/// Bits 0 and 1 count quarter turns, bit 2 mirrors, and bit 3 swaps the inner and outer rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);

    /// All 16, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..16).map(Self)
    }

    /// Mirrors and swaps the rings if asked, and then makes the quarter turns.
    pub const fn new(turns: usize, mirrors: bool, swaps: bool) -> Self {
        Self(turns as u8 % 4 + 4 * mirrors as u8 + 8 * swaps as u8)
    }

    pub const fn turns(self) -> usize {
        self.0 as usize % 4
    }

    pub const fn mirrors(self) -> bool {
        self.0 & 4 != 0
    }

    pub const fn swaps(self) -> bool {
        self.0 & 8 != 0
    }

    /// The one symmetry that does `first` and then this. A mirror reverses the turns before it.
    #[inline]
    pub const fn after(self, first: Self) -> Self {
        let turns = self.turns() + first.turns() * if self.mirrors() { 3 } else { 1 };
        Self(turns as u8 % 4 + ((self.0 ^ first.0) & 12))
    }

    #[inline]
    pub fn apply(self, mut set: PointSet) -> PointSet {
        if self.0 & 4 != 0 {
            // Reversing a ring sends place p to 7 - p; one step on keeps the top centre still.
            set = turn(set.reverse_bits().swap_bytes(), 1);
        }
        if self.0 & 8 != 0 {
            set = set.swap_bytes() >> 8;
        }
        turn(set, u32::from(self.0 & 3) * 2)
    }

    pub fn apply_to_point(self, point: Point) -> Point {
        Point::new(self.apply(point.bit()).trailing_zeros())
    }

    #[inline]
    pub fn apply_to_board(self, board: Board) -> Board {
        board.with_men(self.apply(board.own()), self.apply(board.enemy()))
    }
}

#[inline]
fn turn(set: PointSet, places: u32) -> PointSet {
    let wrapped = ((1 << places) - 1) * 0x01_0101;
    (set << places) & !wrapped & 0xff_ffff | (set >> (8 - places)) & wrapped
}

impl Board {
    /// The same board for all 16 images of this one.
    pub fn canonical(self) -> Self {
        Symmetry::all().fold(self, |least, symmetry| {
            least.min(symmetry.apply_to_board(self))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::geometry::{ALL, MIDPOINTS, lines, neighbours};
    use crate::points;

    #[test]
    fn two_symmetries_in_a_row_are_one() {
        for (second, first) in itertools::iproduct!(Symmetry::all(), Symmetry::all()) {
            assert_eq!(
                second.after(first).apply(0b11),
                second.apply(first.apply(0b11))
            );
        }
    }

    #[test]
    fn sixteen_different_symmetries_keep_roads_and_lines() {
        let images: HashSet<_> = Symmetry::all().map(|s| s.apply(0b11)).collect();
        assert_eq!(images.len(), 16);
        for spokes in [MIDPOINTS, ALL] {
            let all_lines: HashSet<_> = lines(spokes).collect();
            for symmetry in Symmetry::all() {
                let mapped: HashSet<_> = lines(spokes).map(|line| symmetry.apply(line)).collect();
                assert_eq!(mapped, all_lines);
                for point in points(ALL) {
                    assert_eq!(
                        symmetry.apply(neighbours(point.bit(), spokes)),
                        neighbours(symmetry.apply(point.bit()), spokes)
                    );
                }
            }
        }
    }
}
