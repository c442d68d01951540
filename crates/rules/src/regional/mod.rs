//! The regional rules, which `docs/rules.md` describes.
//!
//! They are played one token at a time, where a token is a step or the removal of one man. Under
//! classic switches they give the same game as `Board`, only slower, and the tests compare the two.

mod captures;
mod extras;
mod flow;
mod lines;
mod steps;
mod switches;
#[cfg(test)]
mod tests;
mod turns;

pub use extras::{Cause, Extras};
pub use switches::{Blocked, FullBoardEnd, PlacingMill};
pub(crate) use switches::{Capture, Regional};
