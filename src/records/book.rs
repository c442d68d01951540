//! The moves of a game that were given to its players, and not chosen by them.

use super::record::{AnnotatedMove, Record};

/// The comment on each move of a match's opening, here as in the PGN of chess's match runners.
pub(crate) const BOOK_COMMENT: &str = "book";

impl Record {
    /// How many moves at the start of the game are marked as its opening.
    pub(crate) fn book_plies(&self) -> usize {
        let is_given = |turn: &&AnnotatedMove| turn.comment.eq_ignore_ascii_case(BOOK_COMMENT);
        self.turns.iter().take_while(is_given).count()
    }
}
