//! Positions and moves as text, in each spelling that Mill programs use.

pub(crate) mod gbgp;
pub(crate) mod moves;
pub(crate) mod positions;
pub(crate) mod sanmill_fen;

use crate::rules::{NotationError, Position, Rules};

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
