//! Scores, inside the search and outside it.

use std::fmt;

use crate::tables::Value;

/// The deepest that the search looks, quiescence included.
pub(super) const MAX_PLY: usize = 128;
/// The deepest iteration.
pub(crate) const MAX_DEPTH: i32 = 100;

pub(super) const INFINITY: i32 = 32_000;
/// A game won `n` plies from the root scores `MATE - n`.
pub(super) const MATE: i32 = 31_000;
/// Scores from here up are wins played out to the end.
pub(super) const PROVED: i32 = MATE - 1000;
/// A win that the tables show `n` plies from the root scores `TABLE_WIN - n`.
pub(super) const TABLE_WIN: i32 = 20_000;
/// Scores from here up are no estimates, and count plies from the root.
pub(super) const DECIDED: i32 = 10_000;

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, where 100 is about one man.
    Estimate(i32),
    /// A proved win in at most this many plies.
    WinIn(u32),
    /// A proved loss in at most this many plies.
    LossIn(u32),
}

impl Score {
    pub(super) fn from_search(value: i32) -> Self {
        match value {
            PROVED.. => Self::WinIn((MATE - value) as u32),
            _ if value <= -PROVED => Self::LossIn((MATE + value) as u32),
            _ => Self::Estimate(value),
        }
    }

    /// The same score seen from the other side.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Estimate(value) => Self::Estimate(value.saturating_neg()),
            Self::WinIn(plies) => Self::LossIn(plies),
            Self::LossIn(plies) => Self::WinIn(plies),
        }
    }
}

/// A result at an unknown distance is an estimate of 20,000.
impl From<Value> for Score {
    fn from(value: Value) -> Self {
        match value {
            Value::Win(plies) => plies.map_or(Self::Estimate(TABLE_WIN), Self::WinIn),
            Value::Draw => Self::Estimate(0),
            Value::Loss(plies) => plies.map_or(Self::Estimate(-TABLE_WIN), Self::LossIn),
        }
    }
}

/// The protocol's text: `cp N`, or `mate N` in moves.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Estimate(value) => write!(f, "cp {value}"),
            Self::WinIn(plies) => write!(f, "mate {}", plies.div_ceil(2)),
            Self::LossIn(plies) => write!(f, "mate {}", -i64::from(plies.div_ceil(2))),
        }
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
