//! What a position or a move is worth to the side to move.
//!
//! A [`Value`] is the result with best play. An [`Assessment`] is what is known of it, and a
//! [`Score`] is how the protocol says that.

#![deny(missing_docs)]

use std::cmp::Ordering;
use std::fmt;

use crate::Game;

/// An estimate this far from zero is taken for a win or a loss, since the networks' odds are even
/// there. 100 is about one man.
const DECISIVE: i32 = 140;
/// The score of a win at an unknown distance.
const SOME_DAY: i32 = 20_000;

/// A value without its distance, seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The side to move loses.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move wins.
    Win,
}

/// A value for the side to move, with the plies to the end if all men are placed.
///
/// The winner hurries and the loser delays. A greater value is a better one.
///
/// ```
/// # use mylly_rules as mylly;
/// use mylly::Value;
///
/// assert_eq!(Value::Win(Some(37)).to_string(), "win 37");
/// assert!(Value::Win(Some(3)) > Value::Win(Some(37)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move wins.
    Win(Option<u32>),
    /// Neither side can force a win.
    Draw,
    /// The side to move loses.
    Loss(Option<u32>),
}

impl Value {
    /// The value of a finished game for the side to move.
    #[doc(hidden)]
    pub fn at_end_of(game: &Game) -> Option<Self> {
        Some(match game.outcome()?.winner() {
            None => Self::Draw,
            Some(winner) if winner == game.position().side_to_move() => Self::Win(Some(0)),
            Some(_) => Self::Loss(Some(0)),
        })
    }

    /// The plies to the end. The last is the one that leaves the loser two men, or blocks him.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => plies,
            Self::Draw => None,
        }
    }

    #[doc(hidden)]
    pub fn wdl(self) -> Wdl {
        match self {
            Self::Win(_) => Wdl::Win,
            Self::Draw => Wdl::Draw,
            Self::Loss(_) => Wdl::Loss,
        }
    }

    /// The value of a move that leaves the opponent with this value.
    #[doc(hidden)]
    pub fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.map(|plies| plies + 1)),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies.map(|plies| plies + 1)),
        }
    }

    /// The opponent's value after a move of this value, if the plies are known.
    #[doc(hidden)]
    pub fn after_move(self) -> Option<Self> {
        let plies = Some(self.plies()?.checked_sub(1)?);
        Some(match self {
            Self::Win(_) => Self::Loss(plies),
            _ => Self::Win(plies),
        })
    }

    /// An end at an unknown distance counts as later than any known one.
    fn rank(self) -> (Wdl, i64) {
        let plies = self.plies().map_or(i64::MAX, i64::from);
        let wdl = self.wdl();
        (wdl, if wdl == Wdl::Win { -plies } else { plies })
    }
}

impl From<Wdl> for Value {
    fn from(wdl: Wdl) -> Self {
        match wdl {
            Wdl::Win => Self::Win(None),
            Wdl::Draw => Self::Draw,
            Wdl::Loss => Self::Loss(None),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["loss", "draw", "win"][self.wdl() as usize])?;
        self.plies().map_or(Ok(()), |plies| write!(f, " {plies}"))
    }
}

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
    /// The same score seen from the other side.
    #[doc(hidden)]
    pub fn negated(self) -> Self {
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
            Value::Win(plies) => plies.map_or(Self::Estimate(SOME_DAY), Self::WinIn),
            Value::Draw => Self::Estimate(0),
            Value::Loss(plies) => plies.map_or(Self::Estimate(-SOME_DAY), Self::LossIn),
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

/// What is known of a value, and how sure that is. An `Analyst` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assessment {
    /// From solved values, or from the end of the game.
    Exact(Value),
    /// A win or a loss that the search has found. A shorter way may exist.
    Proved(Value),
    /// 100 is about one man.
    Estimate(i32),
}

