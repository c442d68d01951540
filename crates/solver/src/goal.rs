//! How much of a game can be solved.

use std::path::{Path, PathBuf};

use mylly_engine::tables::Extent;
use mylly_host::folders::{place_of, places, read_index};
use mylly_rules::{Mix, Rules};

use crate::error::SolveError;

/// The tables that serve some rules.
#[derive(Clone, Debug)]
pub struct Goal {
    pub rules: Mix,
    /// The switches for whose sake placing is left out. With none, the whole game is solved.
    pub obstacles: Vec<String>,
}

impl Goal {
    pub fn of(rules: &Rules) -> Result<Self, SolveError> {
        let [obstacles, lasting] = Mix::obstacles(rules);
        let Some(mix) = Mix::of(rules).or_else(|| Mix::after_placing(rules)) else {
            let why = match rules.regional.bans_return || rules.regional.one_time_mills {
                true => {
                    "what may be played depends on earlier moves, and tables hold only positions"
                }
                false => "men are taken without a mill, which the solver does not follow",
            };
            return Err(SolveError::Unsolvable(*rules, lasting.join(" and "), why));
        };
        Ok(Self {
            rules: mix,
            obstacles,
        })
    }

    pub fn is_whole(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// All that can be solved.
    pub fn extent(&self) -> Extent {
        let whole = Extent::whole(&self.rules);
        let placing = if self.is_whole() { whole.placing } else { 0 };
        Extent { placing, ..whole }
    }

    /// The rules of the set for this goal in `folder`, and its place. A game that is solved from the
    /// end of placing needs no set of its own if another has the same play from there.
    pub fn set_in(&self, folder: &Path) -> (Mix, PathBuf) {
        let sets = places(folder).filter_map(|place| Some((self.shares(&place)?, place)));
        let fullest = sets.min_by_key(|&((_, men), _)| std::cmp::Reverse(men));
        let own = || (self.rules, place_of(self.rules, folder));
        fullest.map_or_else(own, |((rules, _), place)| (rules, place))
    }

    /// The rules of the set that is to lie in `place` itself.
    pub fn rules_at(&self, place: &Path) -> Mix {
        self.shares(place).map_or(self.rules, |(rules, _)| rules)
    }

    /// If the set in `place` can serve: its rules, and for how many men it is solved.
    fn shares(&self, place: &Path) -> Option<(Mix, u32)> {
        let index = read_index(place).ok().filter(|_| !self.is_whole())?;
        let most = Extent::whole(&index.rules).valid_under(&index.rules, &self.rules)?;
        (most.sliding >= self.extent().sliding).then_some((index.rules, index.extent.sliding))
    }
}
