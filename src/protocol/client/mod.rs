//! Drives a child engine.
