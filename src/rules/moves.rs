//! A whole turn, packed into 25 bits.

use super::geometry::ALL;
use super::point::{Point, PointSet};

/// As a source, the bit above the points: the lowest of the hand's count in a `Board`.
const HAND: u32 = 24;
const NOWHERE: u32 = 31;
const NO_CAPTURES: u32 = 0x7fff << 10;

/// A whole turn: a placement, slide or flight, with the men that it takes.
///
/// A move that was parsed need not be legal; [`Game::play`](crate::Game::play) checks that.
///
/// ```
/// let turn: mylly::Move = "d6-d5xb4".parse()?;
/// assert_eq!(turn.source(), Some("d6".parse()?));
/// assert_eq!(turn.captures().count(), 1);
/// # Ok::<(), mylly::NotationError>(())
/// ```
// Five bits each, from the lowest: target, source, and up to three captures in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    /// One man closes at most three mills.
    pub(crate) const MAX_CAPTURES: usize = 3;

    /// Moves no man. With captures added, it ends a turn whose mill is already closed.
    pub(crate) const STAY: Self = Self(NO_CAPTURES | NOWHERE << 5 | NOWHERE);

    /// The number of different values of [`Move::step_index`].
    pub(crate) const STEP_INDICES: usize = 1 << 10;

    #[inline(always)]
    pub(crate) const fn place(target: Point) -> Self {
        Self(NO_CAPTURES | HAND << 5 | target.index() as u32)
    }

    /// A slide or a flight.
    #[inline(always)]
    pub(crate) const fn slide(source: Point, target: Point) -> Self {
        Self(NO_CAPTURES | (source.index() as u32) << 5 | target.index() as u32)
    }

    /// This move, which takes nothing yet, with its first capture.
    #[inline(always)]
    pub(crate) const fn taking(self, victim: Point) -> Self {
        Self(self.0 ^ (NOWHERE ^ victim.index() as u32) << 10)
    }

    /// This move with one more capture, or `None` past [`Move::MAX_CAPTURES`].
    pub(crate) fn also_taking(self, victim: Point) -> Option<Self> {
        let taken = self.captures().count();
        let field = (NOWHERE ^ victim.index() as u32) << (10 + 5 * taken);
        (taken < Self::MAX_CAPTURES).then_some(Self(self.0 ^ field))
    }

    /// This move with the captures of `rest` too, or `None` past [`Move::MAX_CAPTURES`].
    pub(crate) fn joined(self, rest: Self) -> Option<Self> {
        rest.captures().try_fold(self, Self::also_taking)
    }

    /// The point that the man leaves, or `None` for a placement.
    #[inline(always)]
    pub fn source(self) -> Option<Point> {
        self.point(1)
    }

    /// The point where the man arrives. `None` only for a bare capture, which ends a turn that
    /// was set up between its mill and its capture.
    #[inline(always)]
    pub fn target(self) -> Option<Point> {
        self.point(0)
    }

    /// The men taken, in order.
    pub fn captures(self) -> impl Iterator<Item = Point> {
        (2..5).map_while(move |field| self.point(field))
    }

    /// This move without its captures.
    #[inline(always)]
    pub(crate) const fn step(self) -> Self {
        Self(self.0 | NO_CAPTURES)
    }

    /// The step, if any, and then each capture as a move of its own.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let step = Some(self.step()).filter(|&step| step != Self::STAY);
        let captures = self.captures().map(|victim| Self::STAY.taking(victim));
        step.into_iter().chain(captures)
    }

    #[inline(always)]
    pub(crate) const fn is_placement(self) -> bool {
        self.field(1) == HAND
    }

    #[inline(always)]
    pub(crate) const fn is_capture(self) -> bool {
        self.field(2) != NOWHERE
    }

    /// Whether it counts toward the quiet limit: neither a placement nor a capture.
    #[inline(always)]
    pub(crate) const fn is_quiet(self) -> bool {
        !self.is_placement() & !self.is_capture()
    }

    /// Whether both are the same turn, perhaps with the captures in another order.
    pub(crate) fn same_turn(self, other: Self) -> bool {
        self.step() == other.step() && self.captured() == other.captured()
    }

    #[inline(always)]
    pub(crate) const fn captured(self) -> PointSet {
        (1 << self.field(2) | 1 << self.field(3) | 1 << self.field(4)) & ALL
    }

    /// [`Move::captured`], for rules that take one man at most.
    #[inline(always)]
    pub(crate) const fn first_captured(self) -> PointSet {
        1 << self.field(2) & ALL
    }

    /// What to add to a side's men and hand, packed as in a `Board`, to make the step.
    #[inline(always)]
    pub(super) const fn step_delta(self) -> u32 {
        (1u32 << self.field(0)).wrapping_sub(1 << self.field(1))
    }

    /// A table index for the source and target.
    #[inline(always)]
    pub(crate) const fn step_index(self) -> usize {
        self.0 as usize % Self::STEP_INDICES
    }

    /// A table index below 32 for the first man taken.
    #[inline(always)]
    pub(crate) const fn victim_index(self) -> usize {
        self.field(2) as usize
    }

    /// A table index below 32 for the target.
    #[inline(always)]
    pub(crate) const fn target_index(self) -> usize {
        self.field(0) as usize
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Move::bits`]. Bits above the 25th are dropped.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::STAY.0)
    }

    #[inline(always)]
    const fn field(self, index: u32) -> u32 {
        self.0 >> (5 * index) & 31
    }

    #[inline(always)]
    fn point(self, field: u32) -> Option<Point> {
        let index = self.field(field);
        (index < HAND).then(|| Point::new(index))
    }
}
