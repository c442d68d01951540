//! What the engines say of one position: each move's value, the best lines, and the traps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use mylly_engine::analysis::{Analysis, Analyst, ExactMoves};
use mylly_engine::search::{Control, Limits, Line};
use mylly_rules::{Assessment, Game, Move, Score, Value, Wdl};
use serde::{Deserialize, Serialize};

use super::line::GameLine;
use crate::report::ShownValue;

const SHOWN_LINES: usize = 3;
const SHOWN_PLIES: usize = 16;
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const BRIEF_SEARCH: Duration = Duration::from_millis(500);
/// Where every value is known, the search only finds lines and breaks ties.
const SOLVED_SEARCH: Duration = Duration::from_millis(150);
const UPDATE_INTERVAL: Duration = Duration::from_millis(120);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub(super) line: GameLine,
    /// This engine searches instead of mylly. Exact values always come from mylly.
    pub engine: Option<String>,
    /// A hint or a verdict needs only a short search, one reply, and no traps.
    pub brief: bool,
}

/// This tells how the opponent fares after a drawn move.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Trap {
    replies: usize,
    losing: usize,
    /// This many replies have no known value, and so may lose too.
    unknown: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Candidate {
    r#move: String,
    #[serde(flatten)]
    worth: ShownValue,
    height: f64,
    trap: Option<Trap>,
    pv: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Advice {
    /// This is the position's own value, for the side to move.
    worth: Option<ShownValue>,
    height: f64,
    /// The best comes first. Moves of which nothing is known yet are left out.
    moves: Vec<Candidate>,
    /// Some engines give their best line with no score.
    unscored: Option<Vec<String>>,
    solved: bool,
    depth: Option<u64>,
    done: bool,
}

/// Answers one question, with better and better advice.
pub struct Adviser<'a> {
    game: &'a Game,
    is_brief: bool,
    control: &'a Control,
    send: &'a dyn Fn(Advice),
    exact: ExactMoves,
    traps: HashMap<Move, Trap>,
    /// The key of a line is its rank.
    lines: BTreeMap<u64, Line>,
    unscored: Option<Vec<Move>>,
    depth: Option<u64>,
    next_report: Duration,
}

impl<'a> Adviser<'a> {
    /// Sends what is known with no search.
    pub fn new(
        game: &'a Game,
        question: &Question,
        analyst: &mut Analyst,
        control: &'a Control,
        send: &'a dyn Fn(Advice),
    ) -> Self {
        let mut adviser = Self {
            game,
            is_brief: question.brief,
            control,
            send,
            exact: analyst.exact_moves(&mut game.clone()),
            traps: HashMap::new(),
            lines: BTreeMap::new(),
            unscored: None,
            depth: None,
            next_report: Duration::ZERO,
        };
        if !question.brief {
            adviser.report(false);
            for &(turn, value) in &adviser.exact.moves {
                if value == Some(Assessment::Exact(Value::Draw)) && !control.is_stopped() {
                    adviser
                        .traps
                        .extend(trap(game, turn, analyst).map(|it| (turn, it)));
                }
            }
            adviser.report(false);
        }
        adviser
    }

    pub fn time(&self) -> Duration {
        [LONGEST_SEARCH, BRIEF_SEARCH][usize::from(self.is_brief)]
    }

    /// Searches with mylly itself.
    pub fn search(&mut self, analyst: &mut Analyst) {
        // A hint needs no search to choose among moves whose distances are all known.
        let has_distance = |it: &(Move, Option<Assessment>)| {
            it.1.is_some_and(|it| it.plies().is_some() || it.verdict() == Wdl::Draw)
        };
        if self.is_brief
            && self.exact.value.and_then(Value::plies).is_some()
            && self.exact.moves.iter().all(has_distance)
        {
            return;
        }
        let time = self.exact.is_solved().then_some(SOLVED_SEARCH);
        let limits = Limits::default().time(time.unwrap_or(self.time()));
        let note = |adviser: &mut Self, Analysis { search, .. }: &Analysis| {
            adviser.lines = (1..).zip(search.lines().iter().cloned()).collect();
            adviser.depth = Some(search.depth().into()).filter(|&depth| depth > 0);
        };
        analyst.set_solved_lines(SHOWN_LINES);
        let last = analyst.analyse_with(self.game, &limits, self.control, |analysis| {
            note(self, analysis);
            self.report_progress(analysis.search.elapsed());
        });
        note(self, &last);
    }

