//! `mylly match`, `mylly report` and `mylly check`, through the binary and against fake engines.

mod check;
#[cfg(unix)]
mod children;
mod fake;
mod faults;
mod harness;
mod play;
mod report;
mod resume;
