//! Chooses the next puzzle.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::outlet::Outcome;
use crate::analysis::puzzles::{Level, Puzzle, Setter, Topic, shipped};
use crate::tables::Tablebase;

/// How long the tables are searched for a new puzzle, before a shipped one is given.
const PATIENCE: Duration = Duration::from_millis(700);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wish {
    topic: Topic,
    level: Level,
    /// The page counts up, so that the shipped puzzles come round in turn.
    number: u32,
}

pub(super) fn puzzle(tables: Option<&Path>, wish: &Wish) -> Outcome<Puzzle> {
    if let Some(fresh) = tables.and_then(|folder| fresh(folder, wish)) {
        return Ok(fresh);
    }
    let fits = |it: &Puzzle| (it.topic, it.level) == (wish.topic, wish.level);
    let mut fitting: Vec<_> = shipped().filter(fits).collect();
    let index = (wish.number as usize).checked_rem(fitting.len());
    Ok(fitting.swap_remove(index.ok_or("there is no such puzzle")?))
}

/// Tables that are partial, damaged or for other rules give none.
fn fresh(folder: &Path, wish: &Wish) -> Option<Puzzle> {
    let (tables, deadline) = (Tablebase::open(folder).ok()?, Instant::now() + PATIENCE);
    let mut setter = Setter::new(&tables, wish.number.into())?;
    while Instant::now() < deadline {
        let found = setter.attempt(wish.topic, wish.level).ok()?;
        if found.is_some() {
            return found;
        }
    }
    None
}
