//! `mylly match`: plays a match, or resumes one.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::value_parser;
use mylly::Dialect;
use mylly::client::ClientError;
use mylly_engine::search::Control;
use mylly_rules::Rules;

use super::adjudication_flags::{AdjudicationFlags, read_words};
use super::engine_flags::{EngineLineUp, LimitFlags};
use super::report;
use crate::arena::{ArenaError, Book, MAX_GAMES, Match, MatchProgress, MatchSettings, Shard, Sprt};
use crate::cli::flags::RuleFlags;
use crate::cli::meter::Meter;
use crate::cli::signals::on_signal;
use crate::cli::streams::tell;

pub(super) const AFTER_HELP: &str = "\
Examples:
  mylly match --engine cmd=./new --engine cmd=./old --games 20000 \\
    --tc 1+0.01 --sprt elo0=0 elo1=5 --out test
  mylly match --engine cmd=mylly --games 200 --movetime 20 --out sanmill \\
    --engine cmd=tgf args='mill uci' proto=sanmill
  mylly match --engine cmd=./new --engine cmd=./a --engine cmd=./b --gauntlet \\
    --each tc=10+0.1 option.Hash=64 --games 400 --pgn games.pgn --out field

The same command resumes a match that was cut short, and a larger --games extends it.

Exit status: 0 done or SPRT passed, 1 error, 2 bad usage, 3 SPRT failed, 4 SPRT undecided, 130 interrupted.";

const BAD_USAGE: u8 = 2;
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    engines: EngineLineUp,
    /// The number of games in all; the most that an SPRT may take
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: u32,
    /// The first engine plays each of the others, which do not meet [default: a round robin]
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Games to play at a time
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// A file of positions, lists of moves or game records, or `sharp` for the built-in book [default: random openings that are drawn or level]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The order in which --openings are played
    #[arg(
        long,
        value_enum,
        default_value_t,
        ignore_case = true,
        requires = "openings"
    )]
    order: Order,
    /// The seed of the random openings, or of their random order
    #[arg(long, visible_alias = "srand", default_value_t = 0)]
    seed: u64,
    /// The plies to take from each of --openings, or the length of the random openings, up to 40 [default: all; 4, and more once those run short]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u32>,
    /// Stop when an SPRT decides: elo0=0 elo1=5 [alpha=0.05] [beta=0.05] [model=logistic|normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Play only part I of N, from 1/N to N/N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep a copy of the match's games in this file, with their openings, scores and times
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[arg(from_global)]
    force: bool,
    /// Go on although an engine is not the build that played the earlier games
    #[arg(long)]
    allow_changed_engines: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    adjudication: AdjudicationFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    #[default]
    Sequential,
    Random,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (folder, json) = (args.out.clone(), args.json);
    let played = read_match(args).and_then(|it| {
        let stop = stop_on_signal().map_err(|why| format!("cannot listen for Ctrl-C: {why}"))?;
        let (meter, name) = (Meter::start(), &it.settings.engines[0].name);
        it.run(&folder, &stop, |now| show_progress(&meter, name, now))
    });
    match played {
        Ok(mut summary) => {
            let is_complete = std::mem::take(&mut summary.missing).is_empty();
            report::print(&summary, json)?;
            if is_complete {
                return Ok(report::exit_code(&summary));
            }
        }
        Err(ArenaError::Usage(why)) => {
            tell(&format!("error: {why}"));
            return Ok(BAD_USAGE.into());
        }
        Err(ArenaError::Engine {
            cause: ClientError::Interrupted,
            ..
        }) => {}
        Err(error) => return Err(error.into()),
    }
    tell("Interrupted. The same command resumes the match.");
    Ok(INTERRUPTED.into())
}

fn read_match(args: Args) -> Result<Match, ArenaError> {
    let mut engines = args.engines.0;
    engines.iter_mut().for_each(|it| args.limits.apply_to(it));
    let conventions = crate::arena::conventions_in(&args.out)?;
    let sprt = read_words("--sprt", &args.sprt, Sprt::parse).map_err(ArenaError::Usage)?;
    let adjudication = (args.adjudication.read(conventions)).map_err(ArenaError::Usage)?;
    let dialects: Vec<_> = engines.iter().map(|engine| engine.proto).collect();
    let named_rules = args.rules.or_standard();
    let rules = match conventions.common_rules {
        true => common_rules(named_rules, &dialects),
        false => named_rules,
    };
    let mut book = match &args.openings {
        Some(path) => Book::read(path, [named_rules, rules], args.opening_plies, &dialects)?,
        None => Book::generated(rules, args.seed, args.opening_plies).map_err(ArenaError::Usage)?,
    };
    let shuffle = (args.order == Order::Random).then_some(args.seed);
    if let Some(seed) = shuffle {
        book.shuffle(seed);
    }
    let settings = MatchSettings {
        games: args.games,
        rules: rules.to_string(),
        openings: book.source.clone(),
        shuffle,
        gauntlet: args.gauntlet,
        adjudication,
        conventions,
        sprt,
        shard: args.shard.filter(|&shard| shard != Shard::WHOLE),
        engines,
    };
    Ok(Match {
        settings,
        book,
        concurrency: args.concurrency.into(),
        engines_may_change: args.allow_changed_engines,
        pgn: args.pgn,
        force: args.force,
    })
}

/// `name` is the engine whose score is shown.
fn show_progress(meter: &Meter, name: &str, progress: &MatchProgress) {
    let (played, total) = (progress.played, progress.total);
    let Some(record) = progress.record else {
        if played > 0 {
            meter.tell(&format!("Resuming after {played} of {total} games."));
        }
        return meter.resume(played, total);
    };
    if let Some(forfeit) = &record.forfeit {
        let (game, reason) = (record.game, &record.reason);
        meter.tell(&format!(
            "Game {game}: {} forfeits ({reason}): {}",
            forfeit.engine, forfeit.detail
        ));
    }
    meter.count(played, total, || {
        let llr = progress.llr().map(|llr| format!(", LLR {llr:.2}"));
        let figures = report::score_line(&progress.figures());
        format!("{name} {figures}{}", llr.unwrap_or_default())
    });
}

/// Sanmill never flies with men in hand, so in its matches nobody may.
fn common_rules(named: Rules, dialects: &[Dialect]) -> Rules {
    let mut rules = named;
    rules.classic.fly_while_placing &= !dialects.contains(&Dialect::Sanmill);
    if rules.plays_like(&named) {
        return named;
    }
    tell(&format!(
        "Sanmill never flies with men in hand, so the match is played by {rules}."
    ));
    rules
}

/// Returns a control that is stopped by a signal.
fn stop_on_signal() -> Result<Arc<Control>, ctrlc::Error> {
    let stop = Arc::new(Control::default());
    let own = stop.clone();
    on_signal(move || own.stop())?;
    Ok(stop)
}
