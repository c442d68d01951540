//! `mylly match`, `mylly report` and `mylly check`, through the binary and against fake engines.

#[path = "../common/mod.rs"]
mod common;

mod adjudication;
mod check;
mod children;
mod client;
mod defaults;
mod fake;
mod faults;
mod measures;
#[cfg(unix)]
mod pauses;
mod pgn;
mod planted;
mod play;
#[cfg(unix)]
mod programs;
mod report;
mod resume;
mod sanmill;
mod schedule;
mod setup;
