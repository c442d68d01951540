//! Talks to the binary in its protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use super::program::{MYLLY, command};
use super::ran::PATIENCE;

/// Eighteen placements, after which White slides.
pub const OPEN: &str = "d6 f4 d2 b4 d7 d5 a7 g7 a4 a1 b2 f2 f6 b6 d3 d1 c3 e3";
pub const PRESETS: [&str; 6] = [
    "standard",
    "mylly",
    "noflying",
    "lasker",
    "morabaraba",
    "twelve",
];

pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Engine {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// Any subcommand that answers lines with lines.
    pub fn start_with(args: &[&str]) -> Self {
        let mut command = command(MYLLY);
        let mut child = command.args(args).stderr(Stdio::inherit()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            lines
                .map(Result::unwrap)
                .try_for_each(|line| sender.send(line))
        });
        let input = child.stdin.take();
        Self {
            child,
            input,
            output,
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends lines parted by `; ` in one write.
    pub fn send(&mut self, lines: &str) {
        self.write((lines.replace("; ", "\n") + "\n").as_bytes());
    }

    pub fn line(&mut self) -> String {
        self.output
            .recv_timeout(PATIENCE)
            .expect("the engine answers")
    }

    /// The lines up to and including the first that begins with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(start) {
            lines.push(self.line());
        }
        lines
    }

    /// Sends `lines`, and returns the first reply that begins with `start`, without that.
    pub fn ask(&mut self, lines: &str, start: &str) -> String {
        self.send(lines);
        self.until(start).pop().unwrap()[start.len()..]
            .trim()
            .to_owned()
    }

    pub fn best_move(&mut self, lines: &str) -> String {
        self.ask(lines, "bestmove")
            .split(' ')
            .next()
            .unwrap()
            .to_owned()
    }

    /// Lets the search run for a while, and checks that it is heard from but has not answered.
    pub fn assert_still_searching(&mut self) {
        std::thread::sleep(Duration::from_millis(150));
        self.send("isready");
        assert_eq!(starting(&self.until("readyok"), "bestmove"), [""; 0]);
    }

    /// Closes the input, and returns what is printed before the engine exits with status 0.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let mut lines = Vec::new();
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine hangs after {lines:?}"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// All the output for these lines, parted by `; `.
pub fn run(lines: &str) -> Vec<String> {
    run_bytes((lines.replace("; ", "\n") + "\n").as_bytes())
}

pub fn run_bytes(input: &[u8]) -> Vec<String> {
    let mut engine = Engine::start();
    engine.write(input);
    engine.finish()
}

pub fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines
        .iter()
        .map(String::as_str)
        .filter(|line| line.starts_with(start))
        .collect()
}

pub fn errors(lines: &[String]) -> Vec<&str> {
    starting(lines, "info string error: ")
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let mut words = line.split(' ').skip_while(|word| *word != name);
    words
        .nth(1)
        .unwrap_or_else(|| panic!("no {name} in {line}"))
}

/// The last line of progress.
pub fn last_info(lines: &[String]) -> &str {
    starting(lines, "info depth")
        .pop()
        .expect("the search reports")
}

/// A small seeded generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}
