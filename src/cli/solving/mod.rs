//! Subcommands that make and check tables.

mod bench;
mod choice;
mod extract;
mod list;
mod longest;
mod openings;
mod puzzles;
mod solve;
mod stats;
mod verify;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum SolveCommand {
    /// Solve the game, and write the tables that let the engine play it perfectly
    Solve(solve::Args),
    /// Check or describe solved tables
    #[command(subcommand)]
    Tables(Tables),
}

#[derive(clap::Subcommand)]
pub(super) enum Tables {
    /// Show which rules have tables, and how far they go
    List(list::Args),
    /// Check every checksum, and check values against their successors
    Verify(verify::Args),
    /// Count the wins, draws and losses of each material balance
    Stats(stats::Args),
    /// Show the longest wins, each with its position and its line
    Longest(longest::Args),
    /// List the openings, one for each symmetry class, with their values
    Openings(openings::Args),
    /// Time probes, and play out won and drawn positions
    #[command(hide = true)]
    Bench(bench::Args),
    /// Make the book that is built into the program from the whole game's tables
    #[command(hide = true)]
    Extract(extract::Args),
    /// Print the puzzles that are built into the program, from the whole game's tables
    #[command(hide = true)]
    Puzzles(puzzles::Args),
}

impl SolveCommand {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Solve(args) => solve::run(args)?,
            Self::Tables(Tables::List(args)) => list::run(args)?,
            Self::Tables(Tables::Verify(args)) => verify::run(args)?,
            Self::Tables(Tables::Stats(args)) => stats::run(args)?,
            Self::Tables(Tables::Longest(args)) => longest::run(args)?,
            Self::Tables(Tables::Openings(args)) => openings::run(args)?,
            Self::Tables(Tables::Bench(args)) => bench::run(args)?,
            Self::Tables(Tables::Extract(args)) => extract::run(args)?,
            Self::Tables(Tables::Puzzles(args)) => puzzles::run(args)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
