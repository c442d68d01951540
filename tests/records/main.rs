//! `mylly convert`, `analyse` and `play`, run as their users run them.

mod analyse;
mod browser;
mod faults;
mod formats;
mod guards;
mod layouts;
mod play;
mod program;
mod report;
mod resuming;
mod saving;
