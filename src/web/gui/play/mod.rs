//! The one game that is being played, which every tab shows.

mod clock;
mod players;
mod playing;
mod table;

pub(super) use playing::{Action, Playing, Terms};
pub(super) use table::Table;
