//! A Nine Men's Morris engine: exact rules, a strong search, and solved tables.
//!
//! A [`Game`] holds the [`Rules`], the [`Position`] and the [`Move`]s played. An [`Engine`]
//! searches it within [`Limits`], and gives a [`Report`]. A [`Tablebase`] reads exact values.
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

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

mod analysis;
mod arena;
mod cli;
mod client;
mod engine;
mod eval;
mod notation;
mod positions;
mod protocol;
mod records;
mod rules;
mod search;
mod solver;
mod tables;
mod train;
mod util;
mod value;

#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{Engine, Event, OptionError};
pub use rules::{
    Color, DrawReason, Game, IllegalMove, Move, NotationError, Outcome, Point, Position, Rules,
    SetupError, WinReason,
};
pub use search::{Control, Limits, Line, Report};
pub use tables::{TableError, Tablebase};
pub use value::{Score, Value};
