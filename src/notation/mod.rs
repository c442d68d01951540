//! Positions and moves as text, in each spelling that Mill programs use.

pub(crate) mod gbgp;
pub(crate) mod moves;
pub(crate) mod positions;
pub(crate) mod sanmill_fen;

use std::borrow::Cow;

use crate::rules::{Move, NotationError, Position, Rules, parse_move_words};

/// Reads a position in our spelling, Sanmill's or GBGP's. The last leaves out what `rules` imply.
pub(crate) fn read_position(text: &str, rules: &Rules) -> Result<Position, NotationError> {
    if gbgp::resembles(text) {
        gbgp::read(text, rules)
    } else if sanmill_fen::resembles(text) {
        sanmill_fen::read(text, rules)
    } else {
        text.parse()
    }
}

/// Reads the moves of a command, in our spelling or in old Sanmill's pairs such as `(2,1)`.
pub(crate) fn read_move_list<'a>(
    words: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Move>, NotationError> {
    let respell = |word| match moves::paired_move(word) {
        Ok(("", turn)) => Cow::Owned(turn.to_string()),
        _ => Cow::Borrowed(word),
    };
    let words: Vec<_> = words.into_iter().map(respell).collect();
    parse_move_words(words.iter().map(AsRef::as_ref))
}
