//! `mylly train`: makes a network.

mod output;

use std::fs::File;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, bail};
use mylly_engine::eval::network::Network;
use mylly_games::positions::{Entry, Purpose, read_whole};
use mylly_rules::{Preset, Rules};
use mylly_solver::train::{Origin, RoundResult, TrainingPlan, solvable_part, train};

use self::output::Output;
use super::flags::RuleFlags;
use crate::solve_request::folder_or_default;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The network file to write [default: where the engine looks, in MYLLY_NETWORKS or the data folder, if it beats the network in use]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// The tables of all that can be solved of the game [default: where solve puts them]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// How much the network can hold
    #[arg(long, default_value = "large", ignore_case = true)]
    size: SizeFlag,
    /// Add the rules to those that this network knows, sharing its first layer
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    base: Option<PathBuf>,
    /// Start from a copy of this network, even if it is for other rules, and train all of it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "base"])]
    from: Option<PathBuf>,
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
    /// Rounds of sampling and training [default: 6, or 60 under regional rules]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1000))]
    rounds: Option<u64>,
    /// Games to sample in each round; a thousand classic ones take about 50 MB [default: 5000, or 30000 under regional rules]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,
    /// Positions to show to each half of the network in each round [default: 40000000, or 3000000 under regional rules]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    steps: Option<u64>,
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
    let read = |flag: &str, path: &PathBuf| {
        let flag = format!("{flag} {}", path.display());
        match mylly_host::networks::read(path).context(flag.clone())? {
            Network::Current(weights) => Ok(Box::new(weights)),
            _ => bail!("{flag}: a network of version 1 cannot be trained further"),
        }
    };
    Ok(match (&args.base, &args.from, args.size) {
        (Some(path), ..) => Origin::Base(read("--base", path)?),
        (_, Some(path), _) => Origin::Copy(read("--from", path)?),
        (.., SizeFlag::Small) => Origin::Nothing,
        (.., SizeFlag::Large) => Origin::BuiltIn,
    })
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.or_standard();
    let preset = Preset::of(&rules).with_context(|| {
        let names = Vec::from_iter(Rules::presets()).join(", ");
        format!("a network cannot be made for `{rules}`, but only for {names}")
    })?;
    let (all_men, name) = (preset.rules.classic.men.into(), preset.name);
    let men = args.max_men.unwrap_or(all_men);
    if men > all_men {
        let why = format!("--max-men {men}: a side has {all_men} men under {name}\n");
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, why).exit();
    }
    let tables = match solvable_part(preset) {
        Some(_) => Some(mylly_host::tables::open(folder_or_default(
            args.tables.clone(),
        )?)?),
        None => None,
    };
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
    // A network that learns from its own games needs many short rounds.
    let (rounds, games, steps) = match preset.is_classic() {
        true => (6, 5000, 40_000_000),
        false => (60, 30_000, 3_000_000),
    };
    let plan = TrainingPlan {
        preset,
        origin: origin(&args)?,
        men,
        seed: args.seed,
        rounds: args.rounds.unwrap_or(rounds),
        games_per_round: args.games.unwrap_or(games),
        steps_per_round: args.steps.unwrap_or(steps),
        excluded,
    };

    let started = Instant::now();
    let network = train(tables.as_ref(), &plan, |result| {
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
    out.write(&network, tables.as_ref(), &plan)
}
