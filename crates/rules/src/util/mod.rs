//! Plumbing that knows nothing of Mill.

pub mod bits;
pub mod cpu;
pub mod options;
pub mod pauses;
pub mod random;
pub mod text;
