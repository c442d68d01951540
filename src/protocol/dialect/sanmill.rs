//! Sanmill's UCI, in which a capture is a move of its own.

use mylly_rules::notation::sanmill_fen;
use mylly_rules::{Repetition, Rules};

use super::syntax::Syntax;
use super::{native, sanmill_options};

pub(super) const SYNTAX: Syntax = Syntax {
    name: "sanmill",
    names_ponder_move: false,
    splits_turns: true,
    leaves_limit_to_engine: true,
    fine_points: {
        let mut rules = Rules::STANDARD;
        rules.classic.fly_while_placing = false;
        rules.draws.repetition = Repetition::AfterQuietMoves;
        rules.draws.endgame_quiet_limit = 100;
        rules.draws.quiet_limit_first = true;
        rules
    },
    write_position: |position, _| Ok(sanmill_fen::write(position)),
    show_position: sanmill_fen::write,
    escape,
    own_options: sanmill_options::advertised,
    read_option: sanmill_options::read,
    write_rules: sanmill_options::for_rules,
    ..native::SYNTAX
};

/// The harness acts on these words wherever they stand in a line.
fn escape(text: &str) -> String {
    text.replace("bestmove", "best-move")
        .replace("uciok", "uci-ok")
        .replace("readyok", "ready-ok")
}
