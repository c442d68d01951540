//! Solves the game by retrograde analysis, on the cubes that [`mylly_engine::tables`] describes.
//!
//! The guest's moves are shifts within one cube of bits. The owner's lead to other cubes, whose
//! axes are renamed on the way back. No position is ever ranked or unranked.
//!
//! Nothing here is public API: it may change in any release.

pub mod bits;
pub mod book;
pub mod bulk;
pub mod captured;
mod census;
pub mod changes;
pub mod chronicle;
mod costs;
mod error;
mod exits;
pub mod geometry;
mod goal;
pub mod guest;
mod join;
mod kernel;
pub mod level;
mod limited;
mod link;
pub mod longest;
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
mod stencil;
mod store;
pub mod sweeps;
pub mod symbols;
pub mod timeline;
pub mod train;
pub mod verify;
pub mod writer;

pub use costs::Forecast;
pub use goal::Goal;
pub use plan::Plan;
pub use stats::{Stats, stats};
pub use verify::{Coverage, verify};

pub use crate::stats::list;
