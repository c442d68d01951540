//! `mylly tables verify`.

use std::io::Write;
use std::path::Path;

use anyhow::{bail, ensure};
use mylly_rules::util::text::printable;
use mylly_solver::{Coverage, verify};

use super::choice::Choice;
use crate::cli::flags::{Threads, flags_of};
use crate::cli::meter::Meter;
use crate::cli::streams::tell;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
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
    let places = args.tables.some_places()?;
    if let [only] = &places[..] {
        return check(&args, only, "");
    }
    let mut faulty = 0;
    for place in &places {
        let name = format!(" ({})", printable(&place.to_string_lossy()));
        match check(&args, place, &name) {
            Ok(()) => {}
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => {
                tell(&format!("error: {error:#}"));
                faulty += 1;
            }
        }
    }
    ensure!(
        faulty == 0,
        "faults in {faulty} of {} sets of tables",
        places.len()
    );
    Ok(())
}

/// Checks one set. `name` tells its line from those of the others.
fn check(args: &Args, folder: &Path, name: &str) -> anyhow::Result<()> {
    let tables = mylly_host::tables::open_set(folder)?;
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
    let files = index.tables().len();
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
        "{folder}: the solve has not finished; `mylly solve` goes on with it, given {} and its other flags",
        flags_of(index.rules)
    );
    writeln!(
        std::io::stdout(),
        "ok: the checksums of {files} files are right, and {values} values agree with their successors{name}"
    )?;
    Ok(())
}
