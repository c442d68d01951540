//! `mylly tables longest`.

use std::io::Write;

use anyhow::ensure;
use itertools::Itertools;
use mylly_engine::tables::{Prober, TableError};
use mylly_games::positions::RowFormat;
use mylly_rules::{Color, Position};
use mylly_solver::longest::{LongWin, Metric, longest_wins};
use serde::Serialize;

use super::choice::Choice;
use crate::cli::flags::Threads;
use crate::cli::streams::tell;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
    /// How many material balances to show, each with its longest win
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Count the plies to the next capture under the quiet limit, not to the end without it
    #[arg(long)]
    to_capture: bool,
    /// Print a JSON list instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Row {
    position: String,
    mover: u32,
    opponent: u32,
    plies: u32,
    /// `None` if the quiet limit of the rules is not solved.
    cursed: Option<bool>,
    line: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (tables, rules) = args.tables.one_with_rules()?;
    let quiet_limit = rules.draws.quiet_limit;
    let has_limit = quiet_limit > 0 && quiet_limit == tables.index().quiet_limit;
    ensure!(
        !args.to_capture || has_limit,
        "these tables have no distances under the quiet limit of these rules; `mylly solve` adds them"
    );
    let (metric, unit) = match args.to_capture {
        true => (
            Metric::Capture,
            format!("plies to a capture under a limit of {quiet_limit}"),
        ),
        false => (Metric::End, "plies with no quiet limit".into()),
    };
    let wins = (args.threads.pool()?).install(|| longest_wins(&tables, metric, args.count))?;
    let mut prober = Prober::of(&tables);
    let row = |LongWin { board, plies, line }| {
        let is_solved = has_limit && prober.has_distances(board.into());
        Ok::<_, TableError>(Row {
            position: Position::from_board(board, Color::White).to_string(),
            mover: board.own_men(),
            opponent: board.enemy_men(),
            plies,
            cursed: is_solved
                .then(|| prober.is_cursed(board.into()))
                .transpose()?,
            line: line.iter().map(ToString::to_string).collect(),
        })
    };
    let rows: Vec<_> = wins.into_iter().map(row).try_collect()?;
    let mut out = std::io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?;
    } else {
        RowFormat::Tabs.begin_under(&rules, &mut out)?;
        writeln!(
            out,
            "# position\tmover's men\topponent's men\t{unit}\tcursed\tline"
        )?;
        for Row {
            position,
            mover,
            opponent,
            plies,
            cursed,
            line,
        } in rows
        {
            let cursed = cursed.map_or("?", |it| if it { "yes" } else { "no" });
            let line = line.join(" ");
            writeln!(
                out,
                "{position}\t{mover}\t{opponent}\t{plies}\t{cursed}\t{line}"
            )?;
        }
    }
    if metric == Metric::End {
        tell("the lines are played with QuietLimit=0; --to-capture gives lines under the limit");
    }
    Ok(())
}
