//! A game as the page names it, and as the page is told of it.

use mylly_rules::notation::read_position;
use mylly_rules::{Game, Rules};
use serde::{Deserialize, Serialize};

use crate::play::State;
use crate::records::move_label;
use crate::words::{Phrase, outcome_phrase};

const MAX_TURNS: usize = 2000;

/// An error says why a request cannot be met, in words for the page.
pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct GameLine {
    rules: String,
    /// With none, the game starts from the empty board.
    start: Option<String>,
    /// These are whole turns, or their parts.
    moves: Vec<String>,
    /// Play goes on from the end, even if that is a draw by repetition or by the quiet limit.
    #[cfg_attr(test, ts(optional))]
    goes_on: Option<bool>,
}

impl GameLine {
    /// Like a record, it may go on past a draw by repetition or by the quiet limit.
    pub(super) fn game(&self) -> Fallible<Game> {
        check_length(self.moves.len())?;
        let rules: Rules = self.rules.parse()?;
        let mut game = match &self.start {
            Some(text) => Game::from_position(read_position(text, &rules)?, rules)?,
            None => Game::new(rules),
        };
        for part in &self.moves {
            game.overlook_draw();
            game.play_part(part.parse()?)?;
        }
        if self.goes_on == Some(true) {
            game.overlook_draw();
        }
        Ok(game)
    }
}

pub(super) fn check_length(turns: usize) -> Fallible {
    match turns {
        ..=MAX_TURNS => Ok(()),
        _ => Err(Phrase::new("too-many-turns")
            .with("count", MAX_TURNS)
            .into()),
    }
}

/// This is the protocol's `state`, with the words that people read.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snapshot {
    #[serde(flatten)]
    state: State,
    /// This says whether the last turn has yet to take a man.
    open: bool,
    ending: Option<Phrase>,
    /// These are the numbers of each turn and of the next, such as `12...`.
    labels: Vec<String>,
}

impl Snapshot {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            state: State::of(game),
            open: game.is_turn_open(),
            ending: game.outcome().map(|it| outcome_phrase(it, game.rules())),
            labels: game.positions().iter().map(move_label).collect(),
        }
    }
}
