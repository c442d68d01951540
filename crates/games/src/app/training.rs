//! Chooses the next puzzle.

use mylly_engine::platform::Platform;
use mylly_engine::tables::Tables;
use serde::Deserialize;

use crate::puzzles::{Level, Puzzle, Setter, Topic, shipped};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct PuzzleChoice {
    topic: Topic,
    level: Level,
    /// The page counts up, so that the shipped puzzles come round in turn.
    number: u32,
}

/// Lists the topics that can be judged exactly, with tables of up to `solved_men` men a side.
pub(super) fn offered_topics(solved_men: u32) -> Vec<Topic> {
    let men_needed = |topic: &Topic| match topic {
        Topic::SixFour => 6,
        Topic::SevenFour => 7,
        _ => 0,
    };
    let topics = Topic::ALL.into_iter();
    topics.filter(|it| men_needed(it) <= solved_men).collect()
}

impl PuzzleChoice {
    /// Looks for a new puzzle in the tables while `has_time`, and else gives a shipped one.
    pub fn choose(
        &self,
        platform: &'static dyn Platform,
        tables: Option<&Tables>,
        has_time: impl Fn() -> bool,
    ) -> Option<Puzzle> {
        let setter = tables.and_then(|it| Setter::new(platform, it, self.number.into()));
        let new = setter.and_then(|setter| self.find(setter, has_time));
        new.or_else(|| self.shipped())
    }

    /// Tables that are partial, damaged or for other rules give none.
    fn find(&self, mut setter: Setter, has_time: impl Fn() -> bool) -> Option<Puzzle> {
        let mut found = None;
        while found.is_none() && has_time() {
            found = setter.attempt(self.topic, self.level).ok()?;
        }
        found
    }

    pub fn shipped(&self) -> Option<Puzzle> {
        let fits = |it: &Puzzle| (it.topic, it.level) == (self.topic, self.level);
        let mut fitting: Vec<_> = shipped().filter(fits).collect();
        let index = (self.number as usize).checked_rem(fitting.len())?;
        Some(fitting.swap_remove(index))
    }
}
