//! People's games for mylly: records, files of positions, a game in progress, puzzles, reports,
//! and the logic of the board.
//!
//! It touches no file, thread or clock. Its callers hand it readers, writers and the time.
//!
//! Only what the `mylly` crate exports is public API. All else may change in any release.

#![cfg_attr(
    not(test),
    forbid(clippy::disallowed_methods, clippy::disallowed_types)
)]

pub mod app;
pub mod play;
pub mod positions;
pub mod puzzles;
pub mod records;
pub mod report;
pub mod words;
