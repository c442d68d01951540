//! What is known of a position with no search, and how a search's lines fill in the rest.

use crate::search::Line;
use mylly_rules::Move;
use mylly_rules::value::{Assessment, Value};

pub struct ExactMoves {
    pub value: Option<Value>,
    /// Every legal move is here, with its value if that is known.
    pub moves: Vec<(Move, Option<Assessment>)>,
}

impl ExactMoves {
    pub fn is_solved(&self) -> bool {
        self.moves.iter().all(|(_, known)| known.is_some())
    }

    pub fn of(&self, turn: Move) -> Option<Assessment> {
        self.moves.iter().find(|it| it.0.same_turn(turn))?.1
    }

    /// Gives every legal move with its exact value, or else with that of its line.
    pub fn with_lines(&self, lines: &[Line]) -> impl Iterator<Item = (Move, Option<Assessment>)> {
        self.moves.iter().map(move |&(turn, known)| {
            let line = lines.iter().find(|line| line.moves[0].same_turn(turn));
            (turn, known.or(line.map(|line| line.assessment)))
        })
    }

    /// Gives the position's own assessment, from that of its best move.
    pub fn of_position(&self, best: Assessment) -> Assessment {
        match self.value {
            _ if self.is_solved() => best,
            Some(value) if best.value().is_none_or(|it| it.wdl() == value.wdl()) => {
                Assessment::Exact(value)
            }
            _ => doubted(best),
        }
    }
}

/// Assesses a position by its best move, where moves of unknown value might do better.
pub(super) fn doubted(best: Assessment) -> Assessment {
    match best {
        Assessment::Exact(Value::Draw) => Assessment::Estimate(0),
        Assessment::Exact(value) => Assessment::Proved(value),
        other => other,
    }
}
