//! Exact values of moves and actions, for the side to move. `None` is a value that is not known.

use mylly_engine::oracle::Oracle;
use mylly_engine::tables::TableError;
use mylly_rules::{Game, Move, Position, Value, Wdl};

use crate::action::Action;

/// Each legal action with its value. That of a step which closes a mill is that of its best capture.
pub fn of_actions(
    oracle: &mut Oracle,
    game: &Game,
) -> Result<Vec<(Action, Option<Wdl>)>, TableError> {
    let values = of_each(oracle, game, game.legal_parts())?.into_iter();
    Ok(values
        .map(|(token, wdl)| (Action::of(token), wdl))
        .collect())
}

/// Each whole turn with its value, in ASCII order.
pub fn of_moves(oracle: &mut Oracle, game: &Game) -> Result<Vec<(Move, Option<Wdl>)>, TableError> {
    of_each(oracle, game, game.legal_moves())
}

fn of_each(
    oracle: &mut Oracle,
    game: &Game,
    moves: Vec<Move>,
) -> Result<Vec<(Move, Option<Wdl>)>, TableError> {
    let (mover, mut values) = (game.position().side_to_move(), Vec::new());
    for turn in moves {
        let mut next = game.clone();
        next.play_part(turn).expect("the move is legal");
        let moves_again = next.position().side_to_move() == mover;
        let for_mover = |wdl| match moves_again {
            true => wdl,
            false => Value::from(wdl).before_move().wdl(),
        };
        values.push((turn, oracle.result(&next)?.map(for_mover)));
    }
    // At its edge the book knows some moves, but not the positions that they lead to.
    if values.iter().any(|(_, wdl)| wdl.is_none()) {
        let listed = oracle.move_values(game)?.moves;
        for (turn, wdl) in values.iter_mut().filter(|(_, wdl)| wdl.is_none()) {
            *wdl = listed
                .iter()
                .find(|it| it.0 == *turn)
                .and_then(|it| Some(it.1?.wdl()));
        }
    }
    Ok(values)
}

/// 1 for a win, 0 for a draw, -1 for a loss, and NaN for the unknown.
pub fn as_number(wdl: Option<Wdl>) -> f32 {
    wdl.map_or(f32::NAN, |it| f32::from(it as u8) - 1.0)
}

/// The indices of `positions` in an order that keeps those of one block of the tables together,
/// so that it is decoded once.
pub fn probing_order<'a>(positions: impl Iterator<Item = &'a Position>) -> Vec<usize> {
    let key = |position: &Position| {
        let board = position.board();
        // Most look-ups are of the positions after a move, which are filed by the enemy's men.
        let file = board.own_hand() << 16 | board.enemy_hand() << 8 | board.enemy_men();
        (file, board.canonical())
    };
    let mut keyed = Vec::from_iter(positions.map(key).enumerate());
    keyed.sort_unstable_by_key(|&(_, key)| key);
    keyed.into_iter().map(|(index, _)| index).collect()
}
