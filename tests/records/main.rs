//! `mylly convert`, `analyse` and `play`, run as their users run them.

mod faults;
mod formats;
mod layouts;
mod program;
