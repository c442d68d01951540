//! `mylly tables stats`.

use std::io::Write;

use indicatif::DecimalBytes;
use mylly_solver::{Stats, stats};

use super::choice::Choice;
use crate::cli::streams::tell;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let stats = stats(&*args.tables.one()?)?;
    let mut out = std::io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&stats)?)?;
        return Ok(());
    }
    writeln!(
        out,
        "# mover's men\topponent's men\twins\tdraws\tlosses\tlongest win\tlongest loss"
    )?;
    for row in &stats.balances {
        writeln!(
            out,
            "{}\t{}\t{}\t{}\t{}\t{}\t{}",
            row.mover,
            row.opponent,
            row.wins,
            row.draws,
            row.losses,
            row.longest_win,
            row.longest_loss
        )?;
    }
    tell(&summary(&stats));
    if stats.quiet_limit > 0 {
        tell(&effect_of_limit(&stats));
    }
    Ok(())
}

fn effect_of_limit(stats: &Stats) -> String {
    let rows = || stats.balances.iter();
    let cursed: u64 = rows().filter_map(|row| row.cursed_wins).sum();
    let longest = rows().filter_map(|row| row.longest_capture).max();
    format!(
        "up to {} men a side the counts are under a quiet limit of {}: {cursed} wins are cursed, and the longest forced capture takes {} plies",
        stats.max_men_limited,
        stats.quiet_limit,
        longest.unwrap_or(0)
    )
}

fn summary(stats: &Stats) -> String {
    let placing = match stats.max_men_placing {
        0 => "no placing".to_owned(),
        men => format!("placing up to {men}"),
    };
    let state = if stats.finished {
        ""
    } else {
        "; the solve has not finished"
    };
    format!(
        "rules {}, sliding up to {} men a side, {placing}: {} positions in {} files, {}{state}",
        stats.rules,
        stats.max_men,
        stats.positions,
        stats.files,
        DecimalBytes(stats.bytes)
    )
}
