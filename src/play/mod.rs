//! A game that people play, whatever shows it. Nothing here reads, prints or looks at the time.

pub(crate) mod clock;
mod game_clocks;
mod manual;
mod players;
mod session;
mod state;
pub(crate) mod time_control;

pub(crate) use game_clocks::{ClockView, GameClocks};
pub(crate) use manual::{explain_outcome, explain_rules};
pub(crate) use players::{MAX_LEVEL, Player, Seats, was_saved_by_play};
pub(crate) use session::Session;
pub(crate) use state::State;
