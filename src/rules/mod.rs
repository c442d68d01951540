//! The game itself, with no I/O.
//!
//! [`Board`] is the bare, colour-free state that hot loops copy about. [`Position`] adds colours
//! and counters, and [`Game`] adds the rules in force and the history.

mod board;
mod diagram;
mod game;
pub(crate) mod geometry;
mod legality;
mod movegen;
mod moves;
pub(crate) mod perft;
mod point;
mod position;
mod switches;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use board::Board;
pub(crate) use diagram::{describe, draw_board};
pub use game::{DrawReason, Game, Outcome, WinReason};
pub use legality::IllegalMove;
pub use moves::Move;
pub use point::Point;
pub(crate) use point::{PointSet, points};
pub use position::{Color, Position, SetupError};
pub use switches::Rules;
pub(crate) use switches::{FullBoard, MillCapture, Repetition, Standard, Variant, with_variant};
pub(crate) use symmetry::Symmetry;
pub use text::NotationError;
pub(crate) use text::parse_move_words;
