//! What the reader finds in a file.

#![deny(missing_docs)]

use mylly_rules::util::text::quoted;

use crate::records::Record;

/// A message about a line of a file of records.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {text}")]
pub struct Remark {
    #[doc(hidden)]
    pub line: u64,
    #[doc(hidden)]
    pub text: String,
}

impl Remark {
    pub(crate) fn new(line: u64, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { line, text }
    }

    pub(super) fn skipped(line: u64, text: &str) -> Self {
        let text = quoted(&text.replace('\t', " "));
        Self::new(line, format!("skipped {text}"))
    }

    /// The number of the line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// One line for a person to read. Its wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// What a [`RecordReader`](crate::records::RecordReader) has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RecordEvent {
    /// A game, after its place among the file's good and bad games, from 1.
    Game(u64, Box<Record>),
    /// A game that cannot be read. The games after it still are.
    Fault(Remark),
    /// Something was skipped or assumed. The notes on a game come before it.
    Note(Remark),
}
