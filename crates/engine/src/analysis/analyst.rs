//! Values every move of a position, by the tables where they reach and by the search elsewhere.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;
use mylly_rules::{Assessment, Color, Game, Move, Position, Value};

use super::{Curse, CursedMoves};
use crate::search::{Control, Limits, Line, Report};
use crate::tables::{MoveValues, TableError};
use crate::{ALL_LINES, Engine, Event, FULL_STRENGTH};

/// A line that goes on with the moves of the game is cut here.
const LONGEST_LINE: usize = 100;

/// What is known of a position and of each of its moves, all seen from the side to move.
#[derive(Clone, Debug)]
pub struct Analysis {
    #[doc(hidden)]
    pub position: Position,
    #[doc(hidden)]
    pub assessment: Assessment,
    #[doc(hidden)]
    pub moves: Vec<(Move, Assessment)>,
    #[doc(hidden)]
    pub line: Vec<Move>,
    /// This is empty if the values needed no search.
    #[doc(hidden)]
    pub search: Report,
    cursed: CursedMoves,
}

impl Analysis {
    fn new(position: Position, exact: &ExactMoves, search: Report, sequel: Option<Sequel>) -> Self {
        let valued = exact.with_lines(&search.lines);
        let mut moves =
            Vec::from_iter(valued.map(|(turn, it)| (turn, it.unwrap_or(Assessment::Estimate(0)))));
        if let Some((played, next)) = sequel {
            use_hindsight(&mut moves, played, next.for_mover(position.side_to_move()));
        }
        moves.sort_by_key(|&it| Reverse(exact.rank(it)));
        let ties = best_moves(&moves, exact, sequel);
        let searched = search.lines.iter().find(|it| ties.contains(&it.moves[0]));
        let mut line =
            searched.map_or(Vec::from_iter(ties.first().copied()), |it| it.moves.clone());
        if let Some((_, next)) = sequel.filter(|it| !exact.is_solved() && it.0.same_turn(line[0])) {
            line.truncate(1);
            line.extend(next.line.iter().take(LONGEST_LINE - 1));
        }
        let assessment = match moves.iter().position(|it| it.0 == line[0]) {
            Some(chosen) => {
                let best = moves[0].1;
                moves[..=chosen].rotate_right(1);
                exact.of_position(best)
            }
            None => Assessment::Exact(exact.value.expect("a finished game has a value")),
        };
        Self {
            position,
            assessment,
            moves,
            line,
            search,
            cursed: exact.cursed.clone(),
        }
    }

    /// The position's own value.
    pub fn assessment(&self) -> Assessment {
        self.assessment
    }

    /// Every legal move with its value, the best first. Empty when the game is over.
    pub fn moves(&self) -> &[(Move, Assessment)] {
        &self.moves
    }

    /// The best move and the play expected after it. Empty when the game is over.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Whether the position is a cursed win or a blessed loss. Its assessment is then an exact draw.
    pub fn curse(&self) -> Option<Curse> {
        let moves = self.moves.iter().map(|&(turn, it)| (turn, Some(it)));
        self.cursed.of_position(self.assessment, moves)
    }

    /// The same for one of the legal moves.
    pub fn curse_of(&self, turn: Move) -> Option<Curse> {
        self.cursed.of(turn)
    }

    /// Takes the best move from a deeper search.
    pub(super) fn revise(&mut self, best: Line) {
        let index = self
            .moves
            .iter()
            .position(|it| it.0.same_turn(best.moves[0]));
        self.moves[..=index.unwrap_or(0)].rotate_right(1);
        self.reassess(std::slice::from_ref(&best));
        if !self.assessment.is_exact() {
            self.assessment = doubted(self.moves[0].1);
        }
        self.line = best.moves;
    }

    /// Takes the values of some moves from a deeper search. The best stays first, and no estimate
    /// stays above it.
    pub(super) fn reassess(&mut self, lines: &[Line]) {
        for (turn, assessment) in self.moves.iter_mut().filter(|it| !it.1.is_exact()) {
            let line = lines.iter().find(|it| it.moves[0].same_turn(*turn));
            *assessment = line.map_or(*assessment, |it| it.assessment);
        }
        let [(_, best), others @ ..] = &mut self.moves[..] else {
            return;
        };
        for (_, assessment) in others.iter_mut() {
            if let (Assessment::Estimate(score), Assessment::Estimate(most)) = (assessment, *best) {
                *score = most.min(*score);
            }
        }
        others.sort_by_key(|it| Reverse(it.1.rank()));
    }

    /// The assessment of a move by `mover` that led here.
    #[doc(hidden)]
    pub fn for_mover(&self, mover: Color) -> Assessment {
        self.assessment
            .before_move_by(mover == self.position.side_to_move())
    }
}

/// The move that was played in a position, and the analysis of where it led.
pub(super) type Sequel<'a> = (Move, &'a Analysis);

