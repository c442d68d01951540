//! Draws that would be wins or losses, were it not for the quiet limit and repetition.

#![deny(missing_docs)]

use std::fmt;

use mylly_rules::{Assessment, Move, Value, Wdl};
use serde::Serialize;

/// Says of an exact draw that it is one only by the quiet limit or by repetition. Like a value, it
/// is seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Curse {
    /// With no draws by rule, the side to move would win.
    CursedWin,
    /// With no draws by rule, the side to move would lose.
    BlessedLoss,
}

impl Curse {
    /// `stored` is the result with no draws by rule.
    pub(super) fn of_draw(stored: Wdl) -> Option<Self> {
        match stored {
            Wdl::Win => Some(Self::CursedWin),
            Wdl::Draw => None,
            Wdl::Loss => Some(Self::BlessedLoss),
        }
    }

    /// Among draws, a greater rank gives the opponent more room to err.
    #[doc(hidden)]
    pub fn rank(curse: Option<Self>) -> i8 {
        curse.map_or(0, |it| if it == Self::CursedWin { 1 } else { -1 })
    }
}

/// `cursed win` or `blessed loss`.
impl fmt::Display for Curse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::CursedWin => "cursed win",
            Self::BlessedLoss => "blessed loss",
        })
    }
}

/// The moves of one position that draw only by rule.
#[derive(Clone, Debug, Default)]
pub struct CursedMoves {
    pub(super) moves: Vec<(Move, Wdl)>,
    /// The result of the position itself with no draws by rule, if its moves do not show it.
    pub(super) own: Option<Wdl>,
}

impl CursedMoves {
    /// The curse of one move.
    pub fn of(&self, turn: Move) -> Option<Curse> {
        Curse::of_draw(self.moves.iter().find(|it| it.0.same_turn(turn))?.1)
    }

    /// The curse of the position, which is `worth` so much and has these `moves`. One cursed win
    /// makes it one, but it is a blessed loss only if every other move is one too, or loses.
    pub fn of_position(
        &self,
        worth: Assessment,
        moves: impl IntoIterator<Item = (Move, Option<Assessment>)>,
    ) -> Option<Curse> {
        let best = self.own.or(self.moves.iter().map(|it| it.1).max())?;
        let would_lose = |(turn, known): (Move, Option<Assessment>)| {
            self.of(turn).is_some()
                || (known.and_then(Assessment::value)).is_some_and(|it| it.wdl() == Wdl::Loss)
        };
        let holds = best == Wdl::Win || self.own.is_some() || moves.into_iter().all(would_lose);
        Curse::of_draw(best).filter(|_| holds && worth == Assessment::Exact(Value::Draw))
    }
}
