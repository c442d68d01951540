//! One opening.

use mylly_rules::{Game, Move, Position, Rules};

/// A game that is not over, packed small since a book may hold a million.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::arena) struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            start: *game.start(),
            moves: game.moves().into(),
        }
    }

    pub(in crate::arena) fn game(&self, rules: Rules) -> Game {
        let mut game = Game::from_position(self.start, rules).expect("it was taken from a game");
        for &turn in &self.moves {
            game.play(turn).expect("it was taken from a game");
        }
        game
    }

    /// Writes it as a line of an openings file.
    pub(in crate::arena) fn text(&self, rules: &Rules) -> String {
        let moves = itertools::join(&self.moves, " ");
        match (self.start == Position::start(rules), moves.is_empty()) {
            (true, true) => "startpos".to_owned(),
            (true, false) => moves,
            (false, true) => self.start.to_string(),
            (false, false) => format!("{} moves {moves}", self.start),
        }
    }
}
