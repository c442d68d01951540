//! The four dialects. A dialect only parses and prints, in both directions.
//!
//! They share one grammar (`commands`, `replies`), and each fills in a `Syntax` with what it
//! says differently.

mod commands;
mod gbgp;
mod limits;
mod native;
mod replies;
mod sanmill;
mod sanmill_options;
mod syntax;
#[cfg(test)]
mod tests;
mod traits;
mod ugi;
mod words;

pub(super) use syntax::Setting;
