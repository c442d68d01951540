//! What a position or a move is worth, and how sure that is.

use std::fmt;

use crate::search::Score;
use crate::tables::{Value, Wdl};

/// An estimate this far from zero counts as a win or a loss. 100 is about one man.
const DECISIVE: i32 = 100;
/// From here up, the search's estimate stands for a win that it has reached in the tables.
const TABLE_WIN: i32 = 10_000;

/// Seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Worth {
    /// From the tables, or from the end of the game.
    Exact(Value),
    /// A win or a loss that the search has found. A shorter way may exist.
    Found(Value),
    Estimate(i32),
}

impl Worth {
    pub(super) fn of_score(score: Score) -> Self {
        match score {
            Score::Estimate(TABLE_WIN..) => Self::Found(Value::Win(None)),
            Score::Estimate(value) if value <= -TABLE_WIN => Self::Found(Value::Loss(None)),
            Score::Estimate(value) => Self::Estimate(value),
            Score::WinIn(plies) => Self::Found(Value::Win(Some(plies))),
            Score::LossIn(plies) => Self::Found(Value::Loss(Some(plies))),
        }
    }

    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    pub(crate) fn plies(self) -> Option<u32> {
        match self {
            Self::Exact(value) | Self::Found(value) => value.plies(),
            Self::Estimate(_) => None,
        }
    }

    pub(crate) fn verdict(self) -> Wdl {
        match self {
            Self::Exact(value) | Self::Found(value) => value.wdl(),
            Self::Estimate(DECISIVE..) => Wdl::Win,
            Self::Estimate(value) if value <= -DECISIVE => Wdl::Loss,
            Self::Estimate(_) => Wdl::Draw,
        }
    }

    /// The worth of a move that leaves the opponent with this.
    pub(super) fn before_move(self) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(value.before_move()),
            Self::Found(value) => Self::Found(value.before_move()),
            Self::Estimate(value) => Self::Estimate(value.saturating_neg()),
        }
    }

    /// The same, where moves of unknown value might do better.
    pub(super) fn doubted(self) -> Self {
        match self {
            Self::Exact(Value::Draw) => Self::Estimate(0),
            Self::Exact(value) => Self::Found(value),
            other => other,
        }
    }

    /// A number on the scale of estimates that is greater for a better worth.
    pub(super) fn rank(self) -> i64 {
        const WON: i64 = 1 << 40;
        let distance = |plies: Option<u32>| i64::from(plies.unwrap_or(u32::MAX));
        match self {
            Self::Estimate(value) => value.into(),
            Self::Exact(value) | Self::Found(value) => match value {
                Value::Win(plies) => WON - distance(plies),
                Value::Draw => 0,
                Value::Loss(plies) => distance(plies) - WON,
            },
        }
    }

    /// From -1 for a lost game to 1 for a won one, for a graph. Nearer ends lie farther out.
    pub(crate) fn height(self) -> f64 {
        match self {
            Self::Estimate(value) => 0.7 * (f64::from(value) / f64::from(3 * DECISIVE)).tanh(),
            Self::Exact(value) | Self::Found(value) => {
                let nearness = value.plies().map_or(0.0, |n| 20.0 / (20.0 + f64::from(n)));
                (self.rank().signum() as f64) * (0.7 + 0.3 * nearness)
            }
        }
    }
}

/// For people: `win in 19` (moves), `draw`, or `+0.35` (men).
impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Estimate(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Self::Exact(value) | Self::Found(value) => {
                let verdict = Value::from(value.wdl());
                match value.plies() {
                    None | Some(0) => verdict.to_string(),
                    Some(plies) => format!("{verdict} in {}", plies.div_ceil(2)),
                }
            }
        })
    }
}
