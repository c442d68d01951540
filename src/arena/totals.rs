//! The running totals of a match, in a few bytes for each game.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::schedule::pair_of;
use super::stats::Pentanomial;
use super::{MatchSettings, PlayedGame, Sprt, Verdict};
use crate::rules::{Color, Rules};
use crate::util::text::quoted;

/// One side's results.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResultCounts {
    /// By half points: losses, draws and wins.
    pub(super) games: [u64; 3],
    pub(super) pairs: Pentanomial,
}

/// One engine's use of time and tables, and its forfeits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EngineStats {
    pub(super) moves: u64,
    pub(super) total_ms: f64,
    pub(super) longest_ms: f64,
    pub(super) forfeits: u64,
    /// `None` if it has never said.
    pub(super) table_hits: Option<u64>,
    /// The games in which it had any.
    pub(super) table_games: u64,
}

/// An SPRT that takes pairs in the schedule's order, so that its verdict does not depend on which
/// games happened to end first. It stands still once it has decided.
#[derive(Clone, Copy, Debug)]
pub(super) struct SprtRun {
    pub(super) sprt: Sprt,
    pub(super) pairs: Pentanomial,
    pub(super) llr: f64,
    /// The first pair that it has not come to.
    pub(super) next_pair: u32,
}

impl SprtRun {
    pub(super) fn verdict(&self) -> Verdict {
        self.sprt.verdict(self.llr)
    }

    /// Takes in pairs up to the first that is incomplete, or else past such gaps.
    fn advance(&mut self, results: &[Option<u8>], past_gaps: bool) {
        for pair in results.chunks_exact(2).skip(self.next_pair as usize) {
            match *pair {
                _ if self.verdict() != Verdict::Undecided => break,
                [Some(first), Some(second)] => {
                    self.pairs[usize::from(first + second)] += 1;
                    self.llr = self.sprt.llr(&self.pairs);
                }
                _ if past_gaps => {}
                _ => break,
            }
            self.next_pair += 1;
        }
    }
}

pub(super) struct Totals {
    pub(super) settings: MatchSettings,
    pub(super) pairings: Vec<[usize; 2]>,
    /// For each pairing, its first engine's.
    pub(super) counts: Vec<ResultCounts>,
    pub(super) engines: Vec<EngineStats>,
    pub(super) reasons: BTreeMap<String, u64>,
    /// Games that were added again, and counted only the first time.
    pub(super) doubles: BTreeSet<u32>,
    /// Games with the same players, start and moves as another.
    pub(super) repeats: u64,
    /// For each game, the half points of its pairing's first engine.
    results: Vec<Option<u8>>,
    fingerprints: HashSet<u64>,
    rules: Rules,
    sprt_run: Option<SprtRun>,
}

impl Totals {
    pub(super) fn new(settings: &MatchSettings, rules: Rules) -> Self {
        let pairings = settings.pairings();
        Self {
            settings: settings.clone(),
            counts: vec![ResultCounts::default(); pairings.len()],
            pairings,
            engines: vec![EngineStats::default(); settings.engines.len()],
            reasons: BTreeMap::new(),
            doubles: BTreeSet::new(),
            repeats: 0,
            results: vec![None; settings.games as usize],
            fingerprints: HashSet::new(),
            rules,
            sprt_run: settings.sprt.map(|sprt| SprtRun {
                sprt,
                pairs: [0; 5],
                llr: 0.0,
                next_pair: 0,
            }),
        }
    }

    pub(super) fn has(&self, game: u32) -> bool {
        self.results[game as usize - 1].is_some()
    }

    /// Whether an SPRT has decided on the games from the first on, so that no more are needed.
    pub(super) fn is_decided(&self) -> bool {
        (self.sprt_run).is_some_and(|sprt_run| sprt_run.verdict() != Verdict::Undecided)
    }

    /// The SPRT over all the pairs at hand.
    pub(super) fn sprt_run(&self) -> Option<SprtRun> {
        let mut sprt_run = self.sprt_run?;
        sprt_run.advance(&self.results, true);
        Some(sprt_run)
    }

    /// Refuses a game that is not in the schedule.
    pub(super) fn add(&mut self, record: &PlayedGame) -> Result<(), String> {
        let (game, games) = (record.game, self.settings.games);
        if !(1..=games).contains(&game) {
            return Err(format!("game {game} is not among the games 1 to {games}"));
        }
        let pairing = pair_of(game) as usize % self.pairings.len();
        let [first, second] = self.pairings[pairing];
        let name = |engine: usize| &self.settings.engines[engine].name;
        let (players, side) = match (&record.white, &record.black) {
            names if names == (name(first), name(second)) => ([first, second], Color::White),
            names if names == (name(second), name(first)) => ([second, first], Color::Black),
            _ => {
                let [first, second] = [first, second].map(|engine| quoted(name(engine)));
                return Err(format!(
                    "game {game} should be between {first} and {second}"
                ));
            }
        };
        if self.has(game) {
            self.doubles.insert(game);
            return Ok(());
        }
        let (index, points) = (game as usize - 1, record.half_points(side));
        self.results[index] = Some(points);
        self.counts[pairing].games[usize::from(points)] += 1;
        if let Some(&Some(partner)) = self.results.get(index ^ 1) {
            self.counts[pairing].pairs[usize::from(points + partner)] += 1;
        }
        if let Some(sprt_run) = &mut self.sprt_run {
            sprt_run.advance(&self.results, false);
        }
        self.add_engine_stats(record, players);
        Ok(())
    }

    fn add_engine_stats(&mut self, record: &PlayedGame, players: [usize; 2]) {
        *self.reasons.entry(record.reason.clone()).or_default() += 1;
        let mut table_hits = [None::<u64>; 2];
        for (turn, mover) in record.movers(self.rules).enumerate() {
            if let Some(&Some(time)) = record.times_ms.get(turn) {
                let stats = &mut self.engines[players[mover.index()]];
                stats.moves += 1;
                stats.total_ms += time;
                stats.longest_ms = stats.longest_ms.max(time);
            }
            if let Some(&Some(hits)) = record.tbhits.get(turn) {
                let sum = table_hits[mover.index()].get_or_insert(0);
                *sum = sum.saturating_add(hits);
            }
        }
        for (engine, hits) in players.into_iter().zip(table_hits) {
            if let Some(hits) = hits {
                let stats = &mut self.engines[engine];
                stats.table_hits = Some(hits.saturating_add(stats.table_hits.unwrap_or(0)));
                stats.table_games += u64::from(hits > 0);
            }
        }
        if record.forfeit.is_some() {
            let loser = usize::from(record.half_points(Color::Black) == 0);
            self.engines[players[loser]].forfeits += 1;
        } else if !record.moves.is_empty() {
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            let fingerprint = hasher.hash_one((players, &record.start, &record.moves));
            self.repeats += u64::from(!self.fingerprints.insert(fingerprint));
        }
    }

    /// An engine's results against all the others.
    pub(super) fn against_field(&self, engine: usize) -> ResultCounts {
        let mut total = ResultCounts::default();
        for (pairing, counts) in self.pairings.iter().zip(&self.counts) {
            let ResultCounts {
                mut games,
                mut pairs,
            } = *counts;
            if pairing[1] == engine {
                games.reverse();
                pairs.reverse();
            } else if pairing[0] != engine {
                continue;
            }
            (total.games.iter_mut().zip(games)).for_each(|(sum, count)| *sum += count);
            (total.pairs.iter_mut().zip(pairs)).for_each(|(sum, count)| *sum += count);
        }
        total
    }
}
