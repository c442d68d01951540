//! `mylly solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use indicatif::{DecimalBytes, HumanDuration};
use mylly_engine::tables::{Extent, Prober};
use mylly_host::folders::{place_of, places};
use mylly_host::memory::free_bytes;
use mylly_rules::util::text::printable;
use mylly_rules::{FEWEST_MEN, Game, Rules, Value};
use mylly_solver::{Plan, solvable_preset, stats};

use crate::cli::flags::{RuleFlags, Threads, folder_or_default};
use crate::cli::meter::Meter;
use crate::cli::streams::tell;

const ABOUT_RULES: &str = "The preset to solve: standard, mylly, noflying, lasker, morabaraba or twelve [default: standard]";

#[derive(clap::Args)]
#[command(mut_arg("rules", |flag| flag.help(ABOUT_RULES).hide_possible_values(true)))]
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
    let (preset, start) = (solvable_preset(&rules)?, Instant::now());
    if rules.draws != Rules::STANDARD.draws {
        tell("note: tables are the same whatever the rules on repetition and quiet moves");
    }
    let men = u32::from(preset.rules.men);
    let sliding = args.max_men.unwrap_or(men);
    if !(FEWEST_MEN..=men).contains(&sliding) {
        let message = format!(
            "--max-men: {sliding} is not in {FEWEST_MEN}..={men}, as it must be under `{}`\n",
            preset.name
        );
        clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).exit();
    }
    let (folder, neighbours) = match args.out {
        Some(folder) => (folder, Vec::new()),
        None => {
            let data = folder_or_default(None)?;
            let folder = place_of(preset, &data);
            let others = places(&data).filter(|place| *place != folder).collect();
            (folder, others)
        }
    };
    let placing = if args.placing || args.max_men.is_none() {
        sliding
    } else {
        0
    };
    args.threads.pool()?.install(|| {
        let plan = Plan::new(
            &folder,
            preset,
            Extent { sliding, placing },
            &neighbours,
            args.force,
        )?;
        let (disk, memory) = (plan.disk_bytes(), plan.memory_bytes());
        if plan.files_to_keep() > 0 {
            tell(&format!(
                "{} files in {} are solved already",
                plan.files_to_keep(),
                folder.display()
            ));
        }
        if !args.force {
            check_room("disk space", disk, fs4::available_space(&folder).ok())?;
            check_room("memory", memory, free_bytes())?;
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
    writeln!(out, "the longest win takes {} plies", longest.unwrap_or(0))?;
    if let Some(value) = Prober::of(&tables).position_value(Game::new(rules).position())? {
        let whose = if value == Value::Draw {
            ""
        } else {
            " for the first player"
        };
        writeln!(out, "the start is a {value}{whose}")?;
    }
    Ok(())
}

/// A system that does not say how much is free gets the benefit of the doubt.
fn check_room(what: &str, needed: u64, free: Option<u64>) -> anyhow::Result<()> {
    let free = free.unwrap_or(u64::MAX);
    ensure!(
        free >= needed,
        "too little {what}: the solve needs up to {}, and {} is free; solve less with --max-men, or try anyway with --force",
        DecimalBytes(needed),
        DecimalBytes(free)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_little_room_is_refused_with_both_figures() {
        let error = check_room("memory", 6_000_000_000, Some(512_000_000)).unwrap_err();
        assert!(error.to_string().starts_with(
            "too little memory: the solve needs up to 6.00 GB, and 512.00 MB is free"
        ));
        assert!(check_room("memory", 5, Some(5)).is_ok());
        assert!(check_room("memory", 5, None).is_ok());
    }
}
