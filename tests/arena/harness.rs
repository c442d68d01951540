//! Runs the binary in a scratch folder, and reads what it leaves there.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const MYLLY: &str = env!("CARGO_BIN_EXE_mylly");

/// The words of an `--engine` that runs `command`.
pub fn engine(command: &[String], keys: &str) -> String {
    let join = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).unwrap();
    let words = [
        format!("cmd={}", command[0]),
        format!("args={}", join(&command[1..])),
    ];
    format!("--engine {} {keys}", join(&words))
}

pub fn mylly(keys: &str) -> String {
    engine(&[MYLLY.to_owned()], &format!("option.Hash=1 {keys}"))
}

pub fn fake(traits: &str, keys: &str) -> String {
    engine(&crate::fake::command(&format!("on {traits}")), keys)
}

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "{self:#?}"
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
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
        let mut command = Command::new(program);
        command
            .args(shlex::split(arguments).unwrap())
            .env_remove("RUST_LOG");
        command.env("MYLLY_TABLES", "");
        command.current_dir(&self.0).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(MYLLY, arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(self.spawn(arguments))
    }

    /// In the schedule's order.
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
        games
            .iter_mut()
            .for_each(|game| game["times_ms"] = Value::Null);
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}
