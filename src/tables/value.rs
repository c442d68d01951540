//! The value of a position or a move with best play, ignoring repetition and the quiet limit.

use std::cmp::Ordering;
use std::fmt;

/// A value without its distance, seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Wdl {
    Loss,
    Draw,
    Win,
}

/// A value for the side to move, with the plies to the end if all men are placed.
///
/// The winner hurries and the loser delays. A greater value is a better one.
///
/// ```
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
    /// The plies to the end. The last is the one that leaves the loser two men, or blocks him.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => plies,
            Self::Draw => None,
        }
    }

    pub(crate) fn wdl(self) -> Wdl {
        match self {
            Self::Win(_) => Wdl::Win,
            Self::Draw => Wdl::Draw,
            Self::Loss(_) => Wdl::Loss,
        }
    }

    /// The value of a move that leaves the opponent with this value.
    pub(crate) fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.map(|plies| plies + 1)),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies.map(|plies| plies + 1)),
        }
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
