//! Solved values on disk.
