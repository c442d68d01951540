//! The value of every move, the review of a game, and games sampled from the tables.

mod analyst;
#[cfg(feature = "cli")]
pub(crate) mod puzzles;
mod review;
pub(crate) mod sampling;

pub(crate) use analyst::doubted;
pub use analyst::{Analysis, Analyst};
pub(crate) use review::{Review, Step, Thrown};
