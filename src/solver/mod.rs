//! Solves the game by retrograde analysis, on the cubes that [`crate::tables`] describes.
//!
//! The guest's moves are shifts within one cube of bits. The owner's lead to other cubes, whose
//! axes are renamed on the way back. No position is ever ranked or unranked.

mod bits;
mod captures;
mod census;
mod costs;
mod error;
mod geometry;
mod guest;
mod level;
mod link;
mod listing;
mod mixed;
mod owner;
mod placing;
mod plan;
mod plane;
mod round;
mod run;
mod sliding;
mod state;
mod stats;
mod store;
mod sweeps;
#[cfg(test)]
mod tests;
mod timeline;
mod verify;

pub(crate) use costs::Forecast;
pub(crate) use listing::list;
pub(crate) use plan::{Plan, solvable_preset};
pub(crate) use stats::{Stats, stats};
pub(crate) use verify::{Coverage, verify};
