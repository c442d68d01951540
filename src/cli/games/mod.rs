//! Subcommands for people's own games.

mod analyse;
mod convert;
mod effort;
#[cfg(feature = "gui")]
mod gui;
mod play;
mod sources;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum GameCommand {
    /// Play, analyse, review and train on a board in the browser
    #[cfg(feature = "gui")]
    Gui(gui::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Show where games were won and lost
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Write game records as PGN, plain lists or JSON
    Convert(convert::Args),
}

impl GameCommand {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            #[cfg(feature = "gui")]
            Self::Gui(args) => gui::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Analyse(args) => analyse::run(&args),
            Self::Convert(args) => convert::run(&args),
        }
    }
}
