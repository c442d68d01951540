//! Starts the binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::ran::{PATIENCE, Ran};

/// `.ci/release` names the program that it has packed.
pub const MYLLY: &str = match option_env!("MYLLY_UNDER_TEST") {
    Some(packed) => packed,
    None => env!("CARGO_BIN_EXE_mylly"),
};

/// Tables for three men a side.
pub const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tables/v1");

/// A file or folder under `fixtures/`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).join(name)
}

/// The binary, or a `program` that starts it, with a pipe for each stream.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("MYLLY_TABLES", "").env("MYLLY_NETWORKS", "");
    command.env_remove("CLICOLOR_FORCE").env_remove("RUST_LOG");
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// With `folder` for its working folder and its saved games.
pub fn command_in(program: &str, folder: &Path) -> Command {
    let mut command = command(program);
    command.current_dir(folder);
    command.env("MYLLY_GAMES", folder.join("games"));
    command
}

/// The binary in `folder`, for a test that sets more, or talks to it while it runs.
pub fn mylly(folder: &Path, args: &[&str]) -> Command {
    let mut command = command_in(MYLLY, folder);
    command.args(args);
    command
}

pub fn run_in(folder: &Path, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    Ran::fed(mylly(folder, args), input)
}

/// In an empty folder of its own.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_in(tempfile::tempdir().unwrap().path(), args, input)
}

/// Runs a script of `sh`, in which `mylly` is the binary.
pub fn shell(folder: &Path, script: &str, input: &str) -> Ran {
    let script = format!("mylly() {{ \"$0\" \"$@\"; }}; {script}");
    let mut command = command_in("sh", folder);
    command.args(["-c", &script, MYLLY]);
    Ran::fed(command, input)
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}
