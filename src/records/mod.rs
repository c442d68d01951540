//! People's games: reading them as they are really saved, and writing them.

mod book;
mod json;
#[cfg(test)]
mod layout_tests;
mod read;
mod record;
mod sanmill_report;
mod tags;
#[cfg(test)]
mod tests;
mod variant;
mod write;

pub(crate) use book::BOOK_COMMENT;
pub(crate) use json::GameJson;
pub use read::{RecordEvent, RecordReader, Remark};
pub(crate) use record::move_label;
pub use record::{AnnotatedMove, GameResult, Record};
pub use write::RecordFormat;
