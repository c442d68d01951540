//! The rules of Mill for mylly: positions, moves, games, values and notation.
//!
//! Only what the `mylly` crate exports is public API. All else may change in any release.
//!
//! [`Board`] is the bare, colour-free state that hot loops copy about. [`Position`] adds colours
//! and counters, and [`Game`] adds the rules in force and the history.

#![cfg_attr(
    not(test),
    forbid(clippy::disallowed_methods, clippy::disallowed_types)
)]

mod ascii_order;
mod board;
mod choice;
mod classic;
mod color;
mod diagram;
mod draw_rules;
mod game;
pub mod geometry;
mod legality;
mod mix;
mod movegen;
mod moves;
mod node;
pub mod notation;
mod outcome;
pub mod perft;
mod point;
mod position;
mod preset;
mod reason;
mod regional;
mod rule_set;
mod setup;
mod switch;
mod switches;
mod symmetry;
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
pub mod util;
mod value;

pub use board::Board;
pub use choice::SwitchValues;
pub use classic::{Classic, FEWEST_MEN, FullBoard, MillCapture, Standard, Variant};
pub use color::Color;
pub use diagram::{describe, draw_board, explain_outcome};
pub use draw_rules::Repetition;
pub use game::Game;
pub use legality::IllegalMove;
pub use mix::Mix;
pub use moves::Move;
pub use node::Node;
pub use outcome::{DrawReason, Ending, Outcome, WinReason};
pub use point::{Point, PointSet, points};
pub use position::Position;
pub use preset::Preset;
#[doc(hidden)]
pub use reason::Reason;
pub use regional::{Blocked, Cause, Extras, FullBoardEnd, PlacingMill};
pub use rule_set::Rules;
pub use setup::{SetupError, Unplayable};
pub use switch::{SanmillValues, Switch};
pub use symmetry::Symmetry;
pub(crate) use text::read_count;
pub use text::{NotationError, parse_move_words};
pub use value::{Assessment, Score, Value, Wdl};
