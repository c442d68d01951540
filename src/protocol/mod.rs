//! Everything that knows the wire.
//!
//! A [`Dialect`] turns lines into [`Command`]s and [`Reply`]s into lines, and the reverse for
//! driving other engines. A [`Session`] runs commands. [`serve`] says when each has its turn.
//! None of them has streams or threads: a [`Link`] reads the lines, runs the [`Job`]s and prints.

mod dialect;
mod help;
mod job;
mod lines;
mod message;
mod move_list;
mod server;
mod session;
mod settings;

pub use job::{Job, JobResult, Task};
pub use lines::{InputLine, LineFault, LineReader};
pub use message::{Command, Dialect, Info, Query, Refusal, Reply};
pub use server::{Heard, Link, News, serve};
pub use session::Session;
