//! People's games: reading them as they are really saved, writing them, and judging their moves.

mod json;
#[cfg(test)]
mod layout_tests;
mod read;
mod record;
#[cfg(test)]
mod tests;
mod variant;
mod write;

pub(crate) use json::GameJson;
pub(crate) use read::{Event, Reader};
pub(crate) use record::{GameResult, Record, move_label};
pub(crate) use variant::preset_name;
pub(crate) use write::Format;
