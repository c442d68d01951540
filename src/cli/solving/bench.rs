//! `mylly tables bench`: the speed of probes, and how many won positions are won in play.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Context;
use mylly_engine::analysis::sampling::{convert, fallible_game};
use mylly_engine::oracle::{BuiltIn, Standing};
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Game, Rules, Wdl};

use super::choice::Choice;
use crate::cli::flags::per_second;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
    /// How many won positions to play out
    #[arg(long, value_name = "N", default_value_t = 1000)]
    wins: u16,
    /// Play without the quiet limit
    #[arg(long)]
    no_quiet_limit: bool,
    /// Only play out the won positions
    #[arg(long)]
    no_probes: bool,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The games that the probes are timed on, and the size of the batch that is labelled.
const GAMES: usize = 1000;
const BATCH: usize = 4_000_000;

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let start = Instant::now();
    let tables = args.tables.one()?;
    let mut out = std::io::stdout().lock();
    writeln!(out, "open: {:.0?}", start.elapsed())?;
    let index = tables.index();
    let mut rules = Rules::of(index.preset.rules);
    let men = index.extent.placing.to_string();
    // Smaller tables hold the whole of a game with fewer men.
    rules
        .set("Men", &men)
        .context("the benchmark needs tables with placing")?;
    if args.no_quiet_limit {
        rules.draws.quiet_limit = 0;
    } else if index.quiet_limit > 0 {
        rules.draws.quiet_limit = index.quiet_limit;
    }
    let mut random = Random::new(args.seed);
    let mut prober = Prober::of(&tables);

    if !args.no_probes {
        time_probes(&mut prober, rules, &mut random, &mut out)?;
    }
    let (mut played, mut won) = (0, 0);
    while played < args.wins {
        let mut wins = Vec::new();
        for game in fallible_game(&mut prober, rules, &mut random)? {
            if prober.wdl(board(&game))? == Some(Wdl::Win)
                && prober.standing(&game, Wdl::Win.into())? != Standing::Cursed
            {
                wins.push(*game.position());
            }
        }
        // The first won position of a game is the furthest from its end.
        if let Some(&position) = wins.first() {
            played += 1;
            match convert(&mut prober, rules, position, &mut random)? {
                None => won += 1,
                Some(failure) => writeln!(out, "not won: {failure}")?,
            }
        }
    }
    writeln!(out, "won against best defence: {won} of {played}")?;
    Ok(())
}

fn time_probes(
    prober: &mut Prober,
    rules: Rules,
    random: &mut Random,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut states = Vec::new();
    for _ in 0..GAMES {
        states.extend(fallible_game(prober, rules, random)?);
    }
    // In the order of play, the caches would do most of the work.
    random.shuffle(&mut states);
    writeln!(out, "{} positions of {GAMES} games, warm:", states.len())?;
    writeln!(
        out,
        "win, draw or loss: {}",
        time_each(&states, |game| prober.wdl(board(game)))?
    )?;
    writeln!(
        out,
        "value with plies: {}",
        time_each(&states, |game| prober.value(board(game)))?
    )?;
    let roots = &states[..states.len().min(5000)];
    writeln!(
        out,
        "advice: {}",
        time_each(roots, |game| prober.advise(game, &game.legal_moves()))?
    )?;
    let built_in = |game: &Game| {
        Ok(BuiltIn::under(&mylly_host::ASSETS, &rules, usize::MAX)
            .map(|mut it| it.best_moves(game, &game.legal_moves())))
    };
    writeln!(out, "built-in advice: {}", time_each(roots, built_in)?)?;

    let leaves: Vec<_> = (0..BATCH)
        .map(|number| leaf(&states[number % states.len()], random))
        .collect();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let start = Instant::now();
    one_thread.install(|| mylly_solver::bulk::label(prober, &leaves))?;
    writeln!(
        out,
        "labels in bulk, one thread: {} a second",
        per_second(BATCH as u64, start.elapsed())
    )?;
    Ok(())
}

fn board(game: &Game) -> Board {
    game.position().board()
}

/// Times the second of two passes.
fn time_each<T>(
    games: &[Game],
    mut work: impl FnMut(&Game) -> Result<T, TableError>,
) -> Result<String, TableError> {
    let mut times = Vec::new();
    for game in games.iter().chain(games) {
        let start = Instant::now();
        black_box(work(game)?);
        times.push(start.elapsed());
    }
    let times = &mut times[games.len()..];
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let (most, worst) = (times[times.len() * 99 / 100], times[times.len() - 1]);
    Ok(format!(
        "mean {mean:.1?}, 99% within {most:.1?}, worst {worst:.1?}"
    ))
}

/// A board up to six random plies on, like the leaf of a search.
fn leaf(game: &Game, random: &mut Random) -> Board {
    let mut position = *game.position();
    for _ in 0..=random.below(6) {
        if let Some(turn) = random.pick(&position.moves(game.rules())) {
            position = position.after(turn, game.rules());
        }
    }
    position.board()
}
