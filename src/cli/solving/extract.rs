//! `mylly tables extract`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use indicatif::DecimalBytes;

use crate::cli::rule_flags::RuleFlags;
use crate::solver::solvable_preset;
use crate::tables::{Tablebase, extract_book};
use crate::util::files::Replacement;
use crate::util::text::printable;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder of the whole game's tables
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write
    out: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let preset = solvable_preset(&args.rules.or_standard())?;
    let book = extract_book(&Tablebase::open(&args.folder)?, preset)?;
    let (out, folder) = (args.out.display(), args.folder.display());
    let book = book.with_context(|| {
        format!(
            "{folder}: the book needs the whole game under `{}`",
            preset.name
        )
    })?;
    Replacement::of(&args.out, &book)
        .and_then(Replacement::commit)
        .with_context(|| format!("cannot write {out}"))?;
    writeln!(
        std::io::stdout(),
        "wrote {} to {}",
        DecimalBytes(book.len() as u64),
        printable(&out.to_string())
    )?;
    Ok(())
}
