//! `mylly solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;
use indicatif::{DecimalBytes, HumanDuration};
use mylly_engine::oracle::Standing;
use mylly_engine::tables::Prober;
use mylly_rules::util::text::printable;
use mylly_rules::{Game, Value};
use mylly_solver::{Goal, stats};

use crate::cli::flags::{RuleFlags, Threads};
use crate::cli::meter::Meter;
use crate::cli::streams::tell;
use crate::solve_request::SolveRequest;

#[derive(clap::Args)]
#[command(mut_arg("rules", |flag| flag.help("The preset to solve [default: standard]")))]
pub(in crate::cli) struct Args {
    /// The folder to write to [default: these rules' place where the engine looks: in MYLLY_TABLES, or the data folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Solve only sliding and flying, with up to this many men a side
    #[arg(long, value_name = "N")]
    max_men: Option<u32>,
    /// With --max-men, solve placing too, for that many men a side on the board and in hand
    #[arg(long, requires = "max_men")]
    placing: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    threads: Threads,
    /// Start even if free memory or disk space seems too little, and replace files that are no tables
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.or_standard();
    let goal = Goal::of(&rules)?;
    let start = Instant::now();
    let request = SolveRequest {
        rules,
        folder: args.out,
        max_men: args.max_men,
        placing: args.placing,
        force: args.force,
    };
    if let Err(why) = request.extent() {
        let message = format!("--max-men: {why}\n");
        clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).exit();
    }
    if !goal.is_whole() {
        tell(&format!(
            "placing is not solved, since the tables cannot hold it with {}; from its end the game is that of `{}`",
            goal.obstacles.join(" and "),
            goal.rules
        ));
    }
    let folder = request.place()?;
    args.threads.pool()?.install(|| {
        let plan = request.plan()?;
        let (disk, memory) = (plan.disk_bytes(), plan.memory_bytes());
        if plan.files_to_keep() > 0 {
            tell(&format!(
                "{} files in {} are solved already",
                plan.files_to_keep(),
                folder.display()
            ));
        }
        request.check_room(&plan).map_err(|lack| {
            anyhow!("{lack}; solve less with --max-men, or try anyway with --force")
        })?;
        if let Some(old) = plan.replaced_limit() {
            tell(&format!(
                "a set serves one quiet limit, so its files for {old} will lie unused until you solve with QuietLimit={old} again"
            ));
        }
        if plan.files_to_copy() > 0 {
            tell(&format!(
                "{} files are copied from other rules",
                plan.files_to_copy()
            ));
        }
        if plan.files_to_make() > 0 {
            tell(&format!(
                "solving {} files into {}, with up to {} of disk and {} of memory",
                plan.files_to_make(),
                folder.display(),
                DecimalBytes(disk),
                DecimalBytes(memory)
            ));
        }
        let meter = Meter::start();
        anyhow::Ok(plan.run(&|table, done| meter.show(done, &table.file_name()))?)
    })?;

    let (tables, mut out) = (mylly_host::tables::open_set(&folder)?, std::io::stdout());
    let stats = stats(&tables)?;
    let positions = stats.positions;
    let bytes = DecimalBytes(stats.bytes);
    let time = HumanDuration(start.elapsed());
    writeln!(
        out,
        "solved {positions} positions in {time}: {bytes} in {}",
        printable(&folder.to_string_lossy())
    )?;
    let longest = stats
        .balances
        .iter()
        .map(|balance| balance.longest_win)
        .max();
    writeln!(
        out,
        "the longest win takes {} plies, with no quiet limit",
        longest.unwrap_or(0)
    )?;
    let (mut prober, game) = (Prober::of(&tables), Game::new(rules));
    let start = goal
        .is_whole()
        .then(|| prober.position_value(game.position()));
    if let Some(value) = start.transpose()?.flatten() {
        let (value, proviso) = match prober.standing(&game, value)? {
            Standing::Exact(value) => (value, ""),
            Standing::Cursed => (Value::Draw, ", by the quiet limit"),
            Standing::Unproved => (value, ", with no quiet limit"),
        };
        let whose = if value == Value::Draw {
            ""
        } else {
            " for the first player"
        };
        writeln!(out, "the start is a {value}{whose}{proviso}")?;
    }
    Ok(())
}
