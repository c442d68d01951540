//! Runs the program, away from the user's own tables and games.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The game of every file in `fixtures/records`.
pub const GAME: &str = "f4 d6 d2 f6 b6 b4 d5 d3 d7 g1 a4 a1 d1 g7 g4 e4 c4 c3 d5-e5 e4-e3xf4 \
    e5-e4 f6-f4 a4-a7 a1-a4 d1-a1 g1-d1 g4-g1 f4-g4 e4-f4 e3-e4 c4-c5 e4-e3xc5 f4-e4 c3-c4xe4 \
    d2-b2 c4-c3xb2";

/// Tables for three men a side.
pub const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tables/v1");

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/records")
        .join(name)
}

pub fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(fixture(name))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The program, with `folder` for its working folder and its saved games.
pub fn mylly(folder: &Path) -> Command {
    apart(Command::new(env!("CARGO_BIN_EXE_mylly")), folder)
}

/// Runs a script of the shell, in which `mylly` is the program.
#[cfg(unix)]
pub fn shell(folder: &Path, script: &str, input: &str) -> Run {
    let script = format!("mylly() {{ \"$0\" \"$@\"; }}; {script}");
    let mut command = apart(Command::new("sh"), folder);
    Run::of(
        command.args(["-c", &script, env!("CARGO_BIN_EXE_mylly")]),
        input,
    )
}

fn apart(mut command: Command, folder: &Path) -> Command {
    command.current_dir(folder).env("MYLLY_TABLES", "");
    command.env("MYLLY_GAMES", folder.join("games"));
    command.env_remove("CLICOLOR_FORCE").env_remove("RUST_LOG");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The program may have reason to stop reading.
            scope.spawn(move || pipe.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn games(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Each game's moves, parted by spaces.
    pub fn moves(&self) -> Vec<String> {
        let line = |game: &Value| {
            let turns = game["moves"].as_array().unwrap().iter();
            turns
                .map(|turn| turn["move"].as_str().unwrap())
                .collect::<Vec<_>>()
                .join(" ")
        };
        self.games().iter().map(line).collect()
    }
}

pub fn run_in(folder: &Path, args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(mylly(folder).args(args), input)
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), args, input)
}

pub fn to_json(input: impl AsRef<[u8]>) -> Run {
    run(&["convert", "-", "--to", "json"], input)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
