//! A game as the page names it, and as the page is told of it.

use serde::{Deserialize, Serialize};

use super::outlet::Outcome;
use crate::notation::read_position;
use crate::protocol::state::State;
use crate::records::move_label;
use crate::rules::{Game, Rules};
use crate::web::report::explain_outcome;

const MAX_TURNS: usize = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    rules: String,
    /// `None` for the empty board.
    start: Option<String>,
    /// Whole turns, or their parts.
    moves: Vec<String>,
}

impl Line {
    /// Like a record, it may go on past a draw by repetition or by the quiet limit.
    pub(super) fn game(&self) -> Outcome<Game> {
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
        Ok(game)
    }
}

pub(super) fn check_length(turns: usize) -> Outcome {
    match turns {
        ..=MAX_TURNS => Ok(()),
        _ => Err(format!("the board takes games of {MAX_TURNS} turns at most").into()),
    }
}

/// The protocol's `state`, with the words that people read.
#[derive(Serialize)]
pub(super) struct Snapshot {
    #[serde(flatten)]
    state: State,
    /// Whether the last turn has yet to take a man.
    open: bool,
    ending: Option<String>,
    /// The number of each turn, and of the next.
    labels: Vec<String>,
}

impl Snapshot {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            state: State::of(game),
            open: game.is_turn_open(),
            ending: game.outcome().map(|it| explain_outcome(it, game.rules())),
            labels: game.positions().iter().map(move_label).collect(),
        }
    }
}
