//! `mylly tables puzzles`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use itertools::iproduct;
use mylly_games::puzzles::{Level, Setter, Topic};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder of the whole game's tables, under `standard`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How many of each topic and level
    #[arg(long, value_name = "N", default_value_t = 20)]
    count: u8,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let tables = mylly_host::tables::open(&args.folder)?;
    let mut setter = Setter::new(mylly_host::native(), &tables, 0)
        .context("the tables are not for `standard`")?;
    let (mut seen, mut out) = (BTreeSet::new(), std::io::stdout().lock());
    for (topic, level) in iproduct!(Topic::ALL, Level::ALL) {
        let wanted = seen.len() + usize::from(args.count);
        while seen.len() < wanted {
            let found = setter.attempt(topic, level)?;
            if let Some(puzzle) = found.filter(|it| seen.insert(it.position.clone())) {
                writeln!(out, "{}", serde_json::to_string(&puzzle)?)?;
            }
        }
    }
    Ok(())
}
