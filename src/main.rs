//! The `mylly` program: the command line, the arena, and the server of the board.

mod arena;
mod cli;
mod saving;
#[cfg(feature = "gui")]
mod server;
mod web;

fn main() -> std::process::ExitCode {
    cli::main()
}
