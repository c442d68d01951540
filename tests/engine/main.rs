//! The engine, through the real binary.

mod command_line;
mod forgiving;
mod fuzz;
mod hard_input;
mod known_values;
mod naive;
mod process;
mod rules;
mod searching;
mod server;
mod strength;
mod tables;
mod transcripts;
