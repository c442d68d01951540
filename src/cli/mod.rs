//! The command line. It owns standard input and output, signals and exit codes.

mod flags;
mod games;
mod matches;
mod perft;
mod solving;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// A Nine Men's Morris engine
#[derive(Parser)]
#[command(name = "mylly", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Matches(matches::Command),
    /// Count the leaves of the move tree, to check and time the rules
    Perft(perft::Args),
}

/// Runs the `mylly` program on the process's arguments.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    env_logger::init();
    match run(cli.command) {
        Ok(code) => code,
        Err(error) if is_closed_output(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed too, the exit code is all that is left to say it.
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Games(command) => return command.run(),
        Command::Solving(command) => return command.run(),
        Command::Matches(command) => return command.run(),
        Command::Perft(args) => perft::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_closed_output(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<std::io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
