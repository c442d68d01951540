//! `mylly train`: makes a network from the tables.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;

use crate::positions::{Entry, Purpose, read_file};
use crate::rules::Rules;
use crate::tables::Tablebase;
use crate::train::{Plan, RoundResult, train};
use crate::util::files::Replacement;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The tables of the whole game [default: where solve puts them]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Sample games of this many men a side, to try the trainer on small tables
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u32).range(3..=9))]
    max_men: u32,
    /// A file of positions to keep out of training
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,
    /// The same seed and sizes give the same network on every machine
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Rounds of sampling and training
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(1..=100))]
    rounds: u64,
    /// Games to sample in each round; a thousand take about 50 MB
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Positions to show to each half of the network in each round
    #[arg(long, default_value_t = 40_000_000, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    steps: u64,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let folder = args.tables.or_else(Tablebase::default_folder);
    let tables = Tablebase::open(folder.context("name the tables with --tables")?)?;
    // Tried first, so that a file that cannot be written is found before an hour's work.
    let cannot_write = || format!("cannot write {}", args.out.display());
    anyhow::ensure!(!args.out.is_dir(), "{}: it is a folder", cannot_write());
    drop(Replacement::begin(&args.out).with_context(cannot_write)?);
    let position = |_, entry: Entry| Ok(*entry.game.position());
    let excluded = match &args.exclude {
        Some(path) => read_file(path, Rules::STANDARD, Purpose::Positions, position)?,
        None => Vec::new(),
    };
    let plan = Plan {
        men: args.max_men,
        seed: args.seed,
        rounds: args.rounds,
        games_per_round: args.games,
        steps_per_round: args.steps,
        excluded,
    };

    let started = Instant::now();
    let network = train(&tables, &plan, |result| {
        let RoundResult {
            round,
            phase,
            samples,
            ..
        } = result;
        // Losing the reader of the progress must not lose the network.
        crate::cli::streams::tell(&format!(
            "{:>5} s  round {round}/{}  {phase:<7} {samples:>9} samples  held-out loss {:.4}, {:.2}% right",
            started.elapsed().as_secs(),
            plan.rounds,
            result.test_loss,
            100.0 * result.test_accuracy,
        ));
    })?;
    // Only now is there a temporary file, and finishing it takes no longer than clearing it away.
    let _ = ctrlc::set_handler(|| {});
    let write = || {
        let mut file = Replacement::begin(&args.out)?;
        file.write_all(&network.to_bytes())?;
        file.commit()
    };
    write().with_context(cannot_write)
}
