//! The value of every move, the review of a game, and games sampled from the tables.

mod analyst;
mod review;
pub(crate) mod sampling;

pub use analyst::{Analysis, Analyst};
pub(crate) use review::{Review, Step, Thrown};
