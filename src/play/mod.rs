//! A game that people play, whatever shows it. Nothing here reads or prints.

mod manual;
mod saving;
mod seats;
mod session;

pub(crate) use manual::explain_rules;
pub(crate) use saving::{Autosave, Shelf, as_text, latest_game, save_copy, saved_files};
pub(crate) use seats::{MAX_LEVEL, Seats};
pub(crate) use session::Session;