/// Gives the value of every move. `mylly::Analyst` wraps it, and documents what they share.
pub struct Analyst {
    pub(super) engine: Engine,
    faults: Vec<String>,
    told_faults: BTreeSet<String>,
    solved_lines: usize,
}

impl Analyst {
    /// Uses the tables, the threads and the evaluation of `engine`, at full strength.
    pub fn new(mut engine: Engine) -> Self {
        // The values must not be bent by a weak level, or away from repetition.
        engine.configure(|it| (it.skill, it.contempt) = (FULL_STRENGTH, 0));
        Self {
            engine,
            faults: Vec::new(),
            told_faults: BTreeSet::new(),
            solved_lines: 1,
        }
    }

    /// Where all values are exact, it searches for this many lines. With none, a line is only one
    /// of the best moves.
    pub fn set_solved_lines(&mut self, count: usize) {
        self.solved_lines = count;
    }

    /// What has gone wrong since the last call, such as a damaged table. Each is told once.
    pub fn take_faults(&mut self) -> Vec<String> {
        let mut faults = std::mem::take(&mut self.faults);
        faults.retain(|fault| self.told_faults.insert(fault.clone()));
        faults
    }

    /// Makes the next game's values independent of the games before it.
    pub(super) fn forget(&mut self) {
        self.engine.forget();
    }

    /// Values the position of `game` and all its moves.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.analyse_with_hindsight(&mut game.clone(), limits, None)
    }

    /// Like [`Analyst::analyse`], but reports after each iteration of the search, and can be
    /// stopped from another thread. A stopped analysis still has a value for every move.
    pub fn analyse_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let game = &mut game.clone();
        self.run(game, limits, None, control, Some(&mut on_progress))
    }

    /// The moves that keep the position's win, draw or loss, if every move's value is exact.
    pub fn sound_moves(&mut self, game: &Game) -> Result<Option<Vec<Move>>, TableError> {
        let known = with_endings(&mut game.clone(), &self.engine.probe(game)?.moves);
        let results = known
            .into_iter()
            .map(|(turn, it)| Some((turn, it?.verdict())));
        Ok(results.collect::<Option<Vec<_>>>().map(|results| {
            let best = results.into_iter().max_set_by_key(|&(_, wdl)| wdl);
            best.into_iter().map(|(turn, _)| turn).collect()
        }))
    }

    /// `game` is left as it was.
    pub(super) fn analyse_with_hindsight(
        &mut self,
        game: &mut Game,
        limits: &Limits,
        sequel: Option<Sequel>,
    ) -> Analysis {
        self.run(game, limits, sequel, &Control::default(), None)
    }

    fn run(
        &mut self,
        game: &mut Game,
        limits: &Limits,
        sequel: Option<Sequel>,
        control: &Control,
        mut on_progress: Option<&mut dyn FnMut(&Analysis)>,
    ) -> Analysis {
        let (position, exact) = (*game.position(), self.exact_moves(game));
        let analysis = |search| Analysis::new(position, &exact, search, sequel);
        let (mut choices, mut line_count) = (Vec::new(), ALL_LINES);
        if exact.is_solved() {
            let unsearched = analysis(Report::default());
            choices = best_moves(&unsearched.moves, &exact, sequel);
            line_count = self.solved_lines;
            if choices.is_empty() || line_count == 0 {
                return unsearched;
            } else if choices.len() < line_count {
                choices.clear();
            }
        }
        let report = self.search(game, limits, choices, line_count, control, |report| {
            if let Some(on_progress) = &mut on_progress {
                on_progress(&analysis(report.clone()));
            }
        });
        analysis(report)
    }

    /// Gives all that is known of the position and its moves with no search. `game` is left as it was.
    pub fn exact_moves(&mut self, game: &mut Game) -> ExactMoves {
        let (mut exact, mover) = (self.listed_moves(game), game.position().side_to_move());
        // What is built in may know a position and all that follow it, and yet list none of its
        // moves, or not their plies.
        let has_plies = exact.value.and_then(Value::plies).is_some();
        let is_unlisted = |known: Option<Assessment>| {
            known.is_none() || has_plies && known == Some(Assessment::Exact(Value::Loss(None)))
        };
        let unlisted =
            (exact.moves.iter_mut()).filter(|it| exact.value.is_some() && is_unlisted(it.1));
        for (turn, assessment) in unlisted {
            let mut next = game.clone();
            next.play(*turn).expect("the move is legal");
            let value = self.engine.probe(&next).ok().and_then(|it| it.value);
            let moves_again = next.position().side_to_move() == mover;
            let found = value.map(|it| Assessment::Exact(it).before_move_by(moves_again));
            *assessment = found.or(*assessment);
        }
        exact
    }

    /// Gives the same from one probe, which is quicker, and may know less.
    pub fn listed_moves(&mut self, game: &mut Game) -> ExactMoves {
        let known = match Value::at_end_of(game) {
            Some(value) => MoveValues::new(Some(value), Vec::new()),
            None => self.engine.probe(game).unwrap_or_else(|fault| {
                self.faults.push(fault.to_string());
                MoveValues::unknown(Vec::new())
            }),
        };
        ExactMoves {
            value: known.value,
            moves: with_endings(game, &known.moves),
            cursed: CursedMoves {
                moves: known.cursed,
                own: known.own_curse,
            },
        }
    }

    /// The best line that begins with one of `moves`, or with any if none is given.
    pub(super) fn best_line(&mut self, game: &Game, limits: &Limits, moves: Vec<Move>) -> Line {
        let mut report = self.search(game, limits, moves, 1, &Control::default(), |_| {});
        report.lines.remove(0)
    }

    pub(super) fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        search_moves: Vec<Move>,
        line_count: usize,
        control: &Control,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        self.engine.configure(|it| it.line_count = line_count);
        let limits = Limits {
            search_moves,
            infinite: false,
            ponder: false,
            ..limits.clone()
        };
        self.engine
            .search_with(game, &limits, control, |event| match event {
                Event::Progress(report) => on_progress(report),
                Event::Fault(fault) => self.faults.push(fault.to_owned()),
            })
    }
}

