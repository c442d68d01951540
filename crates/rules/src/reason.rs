//! Why a move is illegal.

use crate::{Color, Move, Outcome, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    #[error("{0} has closed a mill, and must take a man first")]
    CapturePending(Color),
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("{0} has no men in hand, and must move one on the board")]
    EmptyHand(Color),
    #[error("{0} still has men in hand, and must place one")]
    MustPlace(Color),
    #[error("{1} has no man on {0}")]
    NoMan(Point, Color),
    #[error("{0} is not next to {1}, and {2} may not fly")]
    TooFar(Point, Point, Color),
    #[error("no mill is closed, so no man can be taken")]
    NoMill,
    #[error("the turn is complete before it takes {0}")]
    OneTooMany(Point),
    #[error("the man on {0} stands in a mill")]
    Protected(Point),
    #[error("it closes a mill and must take a man, as in {0}")]
    MustCapture(Move),
    #[error("the turn must remove more, as in {0}")]
    MustRemove(Move),
    #[error("{0} must remove a man first")]
    RemovalPending(Color),
    #[error("{0} is marked, and barred until placing ends")]
    Marked(Point),
    #[error("a man that has just closed a mill may not go straight back to close another")]
    Banned,
    #[error("the man on {0} is not next to a man of {1}'s")]
    NotNextTo(Point, Color),
    #[error("the man on {0} is not one that this step has caught")]
    NotCaught(Point),
}
