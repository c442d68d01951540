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

/// Whether `word` is meant for a board in any spelling, even a mistyped one. A date, an address and
/// `w/` are not.
pub(crate) fn is_board(word: &str) -> bool {
    let marks = word.matches(|letter| "WBwb.O@*X/".contains(letter)).count();
    match word.contains('/') {
        true => marks >= 6 && 4 * marks >= 3 * word.chars().count(),
        false if word.starts_with(char::is_numeric) => false,
        false => begins_gbgp(word) || word.find(':') == Some(1) && word.matches(':').count() == 3,
    }
}

/// Whether `text` begins as GBGP's `w:wd6,a1:b:2` does.
fn begins_gbgp(text: &str) -> bool {
    let is_side = |letter: &u8| b"wWbB".contains(letter);
    matches!(text.as_bytes(), [side, b':', list, ..] if is_side(side) && is_side(list))
}

/// Whether `word` could follow a board in its position, as a side or a count does.
pub(crate) fn is_field(word: &str) -> bool {
    word.len() <= 1 || word.trim_start_matches('x').parse::<i128>().is_ok()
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
