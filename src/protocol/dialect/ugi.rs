//! UGI, as the arena Cute Games speaks it.

use nom::Parser;

use super::native;
use super::syntax::Syntax;
use super::words::keyword;
use crate::protocol::Query;

pub(super) const SYNTAX: Syntax = Syntax {
    name: "ugi",
    greeting: "ugi",
    greeted: "ugiok",
    new_game: "uginewgame",
    clocks: ["p1time", "p2time", "p1inc", "p2inc"],
    // The arena skips a `bestmove` line of more than two words, and then waits for ever.
    names_ponder_move: false,
    ..native::SYNTAX
};

/// In the order of the enum.
pub(super) const QUERIES: [(&str, Query); 3] = [
    ("p1turn", Query::WhiteToMove),
    ("gameover", Query::GameOver),
    ("result", Query::Result),
];

/// The arena puts `fen` before any line of its openings file, even `startpos moves d6`.
pub(super) fn skip_doubled_setup(input: &str) -> &str {
    match keyword("fen").parse(input) {
        Ok((rest, _)) if keyword("startpos").or(keyword("fen")).parse(rest).is_ok() => rest,
        _ => input,
    }
}
