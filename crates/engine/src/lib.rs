//! The engine of mylly: evaluation, search, exact values and analysis.
//!
//! It touches no file, thread or clock. A [`platform::Platform`] hands it those.
//!
//! Only what the `mylly` crate exports is public API. All else may change in any release.

#![cfg_attr(
    not(test),
    forbid(clippy::disallowed_methods, clippy::disallowed_types)
)]

pub mod analysis;
pub mod assets;
mod engine;
pub mod eval;
pub mod oracle;
pub mod platform;
pub mod search;
pub mod tables;

pub use engine::{
    ALL_LINES, ENGINE_OPTIONS, Engine, Event, FIRST_LEVEL_WITH_NETWORK, FULL_STRENGTH, NO_TEXT,
    Options, TRAINED, bench, read_path,
};
