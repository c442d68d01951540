//! `mylly convert`: writes records in another format.

use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use mylly_games::records::RecordFormat;

use super::sources::{Sources, tell};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The format to write to standard output
    #[arg(long, default_value = "pgn", ignore_case = true, value_name = "FORMAT")]
    to: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// PGN that Sanmill imports, with tags, comments and variations
    Pgn,
    /// The moves and the result, one game to a line
    List,
    /// One object to a line, with all that PGN holds
    Json,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let format = match args.to {
        Format::Pgn => RecordFormat::Pgn,
        Format::List => RecordFormat::List,
        Format::Json => RecordFormat::Json,
    };
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut shortened = 0u64;
    let code = args.sources.for_each_game(|found| {
        shortened += u64::from(format.loses_part_of(&found.record));
        Ok(format.write(&found.record, &mut out)?)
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
