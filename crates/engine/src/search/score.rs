//! Scores inside the search.

use mylly_rules::{Assessment, Value};

/// The deepest that the search looks, quiescence included.
pub(super) const MAX_PLY: usize = 128;
/// The deepest iteration.
pub(super) const MAX_DEPTH: i32 = 100;

pub(super) const INFINITY: i32 = 32_000;
/// A game won `n` plies from the root scores `MATE - n`.
pub(super) const MATE: i32 = 31_000;
/// Scores from here up are wins played out to the end.
pub(super) const PROVED: i32 = MATE - 1000;
/// A win that the tables show `n` plies from the root scores `TABLE_WIN - n`.
pub(super) const TABLE_WIN: i32 = 20_000;
/// A win in the tables that the quiet limit may take away. It is an estimate, above all others.
pub(super) const UNPROVED_WIN: i32 = 9000;
/// Scores from here up are no estimates, and count plies from the root.
pub(super) const DECIDED: i32 = 10_000;

/// What a score of the search says.
pub(super) fn assess(score: i32) -> Assessment {
    let plies = (score.abs() >= PROVED).then(|| (MATE - score.abs()) as u32);
    match score {
        DECIDED.. => Assessment::Proved(Value::Win(plies)),
        _ if score <= -DECIDED => Assessment::Proved(Value::Loss(plies)),
        _ => Assessment::Estimate(score),
    }
}

/// Adds `bonus` to a score that is an estimate.
pub(super) fn biased(score: i32, bonus: i32) -> i32 {
    if score.abs() < DECIDED {
        score + bonus
    } else {
        score
    }
}

/// Moves the origin of a decided score `plies` deeper into the tree.
#[inline(always)]
pub(super) fn rebase(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED {
        score + score.signum() * plies
    } else {
        score
    }
}
