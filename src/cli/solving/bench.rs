//! `mylly tables bench`: the speed of probes, and whether play keeps the values.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Context;
use mylly_engine::analysis::sampling::{fallible_game, play_out};
use mylly_engine::oracle::{BuiltIn, Standing};
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::geometry::ALL;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Game, Mix, Position, Rules, Value, Wdl};
use mylly_solver::verify::random_men;

use super::choice::Choice;
use crate::cli::flags::per_second;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
    /// How many won positions to play out
    #[arg(long, value_name = "N", default_value_t = 1000)]
    wins: u16,
    /// How many drawn positions to play out
    #[arg(long, value_name = "N", default_value_t = 0)]
    draws: u16,
    /// Only play out the positions
    #[arg(long)]
    no_probes: bool,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The games that the probes are timed on, and the size of the batch that is labelled.
const GAMES: usize = 1000;
const BATCH: usize = 4_000_000;

/// So many sets of positions in a row with none that is wanted end the search for one.
const PATIENCE: u32 = 10_000;

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let start = Instant::now();
    let (tables, mut rules) = args.tables.one_with_rules()?;
    let mut out = std::io::stdout().lock();
    writeln!(out, "open: {:.0?}", start.elapsed())?;
    // Smaller tables hold the whole of a game with fewer men.
    rules.classic.men = rules.classic.men.min(tables.index().extent.sliding as u8);
    let (mut prober, mut random) = (Prober::of(&tables), Random::new(args.seed));
    if !args.no_probes {
        time_probes(&mut prober, rules, &mut random, &mut out)?;
    }
    let mut prober = prober.with_large_caches();
    for (wdl, count, name) in [
        (Wdl::Win, args.wins, "won"),
        (Wdl::Draw, args.draws, "held"),
    ] {
        let (mut kept, mut by_rule) = (0, 0);
        for _ in 0..count {
            let (game, is_cursed) = example(&mut prober, (rules, wdl), &mut random)?;
            let position = *game.position();
            by_rule += u16::from(is_cursed);
            match play_out(&mut prober, game, &mut random)? == wdl {
                true => kept += 1,
                false => writeln!(out, "not {name}: {position}")?,
            }
        }
        writeln!(out, "{name} against best play: {kept} of {count}")?;
        if by_rule > 0 {
            writeln!(out, "drawn only by the quiet limit: {by_rule} of those")?;
        }
    }
    Ok(())
}

/// A position at a random count whose exact result is `wdl`, and whether the limit has made it so.
/// Such draws are the hardest to hold, so they are preferred.
fn example(
    prober: &mut Prober,
    (rules, wdl): (Rules, Wdl),
    random: &mut Random,
) -> anyhow::Result<(Game, bool)> {
    let mut found = Vec::new();
    for _ in 0..PATIENCE {
        for state in states(prober, rules, random)? {
            let position = *state.position();
            let may_be_quiet = position.is_past_placing() || rules.classic.slide_while_placing;
            let limit = state.quiet_limit().filter(|_| may_be_quiet).unwrap_or(1);
            let position = position.with_counters(random.below(limit as usize) as u32, 100);
            let (game, stored) = (
                Game::from_position(position, rules)?,
                prober.wdl(&position)?,
            );
            let standing = stored
                .map(|it| prober.standing(&game, it.into()))
                .transpose()?;
            if standing.and_then(Standing::value).map(Value::wdl) == Some(wdl) {
                found.push((game, standing == Some(Standing::Cursed)));
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    random.shuffle(&mut found);
    found.sort_by_key(|&(_, is_cursed)| is_cursed);
    found
        .pop()
        .context("the tables have no such position with an exact value")
}

/// The live states of one game, or with no tables for placing a few random ones with nearly equal men.
fn states(prober: &mut Prober, rules: Rules, random: &mut Random) -> anyhow::Result<Vec<Game>> {
    if Mix::of(&rules).is_some() && prober.covers(&Position::start(&rules)) {
        return Ok(fallible_game(prober, rules, random)?);
    }
    let counts = Vec::from_iter(u32::from(prober.rules.fewest_men)..=rules.classic.men.into());
    let mut games = Vec::new();
    for _ in 0..4 {
        let place = random.below(counts.len());
        let other = (place + random.below(3))
            .saturating_sub(1)
            .min(counts.len() - 1);
        let own = random_men(random, ALL, counts[place]);
        let board = Board::new(own, random_men(random, ALL & !own, counts[other]), 0, 0);
        if board.empty() != 0 {
            games.push(Game::from_position(
                Position::from_board(board, Color::White),
                rules,
            )?);
        }
    }
    games.retain(|game| game.outcome().is_none());
    Ok(games)
}

fn time_probes(
    prober: &mut Prober,
    rules: Rules,
    random: &mut Random,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let games = (0..GAMES).map(|_| states(prober, rules, random));
    let mut states = games.collect::<Result<Vec<_>, _>>()?.concat();
    // In the order of play, the caches would do most of the work.
    random.shuffle(&mut states);
    writeln!(out, "{} positions of {GAMES} games, warm:", states.len())?;
    writeln!(
        out,
        "win, draw or loss: {}",
        time_each(&states, |game| prober.wdl(game.position()))?
    )?;
    writeln!(
        out,
        "value with plies: {}",
        time_each(&states, |game| prober.value(game.position()))?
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
