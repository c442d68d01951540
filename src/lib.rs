//! A Nine Men's Morris engine: exact rules, a strong search, and solved tables.
//!
//! A [`Game`] holds the [`Rules`], the [`Position`] and the [`Move`]s played. An [`Engine`]
//! searches it within [`Limits`], and gives a [`Report`]. A [`Tablebase`] reads exact values,
//! and an [`Analyst`] gives the value of every move. A [`Record`] is a game as people save it.
//!
//! ```
//! use mylly::{Engine, Game, Limits, Rules, Score};
//!
//! let position = "WW./.../.../.....W/.../.../BBB w 0 0".parse()?;
//! let mut game = Game::from_position(position, Rules::default())?;
//! let report = Engine::new().search(&game, &Limits::default().depth(4));
//! assert_eq!(report.lines()[0].score(), Score::WinIn(1));
//!
//! game.play(report.lines()[0].moves()[0])?;
//! assert_eq!(game.outcome().map(|end| end.to_string()).as_deref(), Some("white two-men"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The shared modules have parts that only the program calls, such as the writing of tables. What
// nothing calls is still found, by the default build.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

mod analysis;
#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
mod client;
mod engine;
mod eval;
mod notation;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod positions;
mod protocol;
mod records;
#[cfg(feature = "cli")]
mod report;
mod rules;
#[cfg(feature = "cli")]
mod saving;
mod search;
#[cfg(feature = "gui")]
mod server;
#[cfg(feature = "cli")]
mod solver;
mod tables;
#[cfg(feature = "cli")]
mod train;
mod util;
mod value;
#[cfg(feature = "cli")]
mod web;

pub use analysis::{Analysis, Analyst};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use client::{Answer, Client, ClientConfig, ClientError, Fault, FaultKind};
pub use engine::{Engine, Event};
pub use protocol::{Dialect, Info};
pub use records::{
    AnnotatedMove, GameResult, Record, RecordEvent, RecordFormat, RecordReader, Remark,
};
pub use rules::{
    Color, DrawReason, Game, IllegalMove, Move, NotationError, Outcome, Point, Position, Rules,
    SetupError, Switch, SwitchValues, WinReason,
};
pub use search::{Control, Limits, Line, Report};
pub use tables::{TableError, Tablebase};
pub use util::options::OptionError;
pub use value::{Assessment, Score, Value};
