//! Subcommands for people's own games.

mod analyse;
mod convert;
mod effort;
mod play;
mod sources;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play a game in the terminal
    Play(play::Args),
    /// Show where games were won and lost
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Write game records as PGN, plain lists or JSON
    Convert(convert::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(args) => play::run(&args),
            Self::Analyse(args) => analyse::run(&args),
            Self::Convert(args) => convert::run(&args),
        }
    }
}
