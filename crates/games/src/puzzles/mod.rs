//! Puzzles under the standard rules. Each carries its whole solution, so solving needs no tables.

mod setter;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
pub use setter::Setter;

/// One puzzle to a line, from `mylly tables puzzles`.
pub const SHIPPED: &str = include_str!("shipped.jsonl");

/// A phase of the game, or an ending that is played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Placing,
    Sliding,
    Flying,
    #[serde(rename = "3-3")]
    ThreeThree,
    #[serde(rename = "4-3")]
    FourThree,
    #[serde(rename = "6-4")]
    SixFour,
    #[serde(rename = "7-4")]
    SevenFour,
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::Placing,
        Self::Sliding,
        Self::Flying,
        Self::ThreeThree,
        Self::FourThree,
        Self::SixFour,
        Self::SevenFour,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Goal {
    /// Every move but the solution's loses.
    Hold,
    /// Every move but the solution's lets the win go.
    Win,
    /// The solution has every way to win in `moves`, against a longest defence.
    Finish,
    /// Won in `moves`. There is no solution, since any way to win will do.
    Ending,
}

/// Each right move, with what follows it unless it ends the puzzle.
type Solution = BTreeMap<String, Option<Sequel>>;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Sequel {
    reply: String,
    then: Solution,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Puzzle {
    pub(crate) topic: Topic,
    pub(crate) level: Level,
    goal: Goal,
    pub position: String,
    moves: Option<u32>,
    solution: Solution,
}

pub(crate) fn shipped() -> impl Iterator<Item = Puzzle> {
    let read = |line| serde_json::from_str(line).expect("a test reads every puzzle");
    SHIPPED.lines().map(read)
}
