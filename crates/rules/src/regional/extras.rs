//! What a regional position has beside its men and hands.

use crate::{Point, PointSet, Symmetry};

/// Why the side to move owes removals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The step of this turn has earned them. It is also the cause when none are owed.
    #[default]
    Step,
    /// A full board, or a settlement.
    Board,
    /// A settlement with no mills, in which each side removes its own men.
    Own,
    /// A side was blocked. The victims stand next to the remover's men, and have no protection.
    Block,
}

/// All empty in a classic game. Pairs are White's, then Black's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    /// Points that nobody may enter until placing ends.
    pub marks: PointSet,
    /// The points of the mills that have earned.
    pub used: [PointSet; 2],
    /// The step, as source and target, that would take back the one that last closed a mill.
    pub bans: [Option<(Point, Point)>; 2],
    /// The victims of a custodian capture or a leap, of whom one is taken.
    pub one_of: PointSet,
    /// The victims of an intervention. Whoever takes one of them takes all.
    pub all_of: PointSet,
    pub cause: Cause,
    /// The removals that the other side makes when the side to move has made its own.
    pub owed_next: u8,
    /// Whether the side to move placed its last man in this turn, and so is still placing.
    pub was_placing: bool,
}

impl Extras {
    /// All of it as numbers, to hash or to order.
    #[inline(always)]
    pub fn words(&self) -> [u64; 3] {
        let ban = |side: usize| {
            self.bans[side].map_or(0, |(from, to)| 1 + from.index() * 24 + to.index()) as u64
        };
        let pair = |low: PointSet, high: PointSet| u64::from(low) | u64::from(high) << 24;
        let owed =
            self.cause as u64 | u64::from(self.was_placing) << 2 | u64::from(self.owed_next) << 3;
        [
            pair(self.used[0], self.used[1]) | ban(0) << 48,
            pair(self.one_of, self.all_of) | ban(1) << 48,
            u64::from(self.marks) | owed << 24,
        ]
    }

    pub(crate) fn image(self, symmetry: Symmetry) -> Self {
        let of_point = |point| symmetry.apply_to_point(point);
        Self {
            marks: symmetry.apply(self.marks),
            used: self.used.map(|set| symmetry.apply(set)),
            bans: self
                .bans
                .map(|ban| ban.map(|(from, to)| (of_point(from), of_point(to)))),
            one_of: symmetry.apply(self.one_of),
            all_of: symmetry.apply(self.all_of),
            ..self
        }
    }
}
