//! `mylly convert`: writes records in another format.

use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use super::sources::{Sources, tell};
use crate::records::Format;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The format to write to standard output
    #[arg(long, default_value = "pgn", ignore_case = true, value_name = "FORMAT")]
    to: Format,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut shortened = 0u64;
    let code = args.sources.for_each_game(|found| {
        shortened += u64::from(args.to.loses_part_of(&found.record));
        Ok(args.to.write(&found.record, &mut out)?)
    })?;
    // A reader that has had enough must not hide the exit code.
    if let Err(error) = out.flush()
        && error.kind() != ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }
    if shortened > 0 {
        let games = if shortened == 1 { "game" } else { "games" };
        tell(&format!(
            "note: left out the tags or annotations of {shortened} {games}; pgn and json keep them"
        ));
    }
    Ok(code)
}
