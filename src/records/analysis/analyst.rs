//! Values every move of a position, by the tables where they reach and by the search elsewhere.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::worth::Worth;
use crate::engine::{Engine, Event, OptionError};
use crate::rules::{Game, Move, Position};
use crate::search::{Control, Limits, Line};
use crate::tables::Value;

/// More than any position has moves.
const ALL_LINES: &str = "500";

/// A position with what is known about it.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(crate) position: Position,
    pub(crate) worth: Worth,
    /// Every legal move, the best first.
    pub(crate) options: Vec<(Move, Worth)>,
    /// The best move and its sequel. Empty when the game is over.
    pub(crate) line: Vec<Move>,
}

/// The move that was played in a position, and the study of where it led.
pub(super) type Sequel<'a> = (Move, &'a Study);

pub(crate) struct Analyst {
    engine: Engine,
    limits: Limits,
    faults: Vec<String>,
    told_faults: BTreeSet<String>,
}

impl Analyst {
    /// `limits` hold for each position. `options` are the engine's.
    pub(crate) fn new(limits: Limits, options: &[(&str, String)]) -> Result<Self, OptionError> {
        let mut engine = Engine::with_default_tables();
        // The values must not be bent toward traps.
        engine.set_option("Contempt", "0")?;
        for (name, value) in options {
            engine.set_option(name, value)?;
        }
        Ok(Self {
            engine,
            limits,
            faults: Vec::new(),
            told_faults: BTreeSet::new(),
        })
    }

    /// What has gone wrong since the last call, such as a damaged table. Each is told once.
    pub(crate) fn take_faults(&mut self) -> Vec<String> {
        let mut faults = std::mem::take(&mut self.faults);
        faults.retain(|fault| self.told_faults.insert(fault.clone()));
        faults
    }

    /// Makes the next game's values independent of the games before it.
    pub(super) fn forget(&mut self) {
        self.engine.forget();
    }

    pub(crate) fn study(&mut self, game: &Game) -> Study {
        self.study_with_hindsight(game, None)
    }

    pub(super) fn study_with_hindsight(&mut self, game: &Game, sequel: Option<Sequel>) -> Study {
        let position = *game.position();
        if let Some(value) = Engine::final_value(game) {
            return Study {
                position,
                worth: Worth::Exact(value),
                options: Vec::new(),
                line: Vec::new(),
            };
        }
        let known = self.look_up(game);
        let is_solved = known.iter().all(|(_, worth)| worth.is_some());
        let mut lines = match is_solved {
            true => Vec::new(),
            false => self.search(game, Vec::new(), ALL_LINES),
        };
        let estimate = |turn: Move| {
            let line = lines.iter().find(|line| line.moves()[0] == turn);
            line.map_or(Worth::Estimate(0), |line| Worth::of_score(line.score()))
        };
        let valued =
            |(turn, worth): (Move, Option<Worth>)| (turn, worth.unwrap_or_else(|| estimate(turn)));
        let mut options: Vec<_> = known.into_iter().map(valued).collect();
        if let Some((played, next)) = sequel {
            use_hindsight(&mut options, played, next);
        }
        options.sort_by_key(|(_, worth)| Reverse(worth.rank()));

        let best = options[0].1;
        let ties = options
            .iter()
            .take_while(|(_, it)| it.rank() == best.rank());
        let mut ties: Vec<Move> = ties.map(|&(turn, _)| turn).collect();
        // Where the distance is known, no other move has anything over an equal one that was played.
        let was_played = |turn: &Move| sequel.is_some_and(|(played, _)| played.same_turn(*turn));
        if best.plies().is_some() && ties.iter().any(was_played) {
            ties.retain(was_played);
        }
        if is_solved {
            lines = self.search(game, ties.clone(), "1");
        }
        let searched = lines.into_iter().find(|it| ties.contains(&it.moves()[0]));
        let mut line = searched.map_or(vec![ties[0]], |line| line.moves);
        if let Some((_, next)) = sequel.filter(|_| !is_solved && was_played(&line[0])) {
            line.truncate(1);
            line.extend(&next.line);
        }
        let chosen = ties.iter().position(|&turn| turn == line[0]);
        options[..=chosen.unwrap_or(0)].rotate_right(1);
        Study {
            position,
            worth: if is_solved { best } else { best.doubted() },
            options,
            line,
        }
    }

    /// Each legal move, with its exact worth if that is known.
    fn look_up(&mut self, game: &Game) -> Vec<(Move, Option<Worth>)> {
        let probed = self.engine.probe(game).map(|values| values.moves);
        let probed = probed.unwrap_or_else(|fault| {
            self.faults.push(fault.to_string());
            Vec::new()
        });
        let exact = |turn: Move| {
            // The tables know nothing of repetition and the quiet limit.
            let mut after = game.clone();
            let ending = after.play(turn).ok().and(Engine::final_value(&after));
            let listed = probed.iter().find(|(listed, _)| *listed == turn);
            let value = ending
                .map(Value::before_move)
                .or(listed.and_then(|it| it.1));
            (turn, value.map(Worth::Exact))
        };
        game.legal_moves().into_iter().map(exact).collect()
    }

    fn search(&mut self, game: &Game, search_moves: Vec<Move>, line_count: &str) -> Vec<Line> {
        let set = self.engine.set_option("MultiPV", line_count);
        set.expect("the count is within the option's range");
        let limits = Limits {
            search_moves,
            ..self.limits.clone()
        };
        let note_fault = |event: Event| {
            if let Event::Fault(fault) = event {
                self.faults.push(fault.to_owned());
            }
        };
        let control = Control::default();
        self.engine
            .search_with(game, &limits, &control, note_fault)
            .lines
    }
}

/// The study of the next position has looked deeper than this one into the move that was played.
fn use_hindsight(options: &mut [(Move, Worth)], played: Move, next: &Study) {
    let deeper = next.worth.before_move();
    if let Some((_, worth)) = options.iter_mut().find(|(turn, _)| turn.same_turn(played)) {
        // Two exact values differ only where a draw by rule has come within reach.
        if !worth.is_exact() || deeper.is_exact() && deeper.verdict() != worth.verdict() {
            *worth = deeper;
        }
    }
}
