//! The draw rules in a game whose record went on past a draw.
//!
//! Such a record is held under rules with no draws, since its moves must replay. So it is judged
//! apart here: the draws that were passed stay passed, and all the counts go on.

use crate::records::Record;
use crate::rules::{Game, Rules};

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
    for &turn in record.game.moves() {
        game.overlook_draw();
        game.play_part(turn).expect("it was played there");
    }
    game
}
