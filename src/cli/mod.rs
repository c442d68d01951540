//! The command line. It owns standard input and output, signals and exit codes.

mod bench;
mod double_click;
mod flags;
mod games;
mod guard;
#[cfg(windows)]
mod job_object;
mod label;
mod logging;
mod man;
mod matches;
mod meter;
mod misplays;
mod missing_tables;
mod perft;
mod sample;
mod serve;
mod signals;
mod solving;
mod streams;
mod train;

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
pub use misplays::built_in_suite;
use mylly::protocol;
use mylly_rules::util::text::printable;
use streams::{is_closed_output, tell};

const EXAMPLES: &str = "\
Examples:
  printf 'position startpos moves d6 f4\\ngo movetime 1000\\n' | mylly
  mylly gui
  mylly play --level 4
  mylly analyse game.pgn --html game.html
  mylly solve
  mylly misplays positions.tsv --movetime 10 --engine cmd=mylly
  mylly sample --count 1000 | mylly label -
  mylly perft 6 --rules lasker
  mylly bench
  mylly completions bash > ~/.local/share/bash-completion/completions/mylly";

const GREETING: &str = "\
This is the engine's protocol; type help for its commands, or quit.
For a board in your browser, run: mylly gui
To play in this terminal, run: mylly play";

/// A Nine Men's Morris engine. With no command it serves its protocol on standard input and output.
#[derive(Parser)]
#[command(name = "mylly", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommand>,
    /// Append a log, with every line of the protocol, to this file
    #[arg(long, global = true, value_name = "FILE")]
    log_file: Option<PathBuf>,
    /// Write to a file even if it is not what mylly last wrote there
    #[arg(long, global = true)]
    force: bool,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Serve the protocol, in any of its dialects (the default)
    Uci,
    #[command(flatten)]
    Games(games::GameCommand),
    #[command(flatten)]
    Solving(solving::SolveCommand),
    #[command(flatten)]
    Matches(matches::MatchCommand),
    /// Count the positions of a file in which an engine throws the value away
    Misplays(misplays::Args),
    /// Print positions from plausible games, critical positions, or sharp openings
    Sample(sample::Args),
    /// Print the value of each position of a file
    Label(label::Args),
    /// Train a network from the tables
    Train(train::Args),
    /// Search fixed positions, and print the nodes and the speed
    Bench(bench::Args),
    /// Count the leaves of the move tree, to check and time the rules
    Perft(perft::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Runs the `mylly` program, whose own name is the first of `words`. It takes over the process.
pub fn main(words: Vec<OsString>) -> ExitCode {
    #[cfg(unix)]
    outlive_the_file_size_limit();
    let board = double_click::board_command(&words);
    match run(&parse_arguments(board.as_ref().unwrap_or(&words))) {
        Ok(code) => code,
        Err(error) if is_closed_output(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error:#}"));
            if board.is_some() {
                double_click::keep_window_open();
            }
            ExitCode::FAILURE
        }
    }
}

fn parse_arguments(words: &[OsString]) -> ArgMatches {
    Cli::command()
        .try_get_matches_from(words)
        .unwrap_or_else(|error| {
            // The error quotes arguments as they are, so it is made again from printable ones.
            let shown = words.iter().map(|word| printable(&word.to_string_lossy()));
            let again = Cli::command().try_get_matches_from(shown);
            again.err().unwrap_or(error).exit()
        })
}

/// A write past `ulimit -f` then fails like any other, and its temporary file is cleared away.
#[cfg(unix)]
fn outlive_the_file_size_limit() {
    // Unlike ignoring the signal, a handler does not pass on to the engines that are started.
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing, which is safe at any point of the program.
    unsafe { libc::signal(libc::SIGXFSZ, carry_on as *const () as libc::sighandler_t) };
}

fn run(arguments: &ArgMatches) -> anyhow::Result<ExitCode> {
    let cli = Cli::from_arg_matches(arguments)
        .unwrap_or_else(|error| error.format(&mut Cli::command()).exit());
    guard::refuse_to_overwrite_inputs(arguments)?;
    logging::start();
    // This reads `MYLLY_CPU`, before any command has chosen its instructions.
    mylly_host::native();
    if let Some(path) = &cli.log_file {
        logging::copy_to_file(Some(path), cli.force)
            .with_context(|| format!("cannot log to {}", path.display()))?;
    }
    let command = cli.command.unwrap_or(Subcommand::Uci);
    if matches!(
        command,
        Subcommand::Uci | Subcommand::Perft(_) | Subcommand::Bench(_) | Subcommand::Sample(_)
    ) {
        streams::exit_when_output_closes();
    }
    // Not for the board, whose browser must outlast it.
    #[cfg(windows)]
    if matches!(command, Subcommand::Matches(_) | Subcommand::Misplays(_)) {
        job_object::enter();
    }
    match command {
        Subcommand::Games(command) => return command.run(),
        Subcommand::Solving(command) => return command.run(),
        Subcommand::Matches(command) => return command.run(),
        Subcommand::Uci => serve()?,
        Subcommand::Misplays(args) => misplays::run(args)?,
        Subcommand::Sample(args) => sample::run(&args)?,
        Subcommand::Label(args) => return label::run(&args),
        Subcommand::Train(args) => train::run(args)?,
        Subcommand::Bench(args) => bench::run(&args)?,
        Subcommand::Perft(args) => perft::run(&args)?,
        Subcommand::Completions { shell } => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mylly", &mut script);
            std::io::stdout().write_all(&script)?;
        }
        Subcommand::Man => std::io::stdout().write_all(man::page(&Cli::command()).as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn serve() -> std::io::Result<()> {
    if std::io::stdin().is_terminal() {
        GREETING.lines().for_each(tell);
    }
    let session = protocol::Session::new(mylly_host::native(), |path| {
        logging::copy_to_file(path, false)
    });
    serve::serve(session, std::io::stdin(), std::io::stdout().lock())
}
