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

#![deny(missing_docs)]
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(not(target_family = "wasm"))]
mod api;
// The hidden modules are for the program and the bindings. They are not public API.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
#[expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "it runs other programs"
)]
pub mod client;
#[doc(hidden)]
#[cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "only the client reads replies")
)]
pub mod protocol;

// The program's modules use the library by its name, as any other program would.
#[cfg(feature = "cli")]
extern crate self as mylly;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod arena;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod saving;
#[cfg(feature = "gui")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod server;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod solve_request;
#[cfg(feature = "cli")]
mod web;

/// What the binary and the Python package call.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod program {
    pub use crate::cli::{built_in_suite, main};
    pub use crate::solve_request::SolveRequest;
}

#[cfg(not(target_family = "wasm"))]
pub use api::{Analyst, Engine, Tablebase};
#[cfg(not(target_family = "wasm"))]
pub use client::{Answer, Client, ClientConfig, ClientError, Fault, FaultKind};
pub use mylly_engine::Event;
pub use mylly_engine::analysis::{Analysis, Curse};
pub use mylly_engine::search::{Control, Limits, Line, Report};
pub use mylly_engine::tables::TableError;
pub use mylly_games::records::{
    AnnotatedMove, GameResult, Record, RecordEvent, RecordFormat, RecordReader, Remark,
};
pub use mylly_rules::util::options::OptionError;
pub use mylly_rules::{
    Assessment, Color, DrawReason, Game, IllegalMove, Move, NotationError, Outcome, Point,
    Position, Rules, Score, SetupError, Switch, SwitchValues, Value, WinReason,
};
pub use protocol::{Dialect, Info};
