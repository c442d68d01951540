//! The draw rules in a game whose record went on past a draw.
//!
//! Such a record is held under rules with no draws, since its moves must replay. So it is judged
//! apart here: the draws that were passed stay passed, and all the counts go on.

use crate::records::{GameResult, Record};
use crate::rules::{Game, Outcome, Rules};

/// The game under its draw rules, which may end it with the last move.
pub(super) fn judged(record: &Record) -> Game {
    let held = record.game.rules();
    let preset = held.preset_name().and_then(Rules::preset);
    let Some(rules) =
        preset.filter(|_| !held.draws.repetition_draws && held.draws.quiet_limit == 0)
    else {
        return record.game.clone();
    };
    let mut game = Game::from_position(*record.game.start(), rules).expect("it began there");
    for turn in &record.turns {
        game.overlook_draw();
        game.play_part(turn.played).expect("it was played there");
    }
    game
}

/// The game to choose a move in.
pub(super) fn ongoing(record: &Record) -> Game {
    let mut game = judged(record);
    game.overlook_draw();
    game
}

/// How the rules ended the game, unless the players did.
pub(super) fn outcome(record: &Record) -> Option<Outcome> {
    let outcome = judged(record).outcome();
    outcome.filter(|_| GameResult::from(outcome) == record.result)
}
