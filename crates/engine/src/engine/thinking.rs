//! One request for a move: from the tables where they know it, and otherwise by search.

use std::collections::HashMap;

use mylly_rules::{Assessment, Game, Move, Score, Value, Wdl};

use super::root_bonus::root_bonuses;
use super::skill::Handicap;
use super::table_play::{DOUBTFUL_WIN, TablePlay};
use crate::oracle::{BuiltIn, Knowledge, Readers, Standing, is_plainly_in_time};
use crate::search::{Limits, Line, Report, Request, Searcher};
use crate::{Event, Options};

/// Where the built-in values have settled the game, this is enough to choose among equal moves.
const SETTLED_DEPTH: u32 = 6;

pub(super) struct Thinking<'a> {
    pub(super) options: &'a Options,
    pub(super) searcher: &'a mut Searcher,
    pub(super) readers: Option<&'a mut Readers>,
    /// The request as the caller made it.
    pub(super) request: Request<'a>,
    pub(super) on_event: &'a mut dyn FnMut(Event<'_>),
}

impl Thinking<'_> {
    pub(super) fn run(mut self) -> Report {
        if let Some(handicap) = Handicap::new(self.options, self.request.game) {
            return self.play_down(handicap);
        }
        let prober = self.readers.as_mut().and_then(|it| it.prober.as_mut());
        let play = prober.map(|prober| TablePlay {
            options: self.options,
            searcher: self.searcher,
            request: self.request,
            prober,
            nodes: 0,
        });
        match play.map(TablePlay::report) {
            Some(Ok(Some(report))) => {
                let Assessment::Estimate(score) = report.lines[0].assessment else {
                    (self.on_event)(Event::Progress(&report));
                    return report;
                };
                // The small endings that are built in may have the distances that the tables lack.
                let built_in = self.readers.as_ref().and_then(|it| it.built_in.as_ref());
                let board = self.request.game.position().board();
                if !built_in.is_some_and(|it| it.has_distances(board)) {
                    return self.check_by_search(report, score > 0);
                }
                self.request.tables = None;
            }
            Some(Err(error)) => {
                (self.on_event)(Event::Fault(&error.to_string()));
                self.request.tables = None;
            }
            Some(Ok(None)) | None => {}
        }
        self.search()
    }

    /// Spends the time on a win or a loss that the tables cannot prove under the draw rules. Their
    /// move stands unless the search proves a win, or finds the loser a way out.
    fn check_by_search(mut self, advised: Report, mover_wins: bool) -> Report {
        let (node, mut moves) = (
            self.request.game.position().into(),
            self.request.moves.to_vec(),
        );
        let prober = self.readers.as_mut().and_then(|it| it.prober.as_mut());
        if let Some(prober) = prober.filter(|_| mover_wins) {
            moves.retain(|&turn| prober.is_lost(prober.play(node, turn)).unwrap_or(true));
        }
        let request = Request {
            moves: &moves,
            line_count: 1,
            tables: None,
            ..self.request
        };
        let merged = |searched: &Report| {
            let mut lines = advised.lines.clone();
            let found = searched.lines.first().filter(|line| match line.assessment {
                Assessment::Estimate(score) => !mover_wins && score == 0,
                _ => true,
            });
            if let Some(found) = found {
                lines.retain(|line| line.moves[0] != found.moves[0]);
                lines.insert(0, found.clone());
                lines.truncate(advised.lines.len());
            }
            Report {
                lines,
                nodes: searched.nodes + advised.nodes,
                table_hits: advised.table_hits,
                ..searched.clone()
            }
        };
        let mut progress = |report: &Report| (self.on_event)(Event::Progress(&merged(report)));
        merged(&self.searcher.run(&request, &mut progress))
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

    fn search(mut self) -> Report {
        let Request {
            game,
            limits,
            moves,
            line_count,
            ..
        } = self.request;
        let built_in = self.readers.take().and_then(|it| it.built_in.as_mut());
        let Some(mut known) = built_in.map(|it| KnownValues::new(game, it)) else {
            return self.search_among(moves, &[], limits, None);
        };
        let (ranked, tiers) = known.tiers(moves, line_count);
        let mut limits = limits.clone();
        if let Some(plies) = settling_plies(&limits, known.value(ranked[0]), line_count) {
            let depth = plies.min(SETTLED_DEPTH).min(limits.depth.unwrap_or(plies));
            (limits.mate, limits.depth) = (None, Some(depth));
        }
        if limits.mate.is_none() {
            return self.search_among(&ranked, &tiers, &limits, Some(&mut known));
        }
        // A search for a mate must see every move, since the book lacks most distances.
        let report = self.search_among(moves, &[], &limits, Some(&mut known));
        let tier_of = |line: &Line| Some(tiers[ranked.iter().position(|&it| it == line.moves[0])?]);
        let mut lines = report.lines.iter().zip(&tiers);
        let is_ranked = lines.all(|(line, &tier)| tier_of(line) == Some(tier));
        let found_mate = matches!(
            (report.lines[0].score(), limits.mate),
            (Score::WinIn(plies), Some(moves)) if plies.div_ceil(2) <= moves
        );
        match found_mate || is_ranked {
            true => report,
            false => self.search_again(report, &ranked, &tiers, &mut known),
        }
    }

    /// Chooses among the moves that are known to be best, within what `first` has left of the limits.
    fn search_again(
        self,
        first: Report,
        moves: &[Move],
        tiers: &[usize],
        known: &mut KnownValues,
    ) -> Report {
        let asked = self.request.limits;
        let limits = Limits {
            mate: None,
            depth: Some(first.depth),
            nodes: asked.nodes.map(|nodes| nodes.saturating_sub(first.nodes)),
            ..asked.clone()
        };
        let request = Request {
            moves,
            tiers,
            limits: &limits,
            ..self.request
        };
        let mut report = known.corrected(&self.searcher.run(&request, &mut |_| {}));
        report.nodes += first.nodes;
        report.table_hits += first.table_hits;
        report.faults = first.faults;
        (self.on_event)(Event::Progress(&report));
        report
    }

    fn search_among(
        &mut self,
        moves: &[Move],
        tiers: &[usize],
        limits: &Limits,
        mut known: Option<&mut KnownValues>,
    ) -> Report {
        let mut request = Request {
            moves,
            tiers,
            limits,
            ..self.request
        };
        // Someone who asks for several lines, or for a proof, wants the search's plain opinion.
        let plays_to_win = request.line_count == 1 && limits.mate.is_none();
        let bonuses = plays_to_win.then(|| {
            let found = known.as_mut().map(|known| known.look_up(moves[0]));
            let value = found.and_then(|it| it.known.value().or(it.likely.map(Value::from)));
            root_bonuses(self.options, &request, value)
        });
        request.bonuses = bonuses.as_deref().unwrap_or_default();
        let mut corrected = |report: &Report| match &mut known {
            Some(known) => known.corrected(report),
            None => report.clone(),
        };
        let mut progress = |report: &Report| (self.on_event)(Event::Progress(&corrected(report)));
        let report = self.searcher.run(&request, &mut progress);
        corrected(&report)
    }
}

