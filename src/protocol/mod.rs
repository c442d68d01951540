//! Everything that knows the wire.
//!
//! A [`Dialect`] turns lines into [`Command`]s and [`Reply`]s into lines, and the reverse for
//! driving other engines. The session runs commands, and the server joins it to a pair of streams.

mod dialect;
mod help;
mod job;
mod lines;
mod message;
mod server;
mod session;
mod settings;

pub(crate) use dialect::Dialect;
pub(crate) use lines::LineReader;
pub(crate) use message::{Command, Info, Query, Reply};
pub(crate) use server::serve;
