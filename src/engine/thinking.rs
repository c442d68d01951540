//! One request for a move: from the tables where they know it, and otherwise by search.

use std::cmp::Reverse;
use std::time::Duration;

use super::Event;
use super::options::Options;
use super::skill::Handicap;
use crate::eval::network::{Learned, Network};
use crate::random::Random;
use crate::rules::Move;
use crate::search::{Limits, Line, Report, Request, Score, Searcher, traps};
use crate::tables::{Advice, Prober, TableError, Value, built_in_moves};

/// The search that chooses among moves of equal value: about a millisecond.
const TIE_BREAK_NODES: u64 = 3000;
/// The evaluations spent on finding traps, with the tables and before a search.
const TABLE_TRAP_BUDGET: u32 = 12_000;
const SEARCH_TRAP_BUDGET: u32 = 3000;
/// A sure mistake by the opponent is worth this many times `Contempt`.
const CONTEMPT_PER_CHANCE: f32 = 4.0;
/// The most that the seed adds to a move, in general and in each side's first two.
const VARIETY: f32 = 1.5;
const OPENING_VARIETY: f32 = 16.0;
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
            network: self.request.network.filter(|_| handicap.uses_network()),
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
        let budget = if is_hurried(limits) {
            0
        } else {
            SEARCH_TRAP_BUDGET
        };
        let bonuses = plays_to_win
            .then(|| self.bonuses(moves, None, budget))
            .flatten()
            .unwrap_or_default();
        let bonuses: Vec<_> = bonuses.into_iter().map(|bonus| bonus as i32).collect();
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

    /// What each move is worth beyond its score, for its traps and for variety. `None` where the
    /// network does not apply: the handmade evaluation has ties enough for the seed to break.
    fn bonuses(
        &self,
        moves: &[Move],
        prober: Option<&mut Prober>,
        budget: u32,
    ) -> Option<Vec<f32>> {
        let Request {
            game,
            network,
            level,
            ..
        } = self.request;
        let network = Learned::new(
            network.filter(|_| Network::knows(game) && moves.len() > 1)?,
            level,
        );
        let mut bonuses = match self.options.contempt {
            0 => vec![0.0; moves.len()],
            _ => traps::chances(game, moves, network, prober, budget),
        };
        let board = game.position().board();
        let variety = if board.own_hand() >= OPENING_HAND {
            OPENING_VARIETY
        } else {
            VARIETY
        };
        let mut random = Random::new(self.options.seed << 32 ^ !board.bits());
        for bonus in &mut bonuses {
            *bonus = *bonus * CONTEMPT_PER_CHANCE * self.options.contempt as f32
                + variety * random.signed_unit().abs();
        }
        Some(bonuses)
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
        let sets_traps = advice.value == Value::Draw && self.options.contempt > 0;
        let bonuses =
            sets_traps.then(|| self.bonuses(&advice.moves, Some(prober), TABLE_TRAP_BUDGET));
        if let Some(bonuses) = bonuses.flatten() {
            let mut ranked: Vec<_> = bonuses
                .into_iter()
                .zip(advice.moves.iter().copied())
                .collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            advice.moves = ranked.into_iter().map(|(_, turn)| turn).collect();
        } else if advice.moves.len() > 1 {
            let request = Request {
                moves: &advice.moves,
                limits: &Limits::default().nodes(TIE_BREAK_NODES),
                line_count: 1,
                tables: None,
                ..self.request
            };
            let report = self.searcher.run(&request, &mut |_| {});
            advice
                .moves
                .sort_by_key(|&turn| Reverse(Some(turn) == report.best_move()));
            return report.nodes;
        }
        0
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
