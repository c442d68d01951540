//! Chooses the next puzzle.

use serde::Deserialize;

use crate::analysis::puzzles::{Level, Puzzle, Setter, Topic, shipped};
use crate::tables::Tablebase;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct PuzzleChoice {
    topic: Topic,
    level: Level,
    /// The page counts up, so that the shipped puzzles come round in turn.
    number: u32,
}

impl PuzzleChoice {
    /// Looks for a new puzzle in the tables while `has_time`, and else gives a shipped one.
    pub(crate) fn choose(
        &self,
        tables: Option<&Tablebase>,
        has_time: impl Fn() -> bool,
    ) -> Option<Puzzle> {
        let new = tables.and_then(|tables| self.find(tables, has_time));
        new.or_else(|| self.shipped())
    }

    /// Tables that are partial, damaged or for other rules give none.
    fn find(&self, tables: &Tablebase, has_time: impl Fn() -> bool) -> Option<Puzzle> {
        let mut setter = Setter::new(tables, self.number.into())?;
        let mut found = None;
        while found.is_none() && has_time() {
            found = setter.attempt(self.topic, self.level).ok()?;
        }
        found
    }

    fn shipped(&self) -> Option<Puzzle> {
        let fits = |it: &Puzzle| (it.topic, it.level) == (self.topic, self.level);
        let mut fitting: Vec<_> = shipped().filter(fits).collect();
        let index = (self.number as usize).checked_rem(fitting.len())?;
        Some(fitting.swap_remove(index))
    }
}
