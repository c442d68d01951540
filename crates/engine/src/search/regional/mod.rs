//! The search of regional games, one token at a time, so that no node has hundreds of moves.
//!
//! It prunes as the classic search does, by the same numbers, and keeps the same promise: a node
//! that skips moves never returns a loss. What differs is that a side may play twice in a row, so
//! the window is turned round only when the side changes, and a win is counted in the winner's turns.

mod negamax;
mod worker;

pub(super) use worker::RegionalFactory;
