//! `mylly sample`: prints positions, no two of which are alike.

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::{bail, ensure};
use clap::value_parser;
use mylly_engine::analysis::sampling::{Sample, SampleKind, Sampler};
use mylly_engine::analysis::{SeenPositions, phase};
use mylly_games::positions::{Cell, RowFormat};
use mylly_rules::Rules;
use rayon::prelude::*;

use super::flags::{RuleFlags, TableFlags, Threads};
use super::meter::Meter;
use super::missing_tables::{are_whole, how_to_solve};
use super::streams::tell;

/// As many as the filter of positions has room for.
const MAX_COUNT: u64 = 100_000_000;
/// Each thread plays this many games between two printings.
const GAMES_PER_BATCH: usize = 32;
/// If so many games in a row give nothing new, there is taken to be no more.
const BARREN_GAMES: u64 = 20_000;
/// The same for level openings, of which each game tries dozens.
const BARREN_LEVEL_GAMES: u64 = 300;
/// If the first so many games have no exact value, none will.
const UNSOLVED_GAMES: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many positions to print
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_COUNT))]
    count: u64,
    /// Which positions
    #[arg(long, default_value = "any", ignore_case = true)]
    kind: KindFlag,
    /// The same seed gives the same positions, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each position, on a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tables: TableFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindFlag {
    /// From plausible games, in all phases
    Any,
    /// Most moves throw the value away; the others are listed, for `misplays`. Needs exact values
    Critical,
    /// Critical, from nearly perfect games, and beyond a count of men. Needs the whole tables
    Subtle,
    /// Drawn but sharp, for `match --openings`. Needs exact values
    Openings,
    /// Five to ten random placements that are drawn, or that a search finds level where no value is known
    Level,
}

/// The games so far.
#[derive(Default)]
struct Tally {
    games: u64,
    printed: u64,
    last_fruitful_game: u64,
    asked: u64,
    solved: u64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (kind, tables) = match args.kind {
        KindFlag::Any => (SampleKind::Any, None),
        KindFlag::Critical => (SampleKind::Critical, args.tables.open()?),
        KindFlag::Subtle => (SampleKind::Subtle, args.tables.open()?),
        KindFlag::Level => (SampleKind::Level, args.tables.open()?),
        KindFlag::Openings => (SampleKind::Openings, args.tables.open()?),
    };
    let (rules, pool) = (args.rules.or_standard(), args.threads.pool()?);
    if matches!(kind, SampleKind::Openings | SampleKind::Subtle) {
        // The search knows all that is built in, so no position within that could test it.
        ensure!(are_whole(tables.as_ref(), &rules)?, no_values(&rules));
    }
    let sampler = |_| {
        Mutex::new(Sampler::new(
            mylly_host::native(),
            kind,
            rules,
            args.seed,
            tables.clone(),
        ))
    };
    let samplers = Vec::from_iter((0..pool.current_num_threads()).map(sampler));
    let play = |number| {
        let own = &samplers[rayon::current_thread_index().unwrap_or(0)];
        own.lock().expect("no sampler has panicked").play(number)
    };

    let (mut seen, mut tally) = (SeenPositions::default(), Tally::default());
    let (meter, format) = (Meter::for_long_work(), RowFormat::json_if(args.json));
    while tally.printed < args.count {
        let numbers = tally.games..tally.games + (GAMES_PER_BATCH * samplers.len()) as u64;
        let harvests: Vec<_> = pool.install(|| numbers.into_par_iter().map(play).collect());
        let mut text = Vec::new();
        for harvest in harvests {
            if tally.printed == args.count {
                break;
            }
            let harvest = harvest?;
            tally.games += 1;
            tally.asked += harvest.asked;
            tally.solved += harvest.solved;
            for sample in &harvest.samples {
                if tally.printed < args.count && seen.insert(&sample.position) {
                    if tally.printed == 0 {
                        format.begin_under(&rules, &mut text)?;
                    }
                    write_sample(sample, &rules, format, &mut text)?;
                    (tally.printed, tally.last_fruitful_game) = (tally.printed + 1, tally.games);
                }
            }
        }
        meter.aside(|| io::stdout().write_all(&text))?;
        tally.check(kind, args.count, &rules)?;
        let news = format!("{} of {} positions", tally.printed, args.count);
        meter.tally(Some(tally.printed as f64 / args.count as f64), &news);
    }
    drop(meter);
    if let Some(gap) = tally.gap(&rules) {
        tell(&format!("note: the sample is one-sided: {gap}"));
    }
    Ok(())
}

impl Tally {
    /// Fails once more games would be in vain.
    fn check(&self, kind: SampleKind, count: u64, rules: &Rules) -> anyhow::Result<()> {
        ensure!(
            self.asked == 0 || self.solved > 0 || self.games < UNSOLVED_GAMES,
            no_values(rules)
        );
        let barren = match kind {
            SampleKind::Level => BARREN_LEVEL_GAMES,
            _ => BARREN_GAMES,
        };
        if self.games - self.last_fruitful_game >= barren {
            let gap = self.gap(rules).map(|gap| format!("; {gap}"));
            bail!(
                "found only {} of {count} positions: {barren} more games gave no new one{}",
                self.printed,
                gap.unwrap_or_default()
            );
        }
        Ok(())
    }

    /// Says so if positions were passed over for want of their values.
    fn gap(&self, rules: &Rules) -> Option<String> {
        (self.solved < self.asked).then(|| {
            let (solved, asked, advice) = (self.solved, self.asked, how_to_solve(rules));
            format!("only {solved} of the {asked} positions met had exact values, since {advice}")
        })
    }
}

fn no_values(rules: &Rules) -> String {
    let advice = how_to_solve(rules);
    format!("this kind needs exact values, and there are none: {advice}")
}

fn write_sample(
    Sample { position, solution }: &Sample,
    rules: &Rules,
    format: RowFormat,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    let mut row = vec![("position", Cell::Position(position))];
    if solution.is_some() || format == RowFormat::Json {
        row.push(("phase", Cell::Text(phase(position, rules))));
    }
    if let Some(solution) = solution {
        row.push(("value", Cell::Wdl(solution.wdl)));
        row.push(("moves", Cell::Moves(&solution.sound_moves)));
    }
    format.write_under(rules, &row, text)
}
