//! The value of every move, the review of a game, and positions sampled and labelled.

mod analyst;
mod exact;
mod exact_moves;
mod labelling;
#[cfg(feature = "cli")]
pub(crate) mod puzzles;
mod review;
pub(crate) mod sampling;
mod seen;
mod span;
mod step;
mod summary;

pub use analyst::{Analysis, Analyst};
pub(crate) use exact::ExactValues;
pub(crate) use exact_moves::ExactMoves;
pub(crate) use labelling::{Label, Labeller};
pub(crate) use review::Review;
pub(crate) use seen::SeenPositions;
pub(crate) use span::Span;
pub(crate) use step::{Step, Thrown};
pub(crate) use summary::{PHASES, PlayerSummary, ThrowCount, phase};
