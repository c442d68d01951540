//! The engine, through the real binary.

mod command_line;
mod fuzz;
mod hard_input;
mod naive;
mod process;
mod rules;
mod searching;
mod server;
mod strength;
mod tables;
mod transcripts;
