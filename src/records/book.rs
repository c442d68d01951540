//! The moves of a game that were given to its players, and not chosen by them.

/// The comment on each move of a match's opening, here as in the PGN of chess's match runners.
pub(crate) const BOOK_COMMENT: &str = "book";