/// The plies to the end, if the best move's known value is all that `limits` ask for.
fn settling_plies(limits: &Limits, best: Option<Value>, line_count: usize) -> Option<u32> {
    best?.plies().filter(|plies| match limits.mate {
        Some(moves) => matches!(best, Some(Value::Win(_))) && plies.div_ceil(2) <= moves,
        None => limits.is_timed() && line_count == 1,
    })
}

/// Puts what is built in into the reports of a search.
pub(super) struct KnownValues<'a> {
    game: &'a Game,
    built_in: &'a mut BuiltIn,
    /// By first move, since every iteration asks again.
    found: HashMap<Move, Found>,
}

/// What is built in about one move.
#[derive(Clone)]
struct Found {
    /// As much as holds with the draw rules too.
    known: Knowledge,
    /// A win or a loss of the opening book that the quiet limit might take away.
    likely: Option<Wdl>,
    /// It is empty unless the tables have it.
    line: Vec<Move>,
}

impl<'a> KnownValues<'a> {
    pub(super) fn new(game: &'a Game, built_in: &'a mut BuiltIn) -> Self {
        let found = HashMap::new();
        Self {
            game,
            built_in,
            found,
        }
    }

    /// At least `count` of `moves` if there are so many, each with its tier, from the best tier down.
    pub(super) fn tiers(&mut self, moves: &[Move], count: usize) -> (Vec<Move>, Vec<usize>) {
        let (mut rest, mut kept, mut tiers) = (moves.to_vec(), Vec::new(), Vec::new());
        while kept.len() < count && !rest.is_empty() {
            let best = self.built_in.best_moves(self.game, &rest);
            rest.retain(|turn| !best.contains(turn));
            tiers.resize(kept.len() + best.len(), kept.len());
            kept.extend(best);
        }
        (kept, tiers)
    }

