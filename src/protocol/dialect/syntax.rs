//! What a dialect must say of itself.

use std::time::Duration;

use mylly_rules::util::options::{OptionError, OptionInfo};
use mylly_rules::{Color, Position, Rules, Score};

/// What one of a dialect's own options means to us.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    /// One of our options, with its value.
    Native(&'static str, String),
    /// The time for a `go` that has no limit; zero for none.
    OwnTime(Duration),
    /// The depth for a `go` that has no limit.
    OwnDepth(u32),
    /// It tunes another engine's insides.
    Ignored,
}

/// Option names with their values.
pub(crate) type Assignments = Vec<(String, String)>;

pub(super) struct Syntax {
    pub(super) name: &'static str,
    pub(super) greeting: &'static str,
    pub(super) greeted: &'static str,
    pub(super) new_game: &'static str,
    /// The word between `position` and a position's text.
    pub(super) setup: &'static str,
    /// The names of White's and Black's clock, and then of their increments.
    pub(super) clocks: [&'static str; 4],
    /// Whether `bestmove` may name a move to ponder on.
    pub(super) names_ponder_move: bool,
    /// Whether a capture is a move of its own.
    pub(super) splits_turns: bool,
    /// Whether `go` with no limit, or with depth 0, asks the engine to pick one.
    pub(super) leaves_limit_to_engine: bool,
    /// Whether each line costs the client time, so that only the needed ones are printed.
    pub(super) reads_slowly: bool,
    /// The client's answers to the fine points of the rules.
    pub(super) fine_points: Rules,
    pub(super) write_position: fn(&Position, &Rules) -> Result<String, String>,
    /// The answer to `fen`.
    pub(super) show_position: fn(&Position) -> String,
    /// The words after `score`, for a score seen from this side.
    pub(super) write_score: fn(Score, Color) -> String,
    /// Makes free text safe for the client's reader.
    pub(super) escape: fn(&str) -> String,
    pub(super) own_options: fn() -> Vec<OptionInfo>,
    /// `None` for an option that is not the dialect's own.
    pub(super) read_option: fn(&str, &str) -> Option<Result<Setting, OptionError>>,
    pub(super) write_rules: fn(&Rules) -> Result<Assignments, String>,
}
