//! `mylly tables list`.

use std::io::Write;

use indicatif::DecimalBytes;
use mylly_rules::util::text::printable;
use mylly_solver::list;

use super::choice::Choice;
use crate::cli::flags::flags_of;
use crate::cli::streams::{tell, warn};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    tables: Choice,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (folder, places) = args.tables.places()?;
    if places.is_empty() && args.tables.names_folder() {
        anyhow::ensure!(
            folder.is_dir(),
            "{}: there is no such folder",
            folder.display()
        );
    }
    let (listing, mut out) = (list(&places), std::io::stdout().lock());
    listing.faults.iter().for_each(|it| warn(&it.to_string()));
    for set in listing.sets.iter().filter(|set| set.is_linked) {
        warn(&format!(
            "{} has hard links to another set, so copying over either would spoil both; \
             `mylly solve {} --max-men 3` parts them, and takes nothing away",
            set.folder,
            flags_of(set.rules.as_deref().unwrap_or("RULES")),
        ));
    }
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&listing)?)?;
        return Ok(());
    }
    writeln!(
        out,
        "# rules\tstate\tmen sliding\tmen placing\tsize\tfolder\tquiet limit"
    )?;
    for set in &listing.sets {
        writeln!(
            out,
            "{}\t{}\t{}\t{}\t{}\t{}\t{}",
            set.rules.as_deref().unwrap_or("?"),
            set.state,
            set.max_men,
            set.max_men_placing,
            DecimalBytes(set.bytes),
            printable(&set.folder),
            set.quiet_limit
        )?;
    }
    tell(&match listing.sets.len() {
        0 => format!(
            "there are no tables in {}; `mylly solve` makes them",
            folder.display()
        ),
        _ => format!("{} on disk", DecimalBytes(listing.bytes)),
    });
    Ok(())
}
