//! `mylly tables verify`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{bail, ensure};

use crate::cli::flags::{Threads, folder_or_default};
use crate::cli::meter::Meter;
use crate::cli::streams::tell;
use crate::solver::{Coverage, verify};
use crate::tables::TableSet;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder of the tables [default: where `solve` writes]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Check every value, and the counts; this takes hours for the whole game
    #[arg(long, conflicts_with_all = ["samples", "seed"])]
    all: bool,
    /// How many random positions to check; 0 for the checksums alone
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    samples: u64,
    /// Picks the random positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let folder = folder_or_default(args.folder)?;
    let tables = TableSet::open(&folder)?;
    let sample = Coverage::Sample {
        positions: args.samples,
        seed: args.seed,
    };
    let coverage = if args.all { Coverage::All } else { sample };
    let verdict = args.threads.pool()?.install(|| {
        let meter = Meter::start();
        verify(&tables, coverage, &|done| {
            meter.show(done, "checking values")
        })
    });
    let (index, folder) = (tables.index(), folder.display());
    let files = index.extent.tables().len();
    let values = match verdict {
        Ok(values) => values,
        Err(faults) => {
            faults
                .iter()
                .for_each(|fault| tell(&format!("error: {fault}")));
            bail!("{folder}: faults in {} of {files} files", faults.len());
        }
    };
    ensure!(
        !index.unfinished,
        "{folder}: the solve has not finished; run `mylly solve` again to go on"
    );
    writeln!(
        std::io::stdout(),
        "ok: the checksums of {files} files are right, and {values} values agree with their successors"
    )?;
    Ok(())
}
