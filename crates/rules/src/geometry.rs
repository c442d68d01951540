//! Roads and mills, computed for whole sets of points at once.
//!
//! `spokes` names the points that are joined across the rings: [`MIDPOINTS`] on the usual board,
//! and [`ALL`] on a board with diagonals.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use crate::{PointSet, points};

pub const ALL: PointSet = 0xff_ffff;
pub const MIDPOINTS: PointSet = 0x55_5555;
pub const CORNERS: PointSet = 0xaa_aaaa;

/// One set of points (`u32`), or two side by side (`u64`), which cost no more than one.
pub trait Sets:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn each(set: PointSet) -> Self;

    #[inline(always)]
    fn only(self, set: PointSet) -> Self {
        self & Self::each(set)
    }
}

impl Sets for u32 {
    #[inline(always)]
    fn each(set: PointSet) -> Self {
        set
    }
}

impl Sets for u64 {
    #[inline(always)]
    fn each(set: PointSet) -> Self {
        u64::from(set) << 32 | u64::from(set)
    }
}

/// Every man moved one point clockwise round its ring.
#[inline(always)]
pub fn clockwise<S: Sets>(men: S) -> S {
    (men << 1).only(0xfe_fefe) | (men >> 7).only(0x01_0101)
}

#[inline(always)]
pub fn anticlockwise<S: Sets>(men: S) -> S {
    (men >> 1).only(0x7f_7f7f) | (men << 7).only(0x80_8080)
}

/// Every man on a spoke moved one ring out.
#[inline(always)]
pub fn outward<S: Sets>(men: S, spokes: PointSet) -> S {
    (men << 8).only(spokes & 0xff_ff00)
}

#[inline(always)]
pub fn inward<S: Sets>(men: S, spokes: PointSet) -> S {
    (men >> 8).only(spokes & 0x00_ffff)
}

/// The points one road away from any of `men`.
#[inline(always)]
pub fn neighbours<S: Sets>(men: S, spokes: PointSet) -> S {
    clockwise(men) | anticlockwise(men) | outward(men, spokes) | inward(men, spokes)
}

/// For each kind of line, the points whose two partners on such a line are both in a set.
#[derive(Clone, Copy)]
pub struct Pairs<S> {
    /// Midpoints between two men.
    pub around: S,
    /// Corners with men on the next two points clockwise.
    pub ahead: S,
    /// Corners with men on the next two points anticlockwise.
    pub behind: S,
    /// Points with men on the rest of their spoke.
    pub across: S,
}

impl<S: Sets> Pairs<S> {
    #[inline(always)]
    pub fn of(men: S, spokes: PointSet) -> Self {
        let (from_behind, from_ahead) = (clockwise(men), anticlockwise(men));
        let one_ring_on = (men << 8).only(0xff_ff00) | (men >> 16).only(0xff);
        let two_rings_on = (men << 16).only(0xff_0000) | (men >> 8).only(0xffff);
        Self {
            around: (from_behind & from_ahead).only(MIDPOINTS),
            ahead: anticlockwise(from_ahead & men).only(CORNERS),
            behind: ((from_behind & men) << 1).only(CORNERS),
            across: (one_ring_on & two_rings_on).only(spokes),
        }
    }

    #[inline(always)]
    pub(crate) fn on_ring(self) -> S {
        self.around | self.ahead | self.behind
    }

    #[inline(always)]
    pub fn any(self) -> S {
        self.on_ring() | self.across
    }

    /// The points where one of `men` would close a mill by sliding in, were they free.
    #[inline(always)]
    pub fn closed_by_slide(self, men: S, spokes: PointSet) -> S {
        clockwise(men) & (self.ahead | self.across)
            | anticlockwise(men) & (self.behind | self.across)
            | (outward(men, spokes) | inward(men, spokes)) & self.on_ring()
    }
}

/// The points, free or not, where one more man would make a mill with two of `men`.
#[inline(always)]
pub fn completions<S: Sets>(men: S, spokes: PointSet) -> S {
    Pairs::of(men, spokes).any()
}

/// Those of `men` that stand in a mill.
#[inline(always)]
pub fn in_mills<S: Sets>(men: S, spokes: PointSet) -> S {
    men & completions(men, spokes)
}

/// How many mills a man on `point` makes with `men`.
#[inline(always)]
pub(crate) fn mills_through(point: PointSet, men: PointSet, spokes: PointSet) -> u32 {
    let pairs = Pairs::of(men, spokes);
    let has = |set: PointSet| u32::from(set & point != 0);
    has(pairs.around | pairs.ahead) + has(pairs.behind) + has(pairs.across)
}

/// How many mills `men` have.
#[inline(always)]
pub fn count_mills(men: PointSet, spokes: PointSet) -> u32 {
    let pairs = Pairs::of(men, spokes);
    (men & pairs.around).count_ones() + (men & pairs.across & 0xff).count_ones()
}

/// The lines of three: 16, or 20 with diagonals.
pub fn lines(spokes: PointSet) -> impl Iterator<Item = PointSet> {
    let sides = points(MIDPOINTS).map(|middle| middle.bit() | neighbours(middle.bit(), 0));
    let across = points(spokes & 0xff).map(|inner| inner.bit() * 0x01_0101);
    sides.chain(across)
}
