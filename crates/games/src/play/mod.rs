//! A game that people play, whatever shows it. Nothing here reads, prints or looks at the time.

pub mod clock;
mod manual;
mod players;
mod session;
mod state;
pub mod time_control;

pub(crate) use clock::{ClockView, GameClocks};
pub use manual::explain_rules;
pub use players::{MAX_LEVEL, Player, Seats, was_saved_by_play};
pub use session::Session;
pub use state::State;
