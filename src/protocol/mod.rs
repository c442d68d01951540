//! Everything that knows the wire.
//!
//! A [`Dialect`] turns lines into [`Command`]s and [`Reply`]s into lines, and the reverse for
//! driving other engines. The session runs commands, and the server joins it to a pair of streams.

mod dialect;
#[cfg(feature = "cli")]
mod help;
#[cfg(feature = "cli")]
mod job;
mod lines;
mod message;
mod move_list;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod session;
#[cfg(feature = "cli")]
mod settings;

pub(crate) use lines::LineReader;
pub(crate) use message::{Command, Query, Reply};
pub use message::{Dialect, Info};
#[cfg(feature = "cli")]
pub(crate) use server::serve;
