//! The engine, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod command_line;
mod forgiving;
mod fuzz;
mod hard_input;
mod known_values;
mod naive;
mod networks;
mod rules;
mod searching;
mod server;
mod state;
mod strength;
mod tables;
mod traces;
mod transcripts;
