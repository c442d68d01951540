//! The game itself, with no I/O.
//!
//! [`Board`] is the bare, colour-free state that hot loops copy about. [`Position`] adds colours
//! and counters, and [`Game`] adds the rules in force and the history.

mod board;
mod choice;
mod classic;
mod color;
mod diagram;
mod draw_rules;
mod extras_text;
mod game;
pub(crate) mod geometry;
mod legality;
mod movegen;
mod moves;
mod outcome;
pub(crate) mod perft;
mod point;
mod position;
mod preset;
mod reason;
mod regional;
mod rule_set;
mod rules_text;
mod setup;
mod switch;
mod switches;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use board::Board;
pub use choice::SwitchValues;
pub(crate) use classic::{
    Classic, FEWEST_MEN, FullBoard, MillCapture, Standard, Variant, with_variant,
};
pub use color::Color;
pub(crate) use diagram::{describe, draw_board};
pub(crate) use draw_rules::Repetition;
pub use game::Game;
pub use legality::IllegalMove;
pub use moves::Move;
pub(crate) use outcome::Ending;
pub use outcome::{DrawReason, Outcome, WinReason};
pub use point::Point;
pub(crate) use point::{PointSet, points};
pub use position::Position;
pub(crate) use preset::Preset;
pub(crate) use regional::{Blocked, Cause, Extras, FullBoardEnd, PlacingMill};
pub use rule_set::Rules;
pub use setup::SetupError;
pub(crate) use switch::SanmillValues;
pub use switch::Switch;
pub(crate) use symmetry::Symmetry;
pub use text::NotationError;
pub(crate) use text::{parse_move_words, read_count};
