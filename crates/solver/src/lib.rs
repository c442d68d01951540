//! Solves the game by retrograde analysis, on the cubes that [`mylly_engine::tables`] describes.
//!
//! The guest's moves are shifts within one cube of bits. The owner's lead to other cubes, whose
//! axes are renamed on the way back. No position is ever ranked or unranked.
//!
//! Nothing here is public API: it may change in any release.

pub mod bits;
pub mod book;
pub mod bulk;
mod census;
mod costs;
mod error;
pub mod geometry;
pub mod guest;
pub mod level;
mod limited;
mod link;
mod mixed;
pub mod owner;
mod placing;
mod plan;
pub mod plane;
mod round;
mod run;
pub mod sliding;
mod state;
pub mod stats;
mod store;
pub mod sweeps;
pub mod timeline;
pub mod train;
pub mod verify;
pub mod writer;

pub use costs::Forecast;
pub use plan::{Plan, solvable_preset};
pub use stats::{Stats, stats};
pub use verify::{Coverage, verify};

pub use crate::stats::list;
