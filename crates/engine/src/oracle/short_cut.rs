//! Quicker ways to one position's value, which the tests compare with the plain ones.

use mylly_rules::{Node, Value, Wdl};

use crate::tables::{Prober, TableError};

/// [`Prober::value`] with fewer distances, each of which takes as long to decode as ten look-ups of a
/// win. Those look-ups show most draws to be draws, which have no distance.
pub fn covered_value(prober: &mut Prober, node: Node) -> Result<Option<Value>, TableError> {
    if !node.is_placed() || prober.ended(node).is_some() {
        return prober.value(node);
    } else if !prober.is_won(node)? {
        let plies = loss_plies(prober, node)?;
        return Ok(Some(plies.map_or(Value::Draw, |it| Value::Loss(Some(it)))));
    }
    let mut fewest = None;
    for turn in prober.moves(node) {
        let after = prober.play(node, turn);
        if !prober.is_won(after)?
            && let Some(plies) = loss_plies(prober, after)?
        {
            fewest = Some(fewest.unwrap_or(plies).min(plies));
            if plies == 0 {
                break;
            }
        }
    }
    let plies = fewest.ok_or_else(|| prober.contradiction(node))?;
    Ok(Some(Value::Win(Some(plies + 1))))
}

fn loss_plies(prober: &mut Prober, node: Node) -> Result<Option<u32>, TableError> {
    match may_be_lost(prober, node)? {
        true => prober.loss_plies(node),
        false => Ok(None),
    }
}

fn may_be_lost(prober: &mut Prober, node: Node) -> Result<bool, TableError> {
    // A side that flies has too many moves to try.
    Ok(prober.rules.lets_fly(node.board) || prober.is_lost(node)?)
}

/// The result of a game that goes on with all men placed, under the quiet limit of the tables.
pub(super) fn result_under_limit(prober: &mut Prober, node: Node) -> Result<Wdl, TableError> {
    let left = prober.quiet_limit() - node.quiet_plies;
    if !prober.is_won(node)? {
        let is_lost = is_lost_within(prober, node, left)?;
        return Ok(if is_lost { Wdl::Loss } else { Wdl::Draw });
    } else if prober.is_cursed(node)? {
        return Ok(Wdl::Draw);
    } else if prober.longest_win_distance(node)? <= left {
        return Ok(Wdl::Win);
    }
    // Any move that is in time will do, and nearly always the first that wins is.
    for turn in prober.moves(node) {
        let next = prober.play(node, turn);
        let left = prober.quiet_limit() - next.quiet_plies;
        if !prober.is_won(next)? && is_lost_within(prober, next, left)? {
            return Ok(Wdl::Win);
        }
    }
    Ok(Wdl::Draw)
}

fn is_lost_within(prober: &mut Prober, node: Node, plies: u32) -> Result<bool, TableError> {
    Ok(may_be_lost(prober, node)? && prober.loss_distance(node)?.is_some_and(|it| it <= plies))
}
