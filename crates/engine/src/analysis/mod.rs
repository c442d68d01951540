//! The value of every move, the review of a game, and positions sampled and labelled.

mod analyst;
mod curse;
mod labelling;
mod review;
pub mod sampling;
mod seen;
mod step;
mod summary;

pub use analyst::{Analysis, Analyst, ExactMoves};
pub use curse::{Curse, CursedMoves};
pub use labelling::Label;
pub use review::{Review, Span};
pub use seen::SeenPositions;
pub use step::{Step, Thrown};
pub use summary::{PHASES, PlayerSummary, ThrowCount, phase};
