//! From a position to its value, through files that are opened and decoded as they are needed.

mod cache;
pub(super) mod distance;
pub(crate) mod prober;
pub(crate) mod set;
pub(super) mod tables;
