//! The running totals of a match, in a few bytes for each game.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use mylly_rules::util::text::quoted;
use mylly_rules::{Color, Rules};
use serde::Serialize;

use super::openings::OpeningSource;
use super::shard::pair_of;
use super::stats::Pentanomial;
use super::{MatchSettings, PlayedGame, Sprt, Verdict};

/// An SPRT is given up after this many repeated pairs in a row, or a whole book of them if that is
/// more.
const MAX_REPEATS_IN_A_ROW: usize = 50;

/// One side's results.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResultCounts {
    /// The losses, draws and wins, so that half points are the index.
    pub(super) games: [u64; 3],
    /// The same for the games of pairs that repeat another, which are no new evidence.
    pub(super) repeated_games: [u64; 3],
    /// Repeated pairs are not counted here.
    pub(super) pairs: Pentanomial,
}

/// One engine's use of time and tables, and its forfeits.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct EngineStats {
    pub(crate) forfeits: u64,
    moves: u64,
    #[serde(skip)]
    total_ms: f64,
    pub(crate) mean_move_ms: f64,
    pub(crate) longest_move_ms: f64,
    /// This and `table_games` are `None` if the engine has never reported `tbhits`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tbhits: Option<u64>,
    /// The games in which it used tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) table_games: Option<u64>,
}

/// An SPRT that takes pairs in the schedule's order, so that its verdict does not depend on which
/// games happened to end first. It stands still once it is over.
#[derive(Clone, Copy, Debug)]
pub(super) struct SprtRun {
    pub(super) sprt: Sprt,
    pub(super) pairs: Pentanomial,
    pub(super) llr: f64,
    /// The first pair that it has not come to.
    pub(super) next_pair: u32,
    repeats_in_a_row: usize,
    max_repeats_in_a_row: usize,
}

impl SprtRun {
    pub(super) fn verdict(&self) -> Verdict {
        self.sprt.verdict(self.llr)
    }

    /// Whether it has decided, or the games only repeat so that it never will.
    pub(super) fn is_over(&self) -> bool {
        self.verdict() != Verdict::Undecided || self.repeats_in_a_row >= self.max_repeats_in_a_row
    }

