//! People's games: reading them as they are really saved, writing them, and judging their moves.

mod json;
mod read;
mod record;
#[cfg(test)]
mod tests;
mod variant;
mod write;

pub(crate) use read::{Event, Reader, read_typed_move};
pub(crate) use record::{GameResult, Record};
pub(crate) use write::Format;
