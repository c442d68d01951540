//! The server of `mylly gui`, which drives the board's [`App`](mylly_games::app::App).
//!
//! `http` turns requests into messages for the `driver`, and `access` keeps strangers out. The
//! driver carries out what the app asks, with `engines` for searches, `solving` for tables
//! and `storage` for files.

mod access;
mod driver;
mod engines;
mod http;
mod replies;
mod solving;
mod storage;

pub(crate) use driver::{Driver, Message};
pub(crate) use engines::Engines;
pub(crate) use http::Server;
