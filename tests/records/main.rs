//! `mylly convert`, `analyse` and `play`, run as their users run them.

mod analyse;
mod browser;
mod faults;
mod formats;
mod layouts;
mod play;
mod program;
mod report;
mod saving;
