//! The harness round the binary, which keeps it away from the user's tables, games and logs.
#![allow(dead_code, unused_imports, reason = "each test crate uses a part")]

mod browser;
pub mod engine;
mod program;
mod ran;
mod scratch;

pub use browser::{Browser, DESKTOP, PHONE};
pub use program::{
    MYLLY, TABLES, command, command_in, fixture, mylly, run, run_in, shell, wait_until,
};
pub use ran::{PATIENCE, Ran, assert_has};
pub use scratch::{Scratch, copy_of};
