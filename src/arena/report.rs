//! What a match's games add up to. These types are the JSON of `mylly report`.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::PathBuf;

use serde::Serialize;

use super::programs::Programs;
use super::stats::{Estimate, Pentanomial};
use super::totals::{EngineStats, ResultCounts, SprtRun, Totals};
use super::{ArenaError, MatchSettings, Shard, Sprt, Verdict, journal};

const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Serialize)]
pub(crate) struct MatchReport {
    version: u32,
    pub(crate) rules: String,
    pub(crate) games: u64,
    pub(crate) scheduled: u32,
    /// The first engine's results against all the others.
    #[serde(flatten)]
    pub(crate) figures: Figures,
    pub(crate) sprt: Option<SprtState>,
    pub(crate) engines: Vec<Standing>,
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) reasons: BTreeMap<String, u64>,
    pub(crate) repeated_games: u64,
    /// Pairs that repeat another, and are left out of all figures but the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) repeated_pairs: Option<NonZero<usize>>,
    /// Ranges of games, each from its first to its last. Games after the end of an SPRT are not missed.
    pub(crate) missing: Vec<[u32; 2]>,
    /// The shards that would play the missing games, if the folders agree on how many there are.
    pub(crate) missing_shards: Vec<Shard>,
    pub(crate) doubles: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Figures {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) pentanomial: Pentanomial,
    #[serde(flatten)]
    pub(crate) estimate: Estimate,
}

#[derive(Debug, Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    pub(crate) settings: Sprt,
    pub(crate) state: Verdict,
    pub(crate) llr: f64,
    pub(crate) bounds: [f64; 2],
    /// The pairs that `llr` rests on.
    pub(crate) pairs: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Standing {
    pub(crate) name: String,
    pub(crate) limits: String,
    #[serde(flatten)]
    pub(crate) figures: Figures,
    #[serde(flatten)]
    pub(crate) stats: EngineStats,
    /// How many different programs have played under its name, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) builds: Option<NonZero<usize>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pairing {
    pub(crate) first: String,
    pub(crate) second: String,
    #[serde(flatten)]
    pub(crate) figures: Figures,
}

impl From<ResultCounts> for Figures {
    fn from(counts: ResultCounts) -> Self {
        let (games @ [losses, draws, wins], pairs) = (counts.games, counts.pairs);
        let distinct = [0, 1, 2].map(|points| games[points] - counts.repeated_games[points]);
        Self {
            wins,
            draws,
            losses,
            pentanomial: pairs,
            estimate: Estimate {
                score: Estimate::new(games, &pairs).score,
                ..Estimate::new(distinct, &pairs)
            },
        }
    }
}

impl From<SprtRun> for SprtState {
    fn from(sprt_run: SprtRun) -> Self {
        Self {
            settings: sprt_run.sprt,
            state: sprt_run.verdict(),
            llr: sprt_run.llr,
            bounds: sprt_run.sprt.bounds(),
            pairs: sprt_run.pairs.iter().sum(),
        }
    }
}

impl MatchReport {
    /// Merges the folders of one match.
    pub(crate) fn read(folders: &[PathBuf], engines_may_change: bool) -> Result<Self, ArenaError> {
        let mut programs = Programs::default();
        let (mut merged, mut shard_counts) = (None, BTreeSet::new());
        let stored = folders.iter().map(|folder| MatchSettings::load(folder));
        let stored = stored.collect::<Result<Vec<_>, _>>()?;
        // Shards may have been extended one by one.
        let games = stored.iter().map(|it| it.games).max().unwrap_or_default();
        for (folder, settings) in folders.iter().zip(stored) {
            let mut settings = settings.extended_to(games);
            shard_counts.insert(settings.shard.take().map(|shard| shard.count));
            let rules = settings.check()?;
            let totals = merged.get_or_insert_with(|| Totals::new(&settings, rules));
            if let Some(difference) = settings.difference(&totals.settings) {
                let [first, other] = [&folders[0], folder].map(|folder| folder.display());
                let why = format!("{other} holds another match than {first}: there {difference}");
                return Err(why.into());
            }
            let (own, when) = (Programs::load(folder)?, format!("in {}", folder.display()));
            for name in settings.engines.iter().map(|engine| &engine.name) {
                programs.add(name, own.builds(name), engines_may_change, &when)?;
            }
            journal::read(folder, |record| totals.add(&record))?;
        }
        let totals = merged.ok_or("no folder was given".to_owned())?;
        let mut report = Self::of(&totals, &programs, Shard::WHOLE);
        if let [Some(count)] = Vec::from_iter(shard_counts)[..] {
            let games = (report.missing.iter()).flat_map(|&[first, last]| first..=last);
            let shards = BTreeSet::from_iter(games.map(|game| Shard::of(game, count)));
            report.missing_shards.extend(shards);
        }
        Ok(report)
    }

    /// Only games of the shard `expected` count as missing.
    pub(super) fn of(totals: &Totals, programs: &Programs, expected: Shard) -> Self {
        let settings = &totals.settings;
        // One shard cannot decide an SPRT; only all of them together can.
        let sprt_run = totals.sprt_run().filter(|_| expected == Shard::WHOLE);
        let needed = (sprt_run.filter(SprtRun::is_over))
            .map_or(settings.games, |sprt_run| 2 * sprt_run.next_pair);
        let name = |engine: usize| settings.engines[engine].name.clone();
        let standings = (totals.engines.iter().enumerate()).map(|(engine, &stats)| Standing {
            name: name(engine),
            limits: settings.engines[engine].time_control.to_string(),
            figures: totals.against_field(engine).into(),
            stats,
            builds: NonZero::new(programs.builds(&name(engine)).len()),
        });
        let pairings =
            (totals.pairings.iter().zip(&totals.counts)).map(|(pair, &counts)| Pairing {
                first: name(pair[0]),
                second: name(pair[1]),
                figures: counts.into(),
            });
        Self {
            version: FORMAT_VERSION,
            rules: settings.rules.clone(),
            games: totals.counts.iter().flat_map(|counts| counts.games).sum(),
            scheduled: settings.games,
            figures: totals.against_field(0).into(),
            sprt: sprt_run.map(SprtState::from),
            engines: standings.collect(),
            pairings: pairings.collect(),
            reasons: totals.reasons.clone(),
            repeated_games: totals.repeats,
            repeated_pairs: NonZero::new(totals.repeated_pairs.len()),
            missing: ranges(expected.games(needed).filter(|&game| !totals.has(game))),
            missing_shards: Vec::new(),
            doubles: ranges(totals.doubles.iter().copied()),
        }
    }
}

/// Joins rising numbers into ranges, so that 1, 2, 3 and 7 become `[1, 3]` and `[7, 7]`.
fn ranges(games: impl Iterator<Item = u32>) -> Vec<[u32; 2]> {
    let mut ranges: Vec<[u32; 2]> = Vec::new();
    for game in games {
        match ranges.last_mut() {
            Some([_, last]) if *last + 1 == game => *last = game,
            _ => ranges.push([game, game]),
        }
    }
    ranges
}
