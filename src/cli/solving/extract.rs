//! `mylly tables extract`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use indicatif::DecimalBytes;
use mylly_host::files::Replacement;
use mylly_host::outputs::check_output;
use mylly_rules::Preset;
use mylly_rules::util::text::printable;
use mylly_solver::book::extract_book;

use crate::cli::flags::RuleFlags;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder of the whole game's tables
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write
    out: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
    #[arg(from_global)]
    force: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.or_standard();
    let preset = Preset::of(&rules)
        .filter(Preset::is_classic)
        .with_context(|| {
            let names = Vec::from_iter(Preset::classic().map(|it| it.name)).join(", ");
            format!("a book cannot be made for `{rules}`, but only for {names}")
        })?;
    let (out, folder) = (args.out.display(), args.folder.display());
    // A book has no checksum, so nothing shows an old one to be ours.
    let check = || check_output(&args.out, args.force, |_| Ok(false));
    check().with_context(|| format!("cannot write {out}"))?;
    let book = extract_book(&mylly_host::tables::open(&args.folder)?, preset)?;
    let book = book.with_context(|| {
        format!(
            "{folder}: the book needs the whole game under `{}`, with the default quiet limit",
            preset.name
        )
    })?;
    Replacement::of(&args.out, &book)
        .and_then(|file| check().and_then(|()| file.commit()))
        .with_context(|| format!("cannot write {out}"))?;
    writeln!(
        std::io::stdout(),
        "wrote {} to {}",
        DecimalBytes(book.len() as u64),
        printable(&out.to_string())
    )?;
    Ok(())
}
