//! One request for a move: from the tables where they know it, and otherwise by search.

use std::time::Duration;

use super::Event;
use super::options::Options;
use super::skill::Handicap;
use crate::eval::network::{Learned, Network};
use crate::random::Random;
use crate::rules::Move;
use crate::search::{Limits, Line, Report, Request, Score, Searcher, traps};
use crate::tables::{Advice, Prober, TableError, Value, built_in_moves};

/// The searches that choose among the tables' moves, within a millisecond or two.
const DRAWN_NODES: u64 = 5000;
const DECIDED_NODES: u64 = 1500;
/// The evaluations spent on finding traps.
const TRAP_BUDGET: u32 = 3000;
/// A sure mistake by the opponent is worth this many times `Contempt`.
const CONTEMPT_PER_CHANCE: f32 = 4.0;
/// The most that the seed adds to a move, in general and in each side's first two.
const VARIETY: usize = 1;
const OPENING_VARIETY: usize = 16;
const OPENING_HAND: u32 = 8;

pub(super) struct Thinking<'a> {
    pub(super) options: &'a Options,
    pub(super) searcher: &'a mut Searcher,
    /// The request as the caller made it.
    pub(super) request: Request<'a>,
    pub(super) on_event: &'a mut dyn FnMut(Event<'_>),
}

impl Thinking<'_> {
    pub(super) fn run(mut self) -> Report {
        if let Some(handicap) = Handicap::new(self.options, self.request.game) {
            return self.play_down(handicap);
        }
        let prober = self
            .request
            .tables
            .and_then(|tables| tables.prober(self.request.game.rules()));
        match prober.map(|mut prober| self.look_up(&mut prober)) {
            Some(Ok(Some(report))) => {
                (self.on_event)(Event::Progress(&report));
                return report;
            }
            Some(Err(error)) => {
                (self.on_event)(Event::Fault(&error.to_string()));
                self.request.tables = None;
            }
            Some(Ok(None)) | None => {}
        }
        self.search()
    }

    fn play_down(self, handicap: Handicap) -> Report {
        let request = Request {
            limits: &handicap.limit(self.request.limits),
            line_count: self.request.moves.len(),
            network: self.request.network.filter(|_| handicap.uses_network),
            tables: None,
            ..self.request
        };
        let mut progress =
            |report: &Report| (self.on_event)(Event::Progress(&handicap.misjudge(report)));
        handicap.misjudge(&self.searcher.run(&request, &mut progress))
    }

    fn search(self) -> Report {
        let Request {
            game,
            limits,
            moves,
            ..
        } = self.request;
        // Someone who asks for several lines, or for a proof, wants the search's plain opinion.
        let plays_to_win = self.request.line_count == 1 && limits.mate.is_none();
        let sound = (plays_to_win && self.options.own_book)
            .then(|| built_in_moves(game, moves))
            .flatten();
        let moves = sound.as_deref().unwrap_or(moves);
        let budget = if is_hurried(limits) { 0 } else { TRAP_BUDGET };
        let bonuses = if plays_to_win {
            self.bonuses(moves, None, budget)
        } else {
            Vec::new()
        };
        let request = Request {
            moves,
            bonuses: &bonuses,
            ..self.request
        };
        let report = self.searcher.run(&request, &mut |report| {
            (self.on_event)(Event::Progress(report))
        });
        if let Some(fault) = &report.table_fault {
            (self.on_event)(Event::Fault(fault));
        }
        report
    }

    /// What each move is worth beyond its score, for its traps and for variety. Empty where the
    /// network does not apply: the handmade evaluation has ties enough for the seed to break.
    fn bonuses(&self, moves: &[Move], prober: Option<&mut Prober>, budget: u32) -> Vec<i32> {
        let Request {
            game,
            network,
            level,
            ..
        } = self.request;
        let Some(network) = network.filter(|_| Network::knows(game) && moves.len() > 1) else {
            return Vec::new();
        };
        let chances = match self.options.contempt {
            0 => vec![0.0; moves.len()],
            _ => traps::chances(game, moves, Learned::new(network, level), prober, budget),
        };
        let board = game.position().board();
        let variety = if board.own_hand() >= OPENING_HAND {
            OPENING_VARIETY
        } else {
            VARIETY
        };
        let mut random = Random::new(self.options.seed << 32 ^ !board.bits());
        let scale = CONTEMPT_PER_CHANCE * self.options.contempt as f32;
        let bonus = |chance| (chance * scale) as i32 + random.below(variety + 1) as i32;
        chances.into_iter().map(bonus).collect()
    }

    /// The answer from the tables, if they know every move.
    fn look_up(&mut self, prober: &mut Prober) -> Result<Option<Report>, TableError> {
        let (game, mut remaining) = (self.request.game, self.request.moves.to_vec());
        let mut report = Report {
            table_hits: remaining.len() as u64,
            nodes: remaining.len() as u64,
            ..Report::default()
        };
        while report.lines.len() < self.request.line_count
            && let Some(mut advice) = prober.advise(game, &remaining)?
        {
            if report.lines.is_empty() {
                report.nodes += self.rank_equals(&mut advice, prober);
            }
            remaining.retain(|turn| !advice.moves.contains(turn));
            for &turn in advice
                .moves
                .iter()
                .take(self.request.line_count - report.lines.len())
            {
                let score = if advice.drawn_by_rule {
                    Score::Estimate(0)
                } else {
                    Score::from(advice.value)
                };
                report.lines.push(Line {
                    score,
                    moves: prober.best_line(game, turn)?,
                });
            }
        }
        let Some(best) = report.lines.first() else {
            return Ok(None);
        };
        report.depth = best.moves.len() as u32;
        (report.deepest_ply, report.elapsed) = (report.depth, self.request.started.elapsed());
        Ok(Some(report))
    }

    /// Brings the most promising of equally good moves to the front. Returns the nodes searched.
    fn rank_equals(&mut self, advice: &mut Advice, prober: &mut Prober) -> u64 {
        if advice.moves.len() == 1 {
            return 0;
        }
        let is_drawn = advice.value == Value::Draw;
        let bonuses = is_drawn.then(|| self.bonuses(&advice.moves, Some(prober), TRAP_BUDGET));
        let request = Request {
            moves: &advice.moves,
            bonuses: &bonuses.unwrap_or_default(),
            limits: &Limits::default().nodes(if is_drawn { DRAWN_NODES } else { DECIDED_NODES }),
            line_count: 1,
            tables: None,
            ..self.request
        };
        let report = self.searcher.run(&request, &mut |_| {});
        advice
            .moves
            .sort_by_key(|&turn| Some(turn) != report.best_move());
        report.nodes
    }
}

/// Whether the search is too short to spare half a millisecond.
fn is_hurried(limits: &Limits) -> bool {
    limits
        .move_time
        .is_some_and(|time| time < Duration::from_millis(8))
        || limits
            .clocks
            .iter()
            .flatten()
            .any(|&clock| clock < Duration::from_millis(200))
        || limits.nodes.is_some_and(|nodes| nodes < 20_000)
        || limits.depth.is_some_and(|depth| depth < 10)
}
