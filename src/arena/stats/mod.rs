//! Elo and the SPRT, as pure functions of counts.
//!
//! The two games of an opening are not independent, so the unit of sampling is the pair.

mod elo;
mod likelihood;
mod pairs;
mod sprt;

pub(crate) use elo::Estimate;
pub(crate) use pairs::Pentanomial;
pub(crate) use sprt::{EloModel, Sprt, Verdict};
