//! Subcommands that make and check tables.

mod bench;
mod extract;
mod meter;
mod solve;
mod stats;
mod trials;
mod verify;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use crate::tables::Tablebase;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Solve the game, and write the tables that let the engine play it perfectly
    Solve(solve::Args),
    /// Check or describe solved tables
    #[command(subcommand)]
    Tables(Tables),
}

#[derive(clap::Subcommand)]
pub(super) enum Tables {
    /// Check every checksum, and check values against their successors
    Verify(verify::Args),
    /// Count the wins, draws and losses of each material balance
    Stats(stats::Args),
    /// Time probes, and play out won positions
    #[command(hide = true)]
    Bench(bench::Args),
    /// Make the book that is built into the program from the whole game's tables
    #[command(hide = true)]
    Extract(extract::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Solve(args) => solve::run(args)?,
            Self::Tables(Tables::Verify(args)) => verify::run(args)?,
            Self::Tables(Tables::Stats(args)) => stats::run(args)?,
            Self::Tables(Tables::Bench(args)) => bench::run(args)?,
            Self::Tables(Tables::Extract(args)) => extract::run(args)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn folder_or_default(folder: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let folder = folder.or_else(Tablebase::default_folder);
    folder.context("there is no default folder for tables (see MYLLY_TABLES), so name one")
}

#[derive(clap::Args)]
struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.with_context(|| format!("cannot start {threads} threads"))
    }
}
