//! A whole turn, packed into one word.

#![deny(missing_docs)]

use crate::geometry::ALL;
use crate::{Point, PointSet};

/// As a source, the bit above the points: the lowest of the hand's count in a `Board`.
const HAND: u32 = 24;
const NOWHERE: u32 = 31;
const NO_CAPTURES: u32 = 0x7fff << 10;

/// A whole turn: a placement, slide or flight, with the men that it takes. Under some regional
/// rules a turn may be removals alone.
///
/// A move that was parsed need not be legal; [`Game::play`](crate::Game::play) checks that.
///
/// ```
/// # use mylly_rules as mylly;
/// let turn: mylly::Move = "d6-d5xb4".parse()?;
/// assert_eq!(turn.source(), Some("d6".parse()?));
/// assert_eq!(turn.captures().count(), 1);
/// # Ok::<(), mylly::NotationError>(())
/// ```
// Five bits each, from the lowest: target, source, and three captures in order, which is all
// that a classic turn needs. From bit 32, a byte for each further capture: its point plus one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

impl Move {
    /// The point that the man leaves, or `None` for a placement.
    #[inline(always)]
    pub fn source(self) -> Option<Point> {
        self.point(1)
    }

    /// The point where the man arrives. `None` for removals alone: the rest of a turn that
    /// was played or set up in part, or a regional turn with no step.
    #[inline(always)]
    pub fn target(self) -> Option<Point> {
        self.point(0)
    }

    /// The men taken, in order.
    pub fn captures(self) -> impl Iterator<Item = Point> {
        let further = ((self.0 >> 32) as u32).to_le_bytes().into_iter();
        let further = further.map_while(|byte| Some(Point::new(byte.checked_sub(1)?.into())));
        (2..5)
            .map_while(move |field| self.point(field))
            .chain(further)
    }

    /// The step, if any, and then each capture as a move of its own.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let step = Some(self.step()).filter(|&step| step != Self::STAY);
        let captures = self.captures().map(Self::removal);
        step.into_iter().chain(captures)
    }
}

#[doc(hidden)]
impl Move {
    /// The most that a settlement can remove in one turn.
    pub(crate) const MAX_CAPTURES: usize = 7;

    /// Moves no man. With captures added, it ends a turn whose mill is already closed.
    pub const STAY: Self = Self::short(NO_CAPTURES | NOWHERE << 5 | NOWHERE);

    /// The turn of a side that may not play, in a [`Node`](crate::Node). No game lists it.
    pub const PASS: Self = Self::STAY;

    /// The number of different values of [`Move::step_index`].
    pub const STEP_INDICES: usize = 1 << 10;

    #[inline(always)]
    const fn short(bits: u32) -> Self {
        Self(bits as u64)
    }

    /// The removal of one man, with no step.
    #[inline(always)]
    pub const fn removal(victim: Point) -> Self {
        Self::STAY.taking(victim)
    }

    #[inline(always)]
    pub const fn place(target: Point) -> Self {
        Self::short(NO_CAPTURES | HAND << 5 | target.index() as u32)
    }

    /// A slide or a flight.
    #[inline(always)]
    pub const fn slide(source: Point, target: Point) -> Self {
        Self::short(NO_CAPTURES | (source.index() as u32) << 5 | target.index() as u32)
    }

    /// This move, which takes nothing yet, with its first capture.
    #[inline(always)]
    pub(crate) const fn taking(self, victim: Point) -> Self {
        Self::short(self.bits() ^ (NOWHERE ^ victim.index() as u32) << 10)
    }

    /// This move with one more capture, or `None` past [`Move::MAX_CAPTURES`].
    pub fn also_taking(self, victim: Point) -> Option<Self> {
        let index = victim.index() as u64;
        Some(Self(match self.captures().count() {
            taken @ ..3 => self.0 ^ (u64::from(NOWHERE) ^ index) << (10 + 5 * taken),
            taken @ ..Self::MAX_CAPTURES => self.0 | (index + 1) << (8 + 8 * taken),
            _ => return None,
        }))
    }

    /// This move with the captures of `rest` too, or `None` past [`Move::MAX_CAPTURES`].
    pub fn joined(self, rest: Self) -> Option<Self> {
        rest.captures().try_fold(self, Self::also_taking)
    }

    /// This move without its captures.
    #[inline(always)]
    pub const fn step(self) -> Self {
        Self::short(self.bits() | NO_CAPTURES)
    }

    #[inline(always)]
    pub const fn is_placement(self) -> bool {
        self.field(1) == HAND
    }

    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.field(2) != NOWHERE
    }

    /// Whether it counts toward the quiet limit: neither a placement nor a capture.
    #[inline(always)]
    pub const fn is_quiet(self) -> bool {
        !self.is_placement() & !self.is_capture()
    }

    /// A number that sorts moves as their text does. It has six bits for each point that is named,
    /// from the top, and a capture counts for more than a step, since `x` sorts last.
    pub fn ascii_order(self) -> u64 {
        let step = self.source().into_iter().chain(self.target());
        let step = step.map(|point| 1 + point.ascii_order());
        let digits = step.chain(self.captures().map(|point| 32 + point.ascii_order()));
        (digits.zip((0..10).rev())).fold(0, |key, (digit, place)| key | digit << (6 * place))
    }

    /// Whether both are the same turn, perhaps with the captures in another order.
    pub fn same_turn(self, other: Self) -> bool {
        self.step() == other.step() && self.captured() == other.captured()
    }

    pub fn captured(self) -> PointSet {
        self.captures().fold(0, |set, victim| set | victim.bit())
    }

    /// [`Move::captured`], for classic rules, which take three men at most.
    #[inline(always)]
    pub(super) const fn first_three_captured(self) -> PointSet {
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
    pub const fn step_index(self) -> usize {
        self.0 as usize % Self::STEP_INDICES
    }

    /// A table index below 32 for the first man taken.
    #[inline(always)]
    pub const fn victim_index(self) -> usize {
        self.field(2) as usize
    }

    /// A table index below 32 for the target.
    #[inline(always)]
    pub const fn target_index(self) -> usize {
        self.field(0) as usize
    }

    /// The step and the first three captures, in 25 bits.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0 as u32
    }

    /// The inverse of [`Move::bits`]. Bits above the 25th are dropped.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self::short(bits & Self::STAY.bits())
    }

    #[inline(always)]
    const fn field(self, index: u32) -> u32 {
        self.bits() >> (5 * index) & 31
    }

    #[inline(always)]
    fn point(self, field: u32) -> Option<Point> {
        let index = self.field(field);
        (index < HAND).then(|| Point::new(index))
    }
}
