//! Values every move of a position, by the tables where they reach and by the search elsewhere.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::engine::{Engine, Event};
use crate::rules::{Game, Move, Position};
use crate::search::{Control, Limits, Line};
use crate::util::options::OptionError;
use crate::value::{Assessment, Value};

/// More than any position has moves.
const ALL_LINES: &str = "500";
/// A second look gets this many times the work of the first, for each of two moves.
const SECOND_LOOK: u32 = 8;
/// A line that goes on with the moves of the game is cut here.
const LONGEST_LINE: usize = 100;

/// A position with what is known about it.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(crate) position: Position,
    pub(crate) worth: Assessment,
    /// Every legal move, the best first.
    pub(crate) options: Vec<(Move, Assessment)>,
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
        self.study_with_hindsight(&mut game.clone(), None)
    }

    /// `game` is left as it was.
    pub(super) fn study_with_hindsight(
        &mut self,
        game: &mut Game,
        sequel: Option<Sequel>,
    ) -> Study {
        let position = *game.position();
        if let Some(value) = Engine::final_value(game) {
            return Study {
                position,
                worth: Assessment::Exact(value),
                options: Vec::new(),
                line: Vec::new(),
            };
        }
        let (value, known) = self.look_up(game);
        let is_solved = known.iter().all(|(_, worth)| worth.is_some());
        let mut lines = match is_solved {
            true => Vec::new(),
            false => self.search(game, Vec::new(), ALL_LINES, 1),
        };
        let estimate = |turn: Move| {
            let line = lines.iter().find(|line| line.moves()[0] == turn);
            line.map_or(Assessment::Estimate(0), |line| line.assessment)
        };
        let valued = |(turn, worth): (Move, Option<Assessment>)| {
            (turn, worth.unwrap_or_else(|| estimate(turn)))
        };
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
            lines = self.search(game, ties.clone(), "1", 1);
        }
        let searched = lines.into_iter().find(|it| ties.contains(&it.moves()[0]));
        let mut line = searched.map_or(vec![ties[0]], |line| line.moves);
        if let Some((_, next)) = sequel.filter(|_| !is_solved && was_played(&line[0])) {
            line.truncate(1);
            line.extend(next.line.iter().take(LONGEST_LINE - 1));
        }
        let chosen = ties.iter().position(|&turn| turn == line[0]);
        options[..=chosen.unwrap_or(0)].rotate_right(1);
        let worth = match (best, value) {
            _ if is_solved => best,
            (_, Some(value)) if best.value().is_none_or(|it| it.wdl() == value.wdl()) => {
                Assessment::Exact(value)
            }
            _ => doubted(best),
        };
        Study {
            position,
            worth,
            options,
            line,
        }
    }

    /// Searches longer for the best move, which goes into `study`, and then after `played` alone.
    /// Returns what `played` is worth by that look.
    pub(super) fn look_again(
        &mut self,
        game: &Game,
        study: &mut Study,
        played: Move,
    ) -> Assessment {
        let mut best_of = |moves| self.search(game, moves, "1", SECOND_LOOK).remove(0);
        let best = best_of(Vec::new());
        if best.moves[0].same_turn(played) {
            return study.worth;
        }
        let again = best_of(vec![played]).assessment;
        let mut options = study.options.iter();
        let index = options
            .position(|&(turn, _)| turn == best.moves[0])
            .unwrap_or(0);
        if !study.options[index].1.is_exact() {
            study.options[index].1 = best.assessment;
        }
        study.options[..=index].rotate_right(1);
        if !study.worth.is_exact() {
            study.worth = doubted(study.options[0].1);
        }
        study.line = best.moves;
        again
    }

    /// The position's value and each legal move's, as far as they are known exactly.
    fn look_up(&mut self, game: &mut Game) -> (Option<Value>, Vec<(Move, Option<Assessment>)>) {
        let probed = self
            .engine
            .probe(game)
            .map_err(|fault| self.faults.push(fault.to_string()));
        let (value, listed) = probed.map_or((None, Vec::new()), |it| (it.value, it.moves));
        let moves = game.legal_moves();
        let exact = |turn: Move| {
            // The tables know nothing of repetition and the quiet limit.
            // Taking back the end of an open turn would take back its start too.
            let mut copy = game.is_turn_open().then(|| game.clone());
            let game = copy.as_mut().unwrap_or(&mut *game);
            game.play(turn).expect("the move is legal");
            let ending = Engine::final_value(game).map(Value::before_move);
            game.undo();
            let listed = listed.iter().find(|(listed, _)| *listed == turn);
            (
                turn,
                ending.or(listed.and_then(|it| it.1)).map(Assessment::Exact),
            )
        };
        (value, moves.into_iter().map(exact).collect())
    }

    fn search(
        &mut self,
        game: &Game,
        search_moves: Vec<Move>,
        line_count: &str,
        effort: u32,
    ) -> Vec<Line> {
        let set = self.engine.set_option("MultiPV", line_count);
        set.expect("the count is within the option's range");
        let limits = Limits {
            search_moves,
            ..self.limits.scaled(effort)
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
fn use_hindsight(options: &mut [(Move, Assessment)], played: Move, next: &Study) {
    let deeper = next.worth.before_move();
    if let Some((_, worth)) = options.iter_mut().find(|(turn, _)| turn.same_turn(played)) {
        // Two exact values differ only where a draw by rule has come within reach.
        if !worth.is_exact() || deeper.is_exact() && deeper.verdict() != worth.verdict() {
            *worth = deeper;
        }
    }
}

/// The worth of a position from its best move's, where moves of unknown value might do better.
fn doubted(best: Assessment) -> Assessment {
    match best {
        Assessment::Exact(Value::Draw) => Assessment::Estimate(0),
        Assessment::Exact(value) => Assessment::Proved(value),
        other => other,
    }
}
