//! Plumbing that knows nothing of Mill.

pub(crate) mod bits;
pub(crate) mod cpu;
pub(crate) mod files;
#[cfg(feature = "cli")]
pub(crate) mod logging;
pub(crate) mod memory;
pub(crate) mod options;
pub(crate) mod outputs;
pub(crate) mod pauses;
pub(crate) mod random;
pub(crate) mod text;
