//! One game between its seats: what may be played, the engine's moves, hints, undo and resigning.

use super::seats::Seats;
use crate::analysis::{Analysis, Analyst};
use crate::engine::{Engine, Event};
use crate::records::{GameResult, Record};
use crate::rules::{Color, Game, IllegalMove, Move, Outcome, Position};
use crate::search::{Control, Limits};

pub(crate) struct Session {
    record: Record,
    seats: Seats,
}

impl Session {
    /// Begins a game, or goes on with one. The seats are written into its tags.
    pub(crate) fn new(mut record: Record, seats: Seats) -> Self {
        seats.write_tags(&mut record);
        Self { record, seats }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn seats(&self) -> Seats {
        self.seats
    }

    pub(crate) fn position(&self) -> &Position {
        self.record.game.position()
    }

    pub(crate) fn mover(&self) -> Color {
        self.position().side_to_move()
    }

    /// The game to think about, for a move or a hint: under the rules in force, and past any draw
    /// that the players passed.
    pub(crate) fn game(&self) -> Game {
        let mut game = self.judged();
        game.overlook_draw();
        game
    }

    pub(crate) fn is_over(&self) -> bool {
        self.record.result != GameResult::Unfinished
    }

    /// How the rules ended the game, unless the players did.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let outcome = self.judged().outcome();
        outcome.filter(|_| GameResult::from(outcome) == self.record.result)
    }

    /// Whether the mover has yet to name a man to take.
    pub(crate) fn is_taking(&self) -> bool {
        self.position().pending_captures() > 0 && !self.is_over()
    }

    pub(crate) fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.seats.engine == Some(self.mover())
    }

    /// What a person may do next: the steps without their captures, or the men to take.
    pub(crate) fn choices(&self) -> Vec<Move> {
        match self.is_over() {
            true => Vec::new(),
            false => self.record.game.legal_parts(),
        }
    }

    /// Plays a turn, or a part of one, in a game that is not over.
    pub(crate) fn play(&mut self, part: Move) -> Result<(), IllegalMove> {
        self.record.play(part)?;
        self.record.result = self.judged().outcome().into();
        Ok(())
    }

    /// Lets `engine` make one move if it is its turn, and returns the move.
    pub(crate) fn reply(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
        mut warn: impl FnMut(&str),
    ) -> Option<Move> {
        let on_event = |event: Event| {
            if let Event::Fault(fault) = event {
                warn(fault);
            }
        };
        let game = self.is_engines_turn().then(|| self.game())?;
        let report = engine.search_with(&game, limits, &Control::default(), on_event);
        let turn = report.best_move()?;
        self.play(turn).expect("the engine's move is legal");
        Some(turn)
    }

    pub(crate) fn hint(&self, analyst: &mut Analyst, limits: &Limits) -> Analysis {
        analyst.analyse(&self.game(), limits)
    }

    /// The side to move gives up.
    pub(crate) fn resign(&mut self) {
        self.record.result = GameResult::Win(!self.mover());
    }

    /// Goes back to a person's last choice: a resignation, or else a move. `false` if there is none.
    pub(crate) fn undo(&mut self) -> bool {
        let game = &self.record.game;
        let played = &game.positions()[..game.moves().len()];
        let is_persons = |before: &Position| Some(before.side_to_move()) != self.seats.engine;
        let kept = match self.is_over() && self.outcome().is_none() {
            true => Some(played.len()),
            false => played.iter().rposition(is_persons),
        };
        kept.map(|count| self.record.truncate(count)).is_some()
    }

    /// The game under its draw rules, which may end it with the last move.
    ///
    /// A record that went on past a draw is held under rules with no draws, since its moves must
    /// replay. Here the draws that were passed stay passed, and all the counts go on.
    fn judged(&self) -> Game {
        let rules = *self.record.rules();
        if *self.record.game.rules() == rules {
            return self.record.game.clone();
        }
        let mut game =
            Game::from_position(*self.record.game.start(), rules).expect("it began there");
        for &turn in self.record.game.moves() {
            game.overlook_draw();
            game.play_part(turn).expect("it was played there");
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn undo_takes_back_a_resignation_and_then_whole_turns_up_to_the_persons() {
        let seats = Seats {
            engine: Some(Color::White),
            level: 1,
        };
        let mut session = Session::new(Record::new(Game::new(Rules::STANDARD)), seats);
        for part in ["a7", "b6", "d7", "d6", "g7", "xb6"] {
            session.play(part.parse().unwrap()).unwrap();
            assert_eq!(session.is_taking(), part == "g7");
        }
        session.resign();
        assert!(session.choices().is_empty() && session.outcome().is_none());
        for turns in [5, 3, 1] {
            assert!(session.undo() && !session.is_over() && !session.is_engines_turn());
            assert_eq!(session.game().moves().len(), turns);
        }
        assert!(!session.undo());
    }
}
