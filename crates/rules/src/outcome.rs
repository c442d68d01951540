//! How games end.

#![deny(missing_docs)]

use std::fmt;

use crate::Color;

/// How a game ended. Its text is the protocol's, such as `white blocked` or `draw repetition`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Color, WinReason),
    /// Nobody won.
    Draw(DrawReason),
}

/// What happened to the loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinReason {
    /// He has fewer than three men, or than the number that the rules ask for.
    TwoMen,
    /// He has no legal move.
    Blocked,
}

/// The rule that drew a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// The same position stood three times.
    Repetition,
    /// Too many plies passed with no placement and no capture.
    QuietLimit,
    /// No point is free.
    FullBoard,
    /// A side cannot move, under rules that make that a draw.
    Blocked,
}

impl Outcome {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// The protocol's word for the reason.
    #[doc(hidden)]
    pub fn reason(self) -> &'static str {
        match self {
            Self::Win(_, WinReason::TwoMen) => "two-men",
            Self::Win(_, WinReason::Blocked) | Self::Draw(DrawReason::Blocked) => "blocked",
            Self::Draw(DrawReason::Repetition) => "repetition",
            Self::Draw(DrawReason::QuietLimit) => "quiet-limit",
            Self::Draw(DrawReason::FullBoard) => "full-board",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.winner().map_or("draw", Color::word);
        write!(f, "{verdict} {}", self.reason())
    }
}

/// An [`Outcome`] with no colours, as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The side to move has lost.
    Loss(WinReason),
    /// Nobody won.
    Draw(DrawReason),
}

impl Ending {
    /// The same with colours, where `mover` is to move.
    pub fn outcome(self, mover: Color) -> Outcome {
        match self {
            Self::Loss(reason) => Outcome::Win(!mover, reason),
            Self::Draw(reason) => Outcome::Draw(reason),
        }
    }
}
