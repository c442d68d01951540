//! A Nine Men's Morris engine.

#![allow(dead_code, unused_imports, unused_macros)]

mod arena;
mod cli;
mod cpu;
mod engine;
mod eval;
mod logging;
mod protocol;
mod random;
mod records;
mod rules;
mod search;
mod solver;
mod tables;

#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{Engine, Event, OptionError};
pub use rules::{
    Color, DrawReason, Game, IllegalMove, Move, NotationError, Outcome, Point, Position, Rules,
    SetupError, WinReason,
};
pub use search::{Control, Limits, Line, Report, Score};
pub use tables::{TableError, Tablebase, Value};
