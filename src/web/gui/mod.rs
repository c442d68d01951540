//! The server of `mylly gui`.
//!
//! `server` speaks HTTP and keeps strangers out, and `api` hands each request of the page to the
//! module for its mode. The page itself is in `web/page`.

mod advice;
mod api;
mod engines;
mod library;
mod line;
mod outlet;
mod play;
mod review;
mod server;
mod sheet;
mod studies;
mod training;

pub(crate) use api::{Gui, Setup};
pub(crate) use library::Given;
pub(crate) use server::Server;
