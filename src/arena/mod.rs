//! Play between engines.