impl Assessment {
    /// Whether this is the result with best play, and not what a search has found.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// The value, unless this is an estimate.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Proved(value) => Some(value),
            Self::Estimate(_) => None,
        }
    }

    /// The same as the protocol gives it.
    pub fn score(self) -> Score {
        match self {
            Self::Exact(value) | Self::Proved(value) => value.into(),
            Self::Estimate(value) => Score::Estimate(value),
        }
    }
}

#[doc(hidden)]
impl Assessment {
    pub fn plies(self) -> Option<u32> {
        self.value()?.plies()
    }

    /// The likeliest result.
    pub fn verdict(self) -> Wdl {
        match self {
            Self::Exact(value) | Self::Proved(value) => value.wdl(),
            Self::Estimate(DECISIVE..) => Wdl::Win,
            Self::Estimate(value) if value <= -DECISIVE => Wdl::Loss,
            Self::Estimate(_) => Wdl::Draw,
        }
    }

    /// The assessment of a move that leaves the opponent with this one.
    pub fn before_move(self) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(value.before_move()),
            Self::Proved(value) => Self::Proved(value.before_move()),
            Self::Estimate(value) => Self::Estimate(value.saturating_neg()),
        }
    }

    /// Like [`Self::before_move`], but the move may be by the side that is to move again. The
    /// plies are then those that the winner's turns would take if the sides alternated.
    pub fn before_move_by(self, same_side: bool) -> Self {
        let later = |value| match value {
            Value::Win(plies) => Value::Win(plies.map(|plies| plies + 1 + plies % 2)),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Loss(plies.map(|plies| plies.max(1))),
        };
        match self {
            // He loses by his own next turn, so this move is the winner's last.
            Self::Exact(Value::Loss(Some(1))) if !same_side => Self::Exact(Value::Win(Some(1))),
            Self::Proved(Value::Loss(Some(1))) if !same_side => Self::Proved(Value::Win(Some(1))),
            _ if !same_side => self.before_move(),
            Self::Exact(value) => Self::Exact(later(value)),
            Self::Proved(value) => Self::Proved(later(value)),
            Self::Estimate(_) => self,
        }
    }

    /// A number on the scale of estimates that is greater for a better result.
    pub fn rank(self) -> i64 {
        const WON: i64 = 1 << 40;
        let distance = |plies: Option<u32>| i64::from(plies.unwrap_or(u32::MAX));
        match self {
            Self::Estimate(value) => value.into(),
            Self::Exact(value) | Self::Proved(value) => match value {
                Value::Win(plies) => WON - distance(plies),
                Value::Draw => 0,
                Value::Loss(plies) => distance(plies) - WON,
            },
        }
    }

    /// From -1 for a lost game to 1 for a won one, for a graph. Nearer ends lie farther out.
    pub fn height(self) -> f64 {
        match self {
            Self::Estimate(value) => 0.7 * (f64::from(value) / 300.0).tanh(),
            Self::Exact(value) | Self::Proved(value) => {
                let nearness = value.plies().map_or(0.0, |n| 20.0 / (20.0 + f64::from(n)));
                (self.rank().signum() as f64) * (0.7 + 0.3 * nearness)
            }
        }
    }
}

/// What another engine's score says. Only mylly's own values can be exact.
impl From<Score> for Assessment {
    fn from(score: Score) -> Self {
        match score {
            Score::Estimate(value) => Self::Estimate(value),
            Score::WinIn(plies) => Self::Proved(Value::Win(Some(plies))),
            Score::LossIn(plies) => Self::Proved(Value::Loss(Some(plies))),
        }
    }
}

/// For people: `win in 19` (moves), `draw`, or `+0.35` (men).
impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Estimate(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Self::Exact(value) | Self::Proved(value) => {
                let verdict = Value::from(value.wdl());
                match value.plies() {
                    None | Some(0) => verdict.to_string(),
                    Some(plies) => format!("{verdict} in {}", plies.div_ceil(2)),
                }
            }
        })
    }
}
