//! A folder to run the binary in, and what it leaves there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use serde_json::Value;

use super::program::{MYLLY, command_in};
use super::ran::Ran;

pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `arguments` are split as a shell does.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = command_in(program, self.0.path());
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(MYLLY, arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::fed(self.command(MYLLY, arguments), "")
    }

    /// With one environment variable set.
    pub fn run_with(&self, variable: &str, value: &str, arguments: &str) -> Ran {
        let mut command = self.command(MYLLY, arguments);
        command.env(variable, value);
        Ran::fed(command, "")
    }

    /// The games of the match in `folder`, in the schedule's order.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let text = self.read(&format!("{folder}/games.jsonl"));
        let mut games: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// Without the times, which differ from run to run.
    pub fn timeless_games(&self, folders: &[&str]) -> Vec<Value> {
        let mut games: Vec<_> = folders
            .iter()
            .flat_map(|folder| self.games(folder))
            .collect();
        for game in &mut games {
            (game["times_ms"], game["started"]) = (Value::Null, Value::Null);
        }
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

/// A copy of the files of `original`, for a test that changes them.
pub fn copy_of(original: impl AsRef<Path>) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(original).unwrap().map(Result::unwrap) {
        if file.path().is_file() {
            let bytes = fs::read(file.path()).unwrap();
            fs::write(copy.path().join(file.file_name()), bytes).unwrap();
        }
    }
    copy
}
