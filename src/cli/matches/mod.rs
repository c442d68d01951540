//! Subcommands that play engines against each other.

mod adjudication_flags;
mod check;
pub(super) mod engine_flags;
mod engine_words;
mod play;
mod report;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum MatchCommand {
    /// Play a match between engines of any dialect, or resume one
    #[command(after_help = play::AFTER_HELP)]
    Match(Box<play::Args>),
    /// Sum up a match from its folders
    #[command(after_help = report::AFTER_HELP)]
    Report(report::Args),
    /// Check that an engine speaks its dialect correctly
    #[command(after_help = check::AFTER_HELP)]
    Check(check::Args),
}

impl MatchCommand {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(args) => play::run(*args),
            Self::Report(args) => report::run(&args),
            Self::Check(args) => check::run(args),
        }
    }
}