    /// Takes in pairs up to the first that is incomplete. With `past_gaps` it skips those instead.
    fn advance(&mut self, results: &[Option<u8>], repeated: &HashSet<u32>, past_gaps: bool) {
        for pair in results.chunks_exact(2).skip(self.next_pair as usize) {
            match *pair {
                _ if self.is_over() => break,
                _ if repeated.contains(&self.next_pair) => self.repeats_in_a_row += 1,
                [Some(first), Some(second)] => {
                    self.repeats_in_a_row = 0;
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
    /// The results of each pairing's first engine.
    pub(super) counts: Vec<ResultCounts>,
    pub(super) engines: Vec<EngineStats>,
    pub(super) reasons: BTreeMap<String, u64>,
    /// Games that were added again, and counted only the first time.
    pub(super) doubles: BTreeSet<u32>,
    /// Games with the same players, start and moves as another.
    pub(super) repeats: u64,
    /// The pairs whose two games are those of a pair that is earlier in the schedule.
    pub(super) repeated_pairs: HashSet<u32>,
    /// The earliest pair with each fingerprint.
    first_pairs: HashMap<u64, u32>,
    /// The fingerprints of games that still wait for the other game of their pair.
    half_pairs: HashMap<u32, u64>,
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
            repeated_pairs: HashSet::new(),
            first_pairs: HashMap::new(),
            half_pairs: HashMap::new(),
            results: vec![None; settings.games as usize],
            fingerprints: HashSet::new(),
            rules,
            sprt_run: settings.sprt.map(|sprt| SprtRun {
                sprt,
                pairs: [0; 5],
                llr: 0.0,
                next_pair: 0,
                repeats_in_a_row: 0,
                max_repeats_in_a_row: match settings.openings {
                    OpeningSource::File { count, .. } => count.max(MAX_REPEATS_IN_A_ROW),
                    OpeningSource::Generator { .. } => MAX_REPEATS_IN_A_ROW,
                },
            }),
        }
    }

    pub(super) fn has(&self, game: u32) -> bool {
        self.results[game as usize - 1].is_some()
    }

    /// Whether the games before the first gap have ended an SPRT, so that no more are needed.
    pub(super) fn is_sprt_over(&self) -> bool {
        self.sprt_run.is_some_and(|sprt_run| sprt_run.is_over())
    }

    /// Runs the SPRT over all complete pairs, also those that follow a gap.
    pub(super) fn sprt_run(&self) -> Option<SprtRun> {
        let mut sprt_run = self.sprt_run?;
        sprt_run.advance(&self.results, &self.repeated_pairs, true);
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
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let fingerprint = hasher.hash_one((players, &record.start, &record.moves, points));
        let is_repeat = !record.start.is_empty() && self.repeats_a_pair(pair_of(game), fingerprint);
        if let Some(&Some(partner)) = self.results.get(index ^ 1) {
            let counts = &mut self.counts[pairing];
            if is_repeat {
                counts.repeated_games[usize::from(points)] += 1;
                counts.repeated_games[usize::from(partner)] += 1;
            } else {
                counts.pairs[usize::from(points + partner)] += 1;
            }
        }
        if record.forfeit.is_none() && !record.moves.is_empty() {
            self.repeats += u64::from(!self.fingerprints.insert(fingerprint));
        }
        if let Some(sprt_run) = &mut self.sprt_run {
            sprt_run.advance(&self.results, &self.repeated_pairs, false);
        }
        self.add_engine_stats(record, players);
        Ok(())
    }

    /// Notes a game of `pair`, and returns whether that completes a pair that has been seen before.
    fn repeats_a_pair(&mut self, pair: u32, fingerprint: u64) -> bool {
        let Some(partner) = self.half_pairs.remove(&pair) else {
            self.half_pairs.insert(pair, fingerprint);
            return false;
        };
        let first = self.first_pairs.entry(fingerprint.wrapping_add(partner));
        let first = first.or_insert(pair);
        let later = pair.max(*first);
        let is_repeat = *first != pair && self.repeated_pairs.insert(later);
        *first = pair.min(*first);
        is_repeat
    }

    fn add_engine_stats(&mut self, record: &PlayedGame, players: [usize; 2]) {
        *self.reasons.entry(record.reason.clone()).or_default() += 1;
        let mut table_hits = [None::<u64>; 2];
        for (turn, mover) in record.movers(self.rules).enumerate() {
            if let Some(&Some(time)) = record.times_ms.get(turn) {
                let stats = &mut self.engines[players[mover.index()]];
                stats.moves += 1;
                stats.total_ms += time;
                stats.mean_move_ms = stats.total_ms / stats.moves as f64;
                stats.longest_move_ms = stats.longest_move_ms.max(time);
            }
            if let Some(&Some(hits)) = record.tbhits.get(turn) {
                let sum = table_hits[mover.index()].get_or_insert(0);
                *sum = sum.saturating_add(hits);
            }
        }
        for (engine, hits) in players.into_iter().zip(table_hits) {
            if let Some(hits) = hits {
                let stats = &mut self.engines[engine];
                stats.tbhits = Some(hits.saturating_add(stats.tbhits.unwrap_or(0)));
                *stats.table_games.get_or_insert(0) += u64::from(hits > 0);
            }
        }
        if record.forfeit.is_some() {
            let loser = usize::from(record.half_points(Color::Black) == 0);
            self.engines[players[loser]].forfeits += 1;
        }
    }

    /// Adds up an engine's results against all the others.
    pub(super) fn against_field(&self, engine: usize) -> ResultCounts {
        let mut total = ResultCounts::default();
        for (pairing, counts) in self.pairings.iter().zip(&self.counts) {
            if pairing.contains(&engine) {
                let is_second = pairing[1] == engine;
                add_counts(&mut total.games, counts.games, is_second);
                add_counts(&mut total.repeated_games, counts.repeated_games, is_second);
                add_counts(&mut total.pairs, counts.pairs, is_second);
            }
        }
        total
    }
}

/// Adds counts that rise from the worst result to the best, or those of the opponent.
fn add_counts<const N: usize>(sums: &mut [u64; N], mut counts: [u64; N], is_opponents: bool) {
    if is_opponents {
        counts.reverse();
    }
    (sums.iter_mut().zip(counts)).for_each(|(sum, count)| *sum += count);
}
