//! The four dialects. A dialect only parses and prints, in both directions.
//!
//! They share one grammar (`commands`, `replies`), and each fills in a [`Syntax`] with what it
//! says differently.

mod commands;
mod gbgp;
mod limits;
mod native;
mod replies;
mod sanmill;
mod sanmill_options;
#[cfg(test)]
mod tests;
mod ugi;
mod words;

use std::time::Duration;

use crate::engine::{OptionError, OptionInfo};
use crate::rules::{Color, Position, Rules};
use crate::value::Score;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// mylly's own.
    #[default]
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

/// What one of a dialect's own options means to us.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    /// One of our options, with its value.
    Native(&'static str, String),
    /// The named rule has a value that we can play, by setting this option of ours if need be.
    Rule(&'static str, Option<(&'static str, String)>),
    /// The named rule has a value that we cannot play.
    MissingRule(&'static str),
    /// The time for a `go` that has no limit; zero for none.
    OwnTime(Duration),
    /// The depth for a `go` that has no limit.
    OwnDepth(u32),
    /// It tunes another engine's insides.
    Ignored,
}

/// Option names with their values.
pub(crate) type Assignments = Vec<(String, String)>;

struct Syntax {
    name: &'static str,
    greeting: &'static str,
    greeted: &'static str,
    new_game: &'static str,
    /// The word between `position` and a position's text.
    setup: &'static str,
    /// The names of White's and Black's clock, and then of their increments.
    clocks: [&'static str; 4],
    /// Whether `bestmove` may name a move to ponder on.
    names_ponder_move: bool,
    /// Whether a capture is a move of its own.
    splits_turns: bool,
    /// Whether `go` with no limit, or with depth 0, asks the engine to pick one.
    leaves_limit_to_engine: bool,
    /// Whether each line costs the client time, so that only the needed ones are printed.
    reads_slowly: bool,
    /// The client's answers to the fine points of the rules.
    customs: Rules,
    write_position: fn(&Position, &Rules) -> Result<String, String>,
    /// The answer to `fen`.
    show_position: fn(&Position) -> String,
    /// The words after `score`, for a score seen from this side.
    write_score: fn(Score, Color) -> String,
    /// Makes free text safe for the client's reader.
    escape: fn(&str) -> String,
    own_options: fn() -> Vec<OptionInfo>,
    /// `None` for an option that is not the dialect's own.
    read_option: fn(&str, &str) -> Option<Result<Setting, OptionError>>,
    write_rules: fn(&Rules) -> Result<Assignments, String>,
}

impl Dialect {
    pub(crate) const ALL: [Self; 4] = [Self::Uci, Self::Ugi, Self::Gbgp, Self::Sanmill];

    fn syntax(self) -> &'static Syntax {
        match self {
            Self::Uci => &native::SYNTAX,
            Self::Ugi => &ugi::SYNTAX,
            Self::Gbgp => &gbgp::SYNTAX,
            Self::Sanmill => &sanmill::SYNTAX,
        }
    }

    /// `uci`, `ugi`, `gbgp` or `sanmill`.
    pub(crate) fn name(self) -> &'static str {
        self.syntax().name
    }

    pub(crate) fn greeting(self) -> &'static str {
        self.syntax().greeting
    }

    pub(crate) fn splits_turns(self) -> bool {
        self.syntax().splits_turns
    }

    pub(crate) fn leaves_limit_to_engine(self) -> bool {
        self.syntax().leaves_limit_to_engine
    }

    pub(crate) fn reads_slowly(self) -> bool {
        self.syntax().reads_slowly
    }

    /// `rules` as this dialect's clients referee them.
    pub(crate) fn adapt(self, rules: Rules) -> Rules {
        rules.with_customs_of(&self.syntax().customs)
    }

    /// The options that this dialect's clients expect to be offered.
    pub(super) fn own_options(self) -> Vec<OptionInfo> {
        (self.syntax().own_options)()
    }

    pub(super) fn read_option(
        self,
        name: &str,
        value: &str,
    ) -> Option<Result<Setting, OptionError>> {
        (self.syntax().read_option)(name, value)
    }

    /// The options that make an engine of this dialect play a preset, or why none can.
    pub(crate) fn options_for(self, rules: &Rules) -> Result<Assignments, String> {
        (self.syntax().write_rules)(rules)
    }
}
