//! Counts of wins or losses, by the guest's number of men.

use mylly_engine::tables::classes::MAX_MEN;
use mylly_engine::tables::{Classes, Count};
use mylly_rules::util::bits::ones;
use rayon::prelude::*;

use crate::bits::count_by_size;
use crate::level::Level;
use crate::plane::Plane;

const SIZES: usize = MAX_MEN as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census(pub(super) [Count; SIZES]);

/// For each number of the guest's men, the most plies that a cell of one cube has taken.
#[derive(Default)]
pub(super) struct Longest([u16; SIZES]);

impl Longest {
    /// `sizes` has a bit for each number of men among the cells that take `plies`.
    #[inline(always)]
    pub(super) fn note(&mut self, sizes: u32, plies: u16) {
        ones(sizes).for_each(|men| self.0[men] = self.0[men].max(plies));
    }
}

impl Census {
    /// Counts the playable cells of `plane`. `longest` gives the plies of each class.
    pub(super) fn of<'a>(
        level: &Level,
        plane: &Plane,
        longest: impl Fn(usize) -> &'a Longest + Sync,
    ) -> Self {
        let owners = Classes::of(level.id.men).sets().par_iter().enumerate();
        let count = |(class, &owner)| {
            let (counts, mut census) = (count_by_size(plane.cube(class)), Self::default());
            for men in (level.fewest..=level.most).map(|men| men as usize) {
                census.0[men] = Count {
                    positions: counts[men] * Classes::members(owner),
                    longest: longest(class).0[men].into(),
                };
            }
            census
        };
        owners.map(count).reduce(Self::default, Self::plus)
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        for (total, part) in self.0.iter_mut().zip(other.0) {
            total.positions += part.positions;
            total.longest = total.longest.max(part.longest);
        }
        self
    }
}
