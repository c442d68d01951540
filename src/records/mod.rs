//! People's games: reading them as they are really saved, writing them, and judging their moves.

mod json;
#[cfg(test)]
mod layout_tests;
mod read;
mod record;
#[cfg(feature = "cli")]
mod report;
#[cfg(test)]
mod tests;
mod variant;
mod write;

pub(crate) use read::{Event, Reader};
pub(crate) use record::{GameResult, Record, move_label};
#[cfg(feature = "cli")]
pub(crate) use report::{HtmlReport, explain_outcome, write_json, write_text};
pub(crate) use write::Format;