    /// The value of `turn`, if it is known to hold with the draw rules too.
    pub(super) fn value(&mut self, turn: Move) -> Option<Value> {
        self.look_up(turn).known.value()
    }

    fn corrected(&mut self, report: &Report) -> Report {
        let mut report = report.clone();
        report.lines.iter_mut().for_each(|line| self.correct(line));
        report
    }

    fn correct(&mut self, line: &mut Line) {
        let Found {
            known,
            likely,
            line: fastest,
        } = self.look_up(line.moves[0]).clone();
        if let (Some(wdl), Assessment::Estimate(_)) = (likely, line.assessment) {
            line.moves.truncate(self.sound_plies(&line.moves, wdl));
            line.assessment = Assessment::Estimate(if wdl == Wdl::Win {
                DOUBTFUL_WIN
            } else {
                -DOUBTFUL_WIN
            });
        }
        match (known, line.assessment) {
            (Knowledge::Value(value), searched) => {
                if !fastest.is_empty() {
                    line.moves = fastest;
                } else if searched.plies().is_some() && value.plies().is_none() {
                    // The search has found the distance that the book lacks.
                    return;
                } else {
                    line.moves
                        .truncate(self.sound_plies(&line.moves, value.wdl()));
                }
                line.assessment = Assessment::Exact(value);
            }
            (Knowledge::NotLost, Assessment::Estimate(..0))
            | (Knowledge::NotWon, Assessment::Estimate(0..)) => {
                line.assessment = Assessment::Estimate(0);
            }
            _ => {}
        }
    }

    fn look_up(&mut self, turn: Move) -> &Found {
        let (game, built_in) = (self.game, &mut self.built_in);
        self.found.entry(turn).or_insert_with(|| {
            let known = built_in.of_moves(game.position(), &[turn])[0];
            let Some(value) = known.value() else {
                return Found {
                    known,
                    likely: None,
                    line: Vec::new(),
                };
            };
            let standings = built_in.standings(game, &[(turn, value)]);
            let Some(value) = standings.into_iter().find_map(Standing::value) else {
                // A draw by rule may save the loser, but cannot make him the winner.
                let half = match value.wdl() {
                    Wdl::Win => Knowledge::NotLost,
                    _ => Knowledge::NotWon,
                };
                let likely = (!game.position().board().is_placed()).then_some(value.wdl());
                return Found {
                    known: half,
                    likely,
                    line: Vec::new(),
                };
            };
            let next = game.position().board().play(turn, &game.rules().classic);
            let plain = value
                .after_move()
                .filter(|_| is_plainly_in_time(game, turn, value));
            let rest = plain.map(|value| built_in.fastest_line(next, value));
            let line = rest.map(|rest| [vec![turn], rest].concat());
            Found {
                known: Knowledge::Value(value),
                likely: None,
                line: line.unwrap_or_default(),
            }
        })
    }

    /// How much of `line`, whose first move has the value `wdl`, is not known to throw it away.
    fn sound_plies(&mut self, line: &[Move], wdl: Wdl) -> usize {
        let mut board = self.game.position().board();
        for (index, &turn) in line.iter().enumerate() {
            board = board.play(turn, &self.game.rules().classic);
            let should_win = wdl == [Wdl::Loss, Wdl::Win][index % 2];
            match self.built_in.is_won(board) {
                // This move hands over a win.
                Some(true) if !should_win => return index.max(1),
                // The move before it let one slip.
                Some(false) if should_win => return index.saturating_sub(1).max(1),
                _ => {}
            }
        }
        line.len()
    }
}