/// The moves that tie for the best of `moves`, which are sorted.
fn best_moves(
    moves: &[(Move, Assessment)],
    exact: &ExactMoves,
    sequel: Option<Sequel>,
) -> Vec<Move> {
    let ties = moves
        .iter()
        .take_while(|&&it| exact.rank(it) == exact.rank(moves[0]));
    let ties = Vec::from_iter(ties.map(|&(turn, _)| turn));
    // Where the distance is known, no other move has anything over an equal one that was played.
    let played = sequel.and_then(|(played, _)| ties.iter().find(|it| played.same_turn(**it)));
    match played.filter(|_| moves[0].1.plies().is_some()) {
        Some(&played) => vec![played],
        None => ties,
    }
}

/// Each legal move with its exact value: from `listed`, unless it ends the game, which is known
/// with no tables too. `game` is left as it was.
fn with_endings(
    game: &mut Game,
    listed: &[(Move, Option<Value>)],
) -> Vec<(Move, Option<Assessment>)> {
    let (moves, mover) = (game.legal_moves(), game.position().side_to_move());
    let exact = |turn: Move| {
        // Taking back the end of an open turn would take back its start too.
        let mut copy = game.is_turn_open().then(|| game.clone());
        let game = copy.as_mut().unwrap_or(&mut *game);
        game.play(turn).expect("the move is legal");
        let moves_again = game.position().side_to_move() == mover;
        let ending = Value::at_end_of(game).map(Assessment::Exact);
        game.undo();
        let ending = ending.map(|it| it.before_move_by(moves_again));
        let listed = listed.iter().find(|(listed, _)| *listed == turn);
        (
            turn,
            ending.or(listed.and_then(|it| it.1).map(Assessment::Exact)),
        )
    };
    moves.into_iter().map(exact).collect()
}

/// The analysis of the next position has looked deeper than this one into the move that was played.
fn use_hindsight(moves: &mut [(Move, Assessment)], played: Move, deeper: Assessment) {
    if let Some((_, assessment)) = moves.iter_mut().find(|(turn, _)| turn.same_turn(played)) {
        // Two exact values differ only where a draw by rule has come within reach.
        if !assessment.is_exact() || deeper.is_exact() && deeper.verdict() != assessment.verdict() {
            *assessment = deeper;
        }
    }
}

/// What is known of a position with no search, and how a search's lines fill in the rest.
pub struct ExactMoves {
    pub value: Option<Value>,
    /// Every legal move is here, with its value if that is known.
    pub moves: Vec<(Move, Option<Assessment>)>,
    pub cursed: CursedMoves,
}

impl ExactMoves {
    pub fn is_solved(&self) -> bool {
        self.moves.iter().all(|(_, known)| known.is_some())
    }

    pub fn of(&self, turn: Move) -> Option<Assessment> {
        self.moves.iter().find(|it| it.0.same_turn(turn))?.1
    }

    /// It is greater for a better move. A cursed win is the best of draws, and a blessed loss the worst.
    pub fn rank(&self, (turn, assessment): (Move, Assessment)) -> (i64, i8) {
        (assessment.rank(), Curse::rank(self.cursed.of(turn)))
    }

    /// The curse of the position, which is `worth` so much.
    pub fn curse(&self, worth: Assessment) -> Option<Curse> {
        self.cursed.of_position(worth, self.moves.iter().copied())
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
fn doubted(best: Assessment) -> Assessment {
    match best {
        Assessment::Exact(Value::Draw) => Assessment::Estimate(0),
        Assessment::Exact(value) => Assessment::Proved(value),
        other => other,
    }
}
