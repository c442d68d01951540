//! One game between two players, with or without clocks. The terminal and the board both play it.

use std::time::Duration;

use mylly_rules::{Color, Game, IllegalMove, Move, Outcome, Position};

use super::players::write_tags;
use super::{GameClocks, Player, Seats};
use crate::records::{GameResult, Record};
use crate::words::{Phrase, outcome_phrase};

const ON_TIME: (&str, &str) = ("Termination", "time forfeit");

pub struct Session {
    record: Record,
    players: [Player; 2],
    /// Without clocks, any tags for them stay as they are.
    pub clocks: Option<GameClocks>,
}

impl Session {
    /// Begins a game, or goes on with one. `level` is remembered for when mylly next plays in it.
    pub fn new(mut record: Record, players: [Player; 2], level: u8, date: &str) -> Self {
        record.tags.entry("Date".into()).or_insert(date.into());
        write_tags(&players, level, &mut record);
        Self {
            record,
            players,
            clocks: None,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Gives the record with the times on the clocks.
    pub(crate) fn saved_record(&self) -> Record {
        let mut record = self.record.clone();
        self.clocks.iter().for_each(|it| it.write_tags(&mut record));
        record
    }

    pub fn players(&self) -> &[Player; 2] {
        &self.players
    }

    pub(crate) fn set_players(&mut self, players: [Player; 2]) {
        for side in Color::BOTH {
            if self.players[side.index()] != players[side.index()] {
                self.record.tags.remove(&side.to_string());
            }
        }
        write_tags(&players, self.seats().level, &mut self.record);
        self.players = players;
    }

    pub fn seats(&self) -> Seats {
        Seats::of(&self.record)
    }

    pub fn position(&self) -> &Position {
        self.record.game.position()
    }

    pub fn mover(&self) -> Color {
        self.position().side_to_move()
    }

    /// Gives the game to search, for a move or a hint. It is under the rules in force, and past any
    /// draw that the players passed.
    pub fn game(&self) -> Game {
        let mut game = self.judged();
        game.overlook_draw();
        game
    }

    pub fn is_over(&self) -> bool {
        self.record.result != GameResult::Unfinished
    }

    /// Says how the rules ended the game, unless the players did.
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = self.judged().outcome();
        outcome.filter(|_| GameResult::from(outcome) == self.record.result)
    }

    pub fn is_lost_on_time(&self) -> bool {
        self.record.tag(ON_TIME.0) == Some(ON_TIME.1)
    }

    /// Says how the game ended, in a sentence with no full stop.
    pub fn ending(&self) -> Option<Phrase> {
        let won = |id, side: Color| Phrase::new(id).with("winner", side).with("loser", !side);
        Some(match (self.outcome(), self.record.result) {
            (Some(outcome), _) => outcome_phrase(outcome, self.record.rules()),
            (_, GameResult::Win(side)) if self.is_lost_on_time() => won("won-on-time", side),
            (_, GameResult::Win(side)) => won("won-resigned", side),
            (_, GameResult::Draw) => Phrase::new("drawn-agreed"),
            (_, GameResult::Unfinished) => return None,
        })
    }

    /// Says whether the mover has yet to name a man to take.
    pub fn is_taking(&self) -> bool {
        self.position().pending_captures() > 0 && !self.is_over()
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.players[self.mover().index()] != Player::Person
    }

    /// Lists what a person may do next: the steps without their captures, or the men to take.
    pub fn choices(&self) -> Vec<Move> {
        match self.is_over() {
            true => Vec::new(),
            false => self.record.game.legal_parts(),
        }
    }

    /// Plays a turn, or a part of one, in a game that is not over.
    pub fn play(&mut self, part: Move) -> Result<(), IllegalMove> {
        self.record.play(part)?;
        self.record.result = self.judged().outcome().into();
        if !self.record.game.is_turn_open() {
            let index = self.record.turns.len() - 1;
            self.clocks.iter_mut().for_each(|it| it.end_turn(index));
        }
        Ok(())
    }

    /// Runs the mover's clock from `start`, or stops it. The first move is free, so that a new game
    /// waits for its players.
    pub(crate) fn start_clock(&mut self, start: Option<Duration>) {
        let start = start.filter(|_| !self.record.turns.is_empty());
        let running = start.map(|start| (self.mover(), start));
        if let Some(clocks) = &mut self.clocks {
            clocks.running = running;
        }
    }

    /// Charges the mover for the time up to `now`. If that ends the game, it returns `true`.
    pub(crate) fn advance_clock(&mut self, now: Duration) -> bool {
        let has_fallen = self.clocks.as_mut().is_some_and(|it| it.advance(now));
        if has_fallen {
            self.record.result = GameResult::Win(!self.mover());
            self.record.tags.insert(ON_TIME.0.into(), ON_TIME.1.into());
        }
        has_fallen
    }

    /// A person gives up, and of two it is the one to move. Returns `false` if no person plays.
    pub fn resign(&mut self) -> bool {
        let mut sides = [self.mover(), !self.mover()].into_iter();
        let loser = sides.find(|side| self.players[side.index()] == Player::Person);
        (loser.map(|side| self.record.result = GameResult::Win(!side))).is_some()
    }

    /// Returns `false` unless two people play.
    pub(crate) fn agree_draw(&mut self) -> bool {
        let are_people = self.players.iter().all(|it| *it == Player::Person);
        (are_people.then(|| self.record.result = GameResult::Draw)).is_some()
    }

    /// Takes back an end that the rules did not bring, or else goes back to a person's last move.
    /// Returns `false` if there is nothing to take back.
    pub fn undo(&mut self) -> bool {
        let (game, engine) = (&self.record.game, self.seats().engine);
        let played = &game.positions()[..game.moves().len()];
        let is_persons = |before: &Position| Some(before.side_to_move()) != engine;
        let kept = match self.is_over() && self.outcome().is_none() {
            true => Some(played.len()),
            false => played.iter().rposition(is_persons),
        };
        let Some(count) = kept else { return false };
        if let Some(clocks) = &mut self.clocks {
            clocks.refill_if_empty();
            let whole = played.len() - usize::from(game.is_turn_open());
            for (index, before) in played.iter().enumerate().take(whole).skip(count) {
                clocks.take_back(index, before.side_to_move());
            }
        }
        self.record.truncate(count);
        self.record.tags.remove(ON_TIME.0);
        true
    }

    /// Gives the game under its draw rules, which may end it with the last move.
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
    use mylly_rules::Rules;

    use super::*;

    #[test]
    fn undo_takes_back_a_resignation_and_then_whole_turns_up_to_the_persons() {
        let record = Record::new(Game::new(Rules::STANDARD));
        let players = [Player::Level(1), Player::Person];
        let mut session = Session::new(record, players, 1, "2026.01.01");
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
