//! One finished game, as a line of `games.jsonl`.

use serde::{Deserialize, Serialize};

use crate::rules::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum GameResult {
    #[serde(rename = "0-1")]
    BlackWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "1-0")]
    WhiteWins,
}

impl GameResult {
    pub(super) fn won_by(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    pub(super) fn half_points(self, side: Color) -> u8 {
        match side {
            Color::White => self as u8,
            Color::Black => 2 - self as u8,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) game: u32,
    pub(crate) white: String,
    pub(crate) black: String,
    pub(crate) result: GameResult,
    #[serde(default)]
    pub(crate) reason: String,
    #[serde(default)]
    pub(crate) rules: String,
    /// The opening, as a line of an openings file.
    #[serde(default)]
    pub(crate) opening: String,
    /// The position after the opening, less any plain slides that it ends with: those count toward
    /// repetition, and so begin `moves`.
    #[serde(default)]
    pub(crate) start: String,
    #[serde(default)]
    pub(crate) moves: Vec<String>,
    // Each of these has an entry for each move.
    #[serde(default)]
    pub(crate) times_ms: Vec<Option<f64>>,
    #[serde(default)]
    pub(crate) scores: Vec<Option<String>>,
    #[serde(default)]
    pub(crate) depths: Vec<Option<u64>>,
    #[serde(default)]
    pub(crate) nodes: Vec<Option<u64>>,
    #[serde(default)]
    pub(crate) tbhits: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<Forfeit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub(crate) engine: String,
    pub(crate) detail: String,
    pub(crate) last_lines: Vec<String>,
}
