//! People's games: reading them as they are really saved, and writing them.

mod book;
mod json;
#[cfg(test)]
mod layout_tests;
mod read;
mod record;
mod sanmill_report;
mod stated_rules;
mod tags;
#[cfg(test)]
mod tests;
mod variant;
mod write;

pub(crate) use book::BOOK_COMMENT;
pub(crate) use json::GameJson;
pub(crate) use read::{Below, line_below, lines_of};
pub use read::{RecordEvent, RecordReader, Remark};
pub(crate) use record::move_label;
pub use record::{AnnotatedMove, GameResult, Record};
pub(crate) use stated_rules::stated_rules;
pub use write::RecordFormat;
