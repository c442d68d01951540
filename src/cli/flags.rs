//! Flags that several subcommands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use crate::tables::Tablebase;

pub(super) fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}

pub(super) fn folder_or_default(folder: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let folder = folder.or_else(Tablebase::default_folder);
    folder.context("there is no default folder for tables (see MYLLY_TABLES), so name one")
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.with_context(|| format!("cannot start {threads} threads"))
    }
}

/// The limits of one search.
#[derive(clap::Args)]
pub(super) struct SearchFlags {
    /// Think this many milliseconds about a position
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) movetime: Option<u32>,
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
}
