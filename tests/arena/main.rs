//! `mylly match`, `mylly report` and `mylly check`, through the binary and against fake engines.

mod check;
#[cfg(unix)]
mod children;
mod fake;
mod faults;
mod harness;
mod measures;
#[cfg(unix)]
mod pauses;
mod play;
#[cfg(unix)]
mod programs;
mod report;
mod resume;
mod sanmill;
