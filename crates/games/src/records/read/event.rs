//! What the reader finds in a file.

#![deny(missing_docs)]

use mylly_rules::util::text::quoted;

use crate::records::Record;
use crate::words::Phrase;

/// A message about a line of a file of records.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {text}")]
pub struct Remark {
    #[doc(hidden)]
    pub line: u64,
    #[doc(hidden)]
    pub text: String,
    /// The board says this instead of the text, in its user's language.
    phrase: Option<Phrase>,
}

impl Remark {
    pub(crate) fn new(line: u64, text: impl Into<String>) -> Self {
        let (text, phrase) = (text.into(), None);
        Self { line, text, phrase }
    }

    pub(super) fn saying(mut self, phrase: Phrase) -> Self {
        self.phrase = Some(phrase);
        self
    }

    /// Its phrase is the message `id`, with the text as the detail.
    pub(super) fn detailed(line: u64, id: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        let phrase = Phrase::detailed(id, &text);
        Self::new(line, text).saying(phrase)
    }

    /// Puts its text between `before` and `after`, and its phrase in `frame`, which says the same.
    pub(super) fn within(self, before: &str, after: &str, frame: Phrase) -> Self {
        let text = format!("{before}{}{after}", self.text);
        Self::new(self.line, text).saying(frame.with("text", self.phrase()))
    }

    pub(crate) fn phrase(&self) -> Phrase {
        (self.phrase.clone()).unwrap_or_else(|| Phrase::plain(&self.text))
    }

    pub(super) fn skipped(line: u64, text: &str) -> Self {
        let text = quoted(&text.replace('\t', " "));
        Self::new(line, format!("skipped {text}"))
            .saying(Phrase::new("note-skipped").with("text", text))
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
