//! Subcommands for people's own games.

mod convert;
mod sources;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Write game records as PGN, plain lists or JSON
    Convert(convert::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Convert(args) => convert::run(&args),
        }
    }
}
