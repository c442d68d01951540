//! Each player's thrown wins and draws, as a table and as JSON.

use std::io::{self, Write};

use mylly_engine::analysis::{PHASES, PlayerSummary, ThrowCount};
use serde::Serialize;

use super::wording::counted;

#[derive(Serialize)]
struct SummaryJson<'a> {
    player: &'a str,
    exact: bool,
    #[serde(flatten)]
    summary: &'a PlayerSummary,
}

pub fn write_summary_json(
    player: &str,
    summary: &PlayerSummary,
    out: &mut impl Write,
) -> io::Result<()> {
    let exact = summary.all.exact_moves == summary.all.moves;
    serde_json::to_writer(
        &mut *out,
        &SummaryJson {
            player,
            exact,
            summary,
        },
    )?;
    writeln!(out)
}

pub fn write_summary(
    player: &str,
    summary: &PlayerSummary,
    out: &mut impl Write,
) -> io::Result<()> {
    let certainty = match summary.all.moves - summary.all.exact_moves {
        0 => "exact values".to_owned(),
        rest => format!("estimates for {}", counted(rest as usize, "move")),
    };
    let games = counted(summary.games as usize, "game");
    writeln!(out, "{player}: {games}, judged by {certainty}")?;
    let (wins, draws) = ("wins thrown", "draws thrown");
    writeln!(out, "  {:8} {:>7} {wins:>17} {draws:>17}", "phase", "moves")?;
    let phases = PHASES.map(|name| (name, &summary.phases[name]));
    for (name, count) in phases.into_iter().chain([("all", &summary.all)]) {
        let ThrowCount {
            moves, won, drawn, ..
        } = count;
        let wins = format!("{} of {won}", count.wins_thrown);
        let draws = format!("{} of {drawn}", count.draws_thrown);
        writeln!(out, "  {name:8} {moves:>7} {wins:>17} {draws:>17}")?;
    }
    Ok(())
}
