//! The lines through a point, one at a time, for the rules that tell one line from another.

use super::Capture;
use crate::{Point, PointSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Ring,
    Cross,
    Diagonal,
}

#[derive(Clone, Copy)]
pub(super) struct BoardLine {
    pub(super) kind: Kind,
    pub(super) middle: PointSet,
    pub(super) ends: PointSet,
}

impl BoardLine {
    #[inline(always)]
    pub(super) fn all(&self) -> PointSet {
        self.middle | self.ends
    }

    #[inline(always)]
    pub(super) fn allows(&self, capture: &Capture) -> bool {
        match self.kind {
            Kind::Ring => capture.on_rings,
            Kind::Cross => capture.on_cross,
            Kind::Diagonal => capture.on_diagonals,
        }
    }
}

/// A midpoint has its ring's side and its cross line. A corner has two sides and a diagonal.
static THROUGH: [[BoardLine; 3]; 24] = {
    const fn side(ring: usize, middle: usize) -> BoardLine {
        BoardLine {
            kind: Kind::Ring,
            middle: 1 << (ring + middle % 8),
            ends: 1 << (ring + (middle + 1) % 8) | 1 << (ring + (middle + 7) % 8),
        }
    }
    let mut table = [[side(0, 0); 3]; 24];
    let mut point = 0;
    while point < 24 {
        let (ring, place) = (point & !7, point % 8);
        let across = BoardLine {
            kind: [Kind::Cross, Kind::Diagonal][place % 2],
            middle: 0x100 << place,
            ends: 0x01_0001 << place,
        };
        table[point] = match place % 2 {
            0 => [side(ring, place), across, across],
            _ => [side(ring, place + 7), side(ring, place + 1), across],
        };
        point += 1;
    }
    table
};

/// The line across the rings, if there is one, comes last.
#[inline(always)]
pub(super) fn lines_through(point: Point, diagonals: bool) -> &'static [BoardLine] {
    let has_diagonal = diagonals && point.index() % 2 == 1;
    &THROUGH[point.index() % 24][..2 + usize::from(has_diagonal)]
}

/// How many mills that are not spent `men` have through `point`, and the points of those mills.
#[inline(always)]
pub(super) fn live_mills(
    point: Point,
    men: PointSet,
    used: PointSet,
    diagonals: bool,
) -> (u8, PointSet) {
    let (mut count, mut points) = (0, 0);
    for line in lines_through(point, diagonals) {
        let is_live = (line.all() & !men == 0) & (line.all() & !used != 0);
        count += u8::from(is_live);
        points |= line.all() * u32::from(is_live);
    }
    (count, points)
}
