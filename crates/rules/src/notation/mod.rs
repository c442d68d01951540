//! Positions and moves as text, in each spelling that Mill programs use.

pub mod gbgp;
mod malom;
mod mfen;
pub mod moves;
mod rings;
mod sanmill_extras;
pub mod sanmill_fen;
#[cfg(test)]
mod tests;

use crate::{Extras, Move, NotationError, Position, Rules};

/// Reads a position in our spelling, Sanmill's, GBGP's, MFEN or Malom's. Some of these leave out
/// what `rules` imply.
pub fn read_position(text: &str, rules: &Rules) -> Result<Position, NotationError> {
    let bad = |kind: &str, why| NotationError::new(format!("bad {kind} position: {why}"));
    if mfen::resembles(text.trim_start()) {
        mfen::read(text, rules).map_err(|why| bad("MFEN", why))
    } else if malom::resembles(text) {
        malom::read(text, rules).map_err(|why| bad("Malom", why))
    } else if gbgp::resembles(text) {
        gbgp::read(text, rules)
    } else if sanmill_fen::resembles(text) {
        sanmill_fen::read(text, rules)
    } else {
        text.parse()
    }
}

/// The length of the position that `text` begins with, if it is in MFEN or from Malom. Those have
/// commas in them, and a mark that shows how far they reach.
pub fn marked_length(text: &str) -> Option<usize> {
    mfen::length(text).or_else(|| malom::length(text))
}

/// Whether `word` is meant for a board in any spelling, even a mistyped one. A date, an address and
/// `w/` are not.
pub fn is_board(word: &str) -> bool {
    let marks = word.matches(|letter| "WBwb.O@*X/".contains(letter)).count();
    match word.contains('/') {
        _ if mfen::resembles(word) || malom::is_mark(word) => true,
        true => marks >= 6 && 4 * marks >= 3 * word.chars().count(),
        false if word.starts_with(char::is_numeric) => false,
        false => begins_gbgp(word) || word.find(':') == Some(1) && word.matches(':').count() == 3,
    }
}

/// Whether `text` begins as GBGP's `w:wd6,a1:b:2` does.
pub fn begins_gbgp(text: &str) -> bool {
    let is_side = |letter: &u8| b"wWbB".contains(letter);
    matches!(text.as_bytes(), [side, b':', list, ..] if is_side(side) && is_side(list))
}

/// Whether `word` could follow a board in its position, as a side, a count or `marks=a1` does.
pub fn is_field(word: &str) -> bool {
    word.len() <= 1
        || word.trim_start_matches('x').parse::<i128>().is_ok()
        || Extras::is_field(word)
}

/// Reads each word of a command's list, in our spelling or in old Sanmill's pairs such as `(2,1)`.
/// Only a position can tell which turn a bare removal belongs to: see `Position::take_turn`.
pub fn read_move_list<'a>(
    words: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Move>, NotationError> {
    let read = |word: &str| match moves::paired_move(word) {
        Ok(("", turn)) => Ok(turn),
        _ => word.parse(),
    };
    words.into_iter().map(read).collect()
}
