//! A quicker way to one position's value.

use mylly_rules::{Board, Value};

use crate::tables::{Prober, TableError};

/// [`Prober::value`] with fewer distances, each of which takes as long to decode as ten look-ups of a
/// win. Those look-ups show most draws to be draws, which have no distance.
pub fn covered_value(prober: &mut Prober, board: Board) -> Result<Option<Value>, TableError> {
    if board.own_hand() + board.enemy_hand() > 0 || prober.ended(board).is_some() {
        return prober.value(board);
    } else if !prober.is_won(board)? {
        let plies = loss_plies(prober, board)?;
        return Ok(Some(plies.map_or(Value::Draw, |it| Value::Loss(Some(it)))));
    }
    let mut fewest = None;
    for turn in prober.moves(board) {
        let after = board.play(turn, &prober.rules);
        if !prober.is_won(after)?
            && let Some(plies) = loss_plies(prober, after)?
        {
            fewest = Some(fewest.unwrap_or(plies).min(plies));
            if plies == 0 {
                break;
            }
        }
    }
    let plies = fewest.ok_or_else(|| prober.contradiction(board))?;
    Ok(Some(Value::Win(Some(plies + 1))))
}

fn loss_plies(prober: &mut Prober, board: Board) -> Result<Option<u32>, TableError> {
    // A side that flies has too many moves to try.
    match board.may_fly(&prober.rules) || prober.is_lost(board)? {
        true => prober.loss_plies(board),
        false => Ok(None),
    }
}
