//! The value of every move, the review of a game, and positions sampled and labelled.

mod analyst;
mod exact_moves;
mod labelling;
mod review;
pub mod sampling;
mod seen;
mod span;
mod step;
mod summary;

pub use analyst::{Analysis, Analyst};
pub use exact_moves::ExactMoves;
pub use labelling::Label;
pub use review::Review;
pub use seen::SeenPositions;
pub use span::Span;
pub use step::{Step, Thrown};
pub use summary::{PHASES, PlayerSummary, ThrowCount, phase};
