//! Plumbing that knows nothing of Mill.

pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod text;
