//! `mylly tables openings`.

use std::collections::HashSet;
use std::io::{BufWriter, Write};

use anyhow::{Context, ensure};
use mylly_engine::oracle::Oracle;
use mylly_games::positions::{Cell, RowFormat};
use mylly_rules::{Color, Game, Position, Wdl};
use mylly_solver::Goal;

use super::choice::Choice;
use crate::cli::flags::flags_of;
use crate::cli::streams::tell;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
    /// How many men are placed, by both sides together; each more gives about five times the rows
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=8))]
    placements: u8,
    /// Print a JSON object on each line instead of a table
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (set, rules) = args.tables.one_with_rules()?;
    let tables = mylly_host::tables::open(args.tables.places()?.0)?;
    let solve = format!("`mylly solve {}`", flags_of(rules));
    ensure!(
        Goal::of(&rules)?.is_whole(),
        "placing cannot be solved under `{rules}`, so its openings have no known values"
    );
    ensure!(
        set.index().extent.placing >= rules.classic.men.into(),
        "the openings need the tables of the whole game, which {solve} makes"
    );
    let mut oracle = Oracle::new(None, Some(tables)).with_large_caches();
    let (mut out, mut counts) = (BufWriter::new(std::io::stdout().lock()), [0; 3]);
    let format = RowFormat::json_if(args.json);
    format.begin_under(&rules, &mut out)?;
    if !args.json {
        writeln!(out, "# position\tvalue\tplayed")?;
    }
    let mut print = |game: &Game| {
        let position = game.position();
        let wdl = oracle.result(game)?.with_context(|| {
            format!("`{position}` has no exact value until {solve} has solved the quiet limit")
        })?;
        let is_white = position.side_to_move() == Color::White;
        counts[if is_white {
            wdl as usize
        } else {
            2 - wdl as usize
        }] += 1;
        let row = [
            ("position", Cell::Position(position)),
            ("value", Cell::Wdl(wdl)),
            ("played", Cell::Moves(game.moves())),
        ];
        Ok(format.write_under(&rules, &row, &mut out)?)
    };
    let (game, seen) = (&mut Game::new(rules), &mut HashSet::new());
    for_each_opening(game, args.placements, seen, &mut print)?;
    out.flush()?;
    let [white, drawn, black] = [Wdl::Win, Wdl::Draw, Wdl::Loss].map(|it| counts[it as usize]);
    tell(&format!(
        "under `{rules}`, White wins {white} of these, {drawn} are drawn, and Black wins {black}"
    ));
    Ok(())
}

/// Visits each symmetry class that so many more `placements` lead to, by its first moves in ASCII order.
fn for_each_opening(
    game: &mut Game,
    placements: u8,
    seen: &mut HashSet<Position>,
    visit: &mut dyn FnMut(&Game) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if !seen.insert(game.position().canonical()) {
        return Ok(());
    } else if placements == 0 {
        return visit(game);
    }
    for turn in game
        .legal_moves()
        .into_iter()
        .filter(|it| it.is_placement())
    {
        game.play(turn)?;
        for_each_opening(game, placements - 1, seen, visit)?;
        game.undo();
    }
    Ok(())
}