    /// Takes in a line of another engine. With no score, it keeps the one that its move had before.
    pub fn note_line(
        &mut self,
        rank: u64,
        moves: &[Move],
        score: Option<Score>,
        depth: Option<u64>,
    ) {
        let Some(&first) = moves.first() else { return };
        let mut earlier = self.exact.of(first);
        self.lines.retain(|&known, line| {
            let is_same = line.moves[0].same_turn(first);
            earlier = earlier.or(is_same.then_some(line.assessment));
            !is_same && known != rank
        });
        let (assessment, moves) = (score.map(Assessment::from).or(earlier), moves.to_vec());
        if rank == 1 {
            self.unscored = assessment.is_none().then(|| moves.clone());
        }
        (self.lines).extend(assessment.map(|assessment| (rank, Line { assessment, moves })));
        self.depth = depth.or(self.depth);
    }

    /// Sends the advice so far, unless some was sent just now. `elapsed` is the search's time.
    pub fn report_progress(&mut self, elapsed: Duration) {
        if !self.is_brief && elapsed >= self.next_report {
            self.next_report = elapsed + UPDATE_INTERVAL;
            self.report(false);
        }
    }

    pub fn report(&self, done: bool) {
        let lines = Vec::from_iter(self.lines.values().cloned());
        let rank = |turn: Move| lines.iter().position(|it| it.moves[0].same_turn(turn));
        let valued = self.exact.with_lines(&lines);
        let mut moves = Vec::from_iter(valued.filter_map(|it| Some((it.0, it.1?))));
        moves.sort_by_key(|&(turn, it)| {
            (
                Reverse(self.exact.rank((turn, it))),
                rank(turn).unwrap_or(usize::MAX),
            )
        });
        let solved = self.exact.is_solved();
        // Until the search has spoken, the moves of unknown value might do better.
        let worth = match moves.first().filter(|_| solved || !lines.is_empty()) {
            Some(&(_, best)) => Some(self.exact.of_position(best)),
            None => self.exact.value.map(Assessment::Exact),
        };
        let shown =
            |line: &[Move]| Vec::from_iter(line.iter().take(SHOWN_PLIES).map(Move::to_string));
        let candidate = |(turn, assessment): (Move, Assessment)| Candidate {
            r#move: turn.to_string(),
            worth: ShownValue::new(assessment, self.exact.cursed.of(turn)),
            height: assessment.height(),
            trap: self.traps.get(&turn).copied(),
            pv: rank(turn).map_or(Vec::new(), |it| shown(&lines[it].moves)),
        };
        (self.send)(Advice {
            worth: worth.map(|it| ShownValue::new(it, self.exact.curse(it))),
            height: worth.map_or(0.0, Assessment::height),
            moves: moves.into_iter().map(candidate).collect(),
            unscored: self.unscored.as_deref().map(shown),
            solved,
            depth: self.depth,
            done,
        });
    }
}

/// Counts the losing replies to `turn`. There is no count if none is known to lose, but some might.
fn trap(game: &Game, turn: Move, analyst: &mut Analyst) -> Option<Trap> {
    let mut next = game.clone();
    next.play(turn).ok()?;
    let moves_again = next.position().side_to_move() == game.position().side_to_move();
    if next.outcome().is_some() || moves_again {
        return None;
    }
    let replies = analyst.listed_moves(&mut next).moves;
    let verdicts = || replies.iter().map(|it| it.1.map(Assessment::verdict));
    let count = |verdict| verdicts().filter(|it| *it == verdict).count();
    let (replies, losing, unknown) = (replies.len(), count(Some(Wdl::Loss)), count(None));
    (losing > 0 || unknown == 0).then_some(Trap {
        replies,
        losing,
        unknown,
    })
}
