//! The 24 points and their names.

#![deny(missing_docs)]

use std::fmt;

use crate::util::bits::ones;

/// One bit for each point. The inner ring is bits 0 to 7, the middle ring 8 to 15 and the outer
/// ring 16 to 23, each clockwise from the top centre. So even bits are midpoints, odd bits corners.
pub type PointSet = u32;

const NAMES: [&str; 24] = [
    "d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5", //
    "d6", "f6", "f4", "f2", "d2", "b2", "b4", "b6", //
    "d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7",
];

/// Ranks 7 to 1, each from left to right.
const READING_ORDER: [u8; 24] = [
    23, 16, 17, 15, 8, 9, 7, 0, 1, 22, 14, 6, 2, 10, 18, 5, 4, 3, 13, 12, 11, 21, 20, 19,
];

/// By file and then by rank.
static GRID: [[Option<Point>; 7]; 7] = {
    let (mut grid, mut index) = ([[None; 7]; 7], 0);
    while index < 24 {
        let name = NAMES[index].as_bytes();
        grid[(name[0] - b'a') as usize][(name[1] - b'1') as usize] = Some(Point(index as u8));
        index += 1;
    }
    grid
};

/// A point of the board, from `a1` to `g7`.
///
/// ```
/// # use mylly_rules as mylly;
/// let point: mylly::Point = "D6".parse()?;
/// assert_eq!((point.to_string().as_str(), point.coordinates()), ("d6", (3, 5)));
/// # Ok::<(), mylly::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// The point of bit `index` of a [`PointSet`].
    #[inline(always)]
    #[doc(hidden)]
    pub const fn new(index: u32) -> Self {
        debug_assert!(index < 24);
        Self(index as u8)
    }

    /// All points, ranks 7 to 1 and each from left to right.
    pub fn all() -> impl Iterator<Item = Self> {
        READING_ORDER.into_iter().map(Self)
    }

    /// The point on `file` (`a` to `g`, in either case) and `rank` (`1` to `7`), if there is one.
    #[doc(hidden)]
    pub fn at(file: char, rank: char) -> Option<Self> {
        let offset = |letter: char, first: char| (letter as usize).checked_sub(first as usize);
        let file = GRID.get(offset(file.to_ascii_lowercase(), 'a')?)?;
        *file.get(offset(rank, '1')?)?
    }

    /// Its place on a grid of 7 by 7, as file and rank from 0: `a1` is (0, 0) and `d7` is (3, 6).
    pub fn coordinates(self) -> (u8, u8) {
        (self.file() as u8 - b'a', self.rank() as u8 - b'1')
    }

    /// How many points have a name that sorts before this one's.
    pub(crate) const fn ascii_order(self) -> u64 {
        const ORDER: [u8; 24] = [
            12, 17, 16, 15, 11, 6, 7, 8, 13, 20, 19, 18, 10, 3, 4, 5, 14, 23, 22, 21, 9, 0, 1, 2,
        ];
        ORDER[self.index()] as u64
    }

    pub(crate) fn file(self) -> char {
        char::from(self.name().as_bytes()[0])
    }

    pub(crate) fn rank(self) -> char {
        char::from(self.name().as_bytes()[1])
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn bit(self) -> PointSet {
        1 << self.0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The points of `set`, in reading order.
pub(crate) fn members(set: PointSet) -> impl Iterator<Item = Point> {
    Point::all().filter(move |point| set & point.bit() != 0)
}

/// The points of `set`, lowest bit first.
#[inline(always)]
pub fn points(set: PointSet) -> impl Iterator<Item = Point> {
    ones(set).map(|index| Point::new(index as u32))
}
