//! The value of every move, the review of a game, and positions sampled and labelled.

mod analyst;
mod labelling;
mod review;
pub mod sampling;
mod seen;
mod step;
mod summary;

pub use analyst::ExactMoves;
pub use analyst::{Analysis, Analyst};
pub use labelling::Label;
pub use review::Review;
pub use review::Span;
pub use seen::SeenPositions;
pub use step::{Step, Thrown};
pub use summary::{PHASES, PlayerSummary, ThrowCount, phase};
