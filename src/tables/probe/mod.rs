//! From a position to its value, through files that are opened and decoded as they are needed.

mod bulk;
mod cache;
pub(super) mod prober;
pub(super) mod set;
pub(super) mod tablebase;
