//! How a program ended, and what it printed.

use std::process::{Child, Command, Output};
use std::time::Duration;

use serde_json::Value;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Runs `command` to its end, and kills it if it hangs.
    pub fn fed(command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        command.write_stdin(input.as_ref()).timeout(PATIENCE);
        command.output().unwrap().into()
    }

    /// Closes the input of a running program, and waits for its end.
    pub fn of(child: Child) -> Self {
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let said = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(said, "no {words:?} in {self:#?}");
        self
    }

    /// It ended with `code`, and named `cause` on standard error.
    #[track_caller]
    pub fn refused(self, code: i32, cause: &str) {
        assert_has(&self.expect(code).stderr, cause);
    }

    pub fn lines(&self) -> Vec<String> {
        self.stdout.lines().map(String::from).collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The games that it printed as JSON, one to a line.
    pub fn games(&self) -> Vec<Value> {
        let lines = self.stdout.lines();
        lines.map(|line| line.parse().unwrap()).collect()
    }

    /// Each game's moves, parted by spaces.
    pub fn moves(&self) -> Vec<String> {
        let line = |game: &Value| {
            let turns = game["moves"].as_array().unwrap().iter();
            let turns = turns.map(|turn| turn["move"].as_str().unwrap());
            turns.collect::<Vec<_>>().join(" ")
        };
        self.games().iter().map(line).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
