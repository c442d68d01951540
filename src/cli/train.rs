//! `mylly train`: makes a network from the tables.

mod output;

use std::fs::File;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, bail};
use mylly_engine::eval::network::Network;
use mylly_games::positions::{Entry, Purpose, read_whole};
use mylly_solver::train::{Origin, RoundResult, TrainingPlan, train};

use self::output::Output;
use super::flags::{RuleFlags, classic_preset};
use crate::solve_request::folder_or_default;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The network file to write [default: where the engine looks, in MYLLY_NETWORKS or the data folder, if it beats the network in use]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// The tables of the whole game [default: where solve puts them]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// How much the network can hold
    #[arg(long, default_value = "large", ignore_case = true)]
    size: SizeFlag,
    /// Add the rules to those that this network knows, sharing its first layer
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    base: Option<PathBuf>,
    /// Sample games of this many men a side, to try the trainer on small tables; needs --out [default: all]
    // Without --out the engine would find the trial's network, and play whole games with it.
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u32).range(3..=12))]
    max_men: Option<u32>,
    /// A file of positions to keep out of training; the network that it starts from may have seen them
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
    #[arg(from_global)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SizeFlag {
    /// Like the built-in networks, and trained from nothing
    Small,
    /// Several times that, and grown from the built-in one
    Large,
}

fn origin(args: &Args) -> anyhow::Result<Origin> {
    let Some(path) = &args.base else {
        return Ok(match args.size {
            SizeFlag::Small => Origin::Nothing,
            SizeFlag::Large => Origin::BuiltIn,
        });
    };
    let flag = format!("--base {}", path.display());
    match mylly_host::networks::read(path).context(flag.clone())? {
        Network::Current(weights) => Ok(Origin::Base(Box::new(weights))),
        _ => bail!("{flag}: a network of version 1 cannot learn more rules"),
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.or_standard();
    let preset = classic_preset(&rules, "a network")?;
    let (all_men, name) = (preset.rules.men.into(), preset.name);
    let men = args.max_men.unwrap_or(all_men);
    if men > all_men {
        let why = format!("--max-men {men}: a side has {all_men} men under {name}\n");
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, why).exit();
    }
    let tables = mylly_host::tables::open(folder_or_default(args.tables.clone())?)?;
    let out = Output::new(args.out.clone(), preset, args.force)?;
    let position = |_, entry: Entry| Ok(*entry.game.position());
    let excluded = match &args.exclude {
        Some(path) => read_whole(
            File::open(path),
            path.display(),
            rules,
            Purpose::Positions,
            position,
        )?,
        None => Vec::new(),
    };
    let plan = TrainingPlan {
        preset,
        origin: origin(&args)?,
        men,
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
            "{:>5} s  round {round}/{}  {phase:<7} {samples:>9} samples  held-out loss {:.4} (built-in {:.4}), {:.2}% right",
            started.elapsed().as_secs(),
            plan.rounds,
            result.test_loss,
            result.built_in_loss,
            100.0 * result.test_accuracy,
        ));
    })?;
    out.write(&network, &tables, &plan)
}
