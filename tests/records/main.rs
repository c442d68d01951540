//! `mylly convert`, `analyse`, `play`, `sample` and `label`, run as their users run them.

#[path = "../common/mod.rs"]
mod common;

mod analyse;
mod curses;
mod doubts;
mod faults;
mod foreign;
mod formats;
mod games;
mod guards;
mod labels;
mod layouts;
mod library;
mod lost_turns;
mod matches;
mod mistakes;
mod outputs;
mod play;
mod position_files;
mod regional;
mod regional_play;
mod report;
mod resuming;
mod samples;
mod saving;
mod sources;
