//! Measures the engine's latencies and memory from outside, as a GUI sees them.
//!
//! `cargo run --release --example engine_cost -- target/release/mylly [TABLES]`

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const POSITIONS: &str = include_str!("../assets/suites/standard.tsv");

struct Engine {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start(program: &str) -> Result<Self> {
        let mut command = Command::new(program);
        let piped = command
            .env("MYLLY_TABLES", "")
            .env("MYLLY_NETWORKS", "")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = piped.spawn()?;
        let lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        Ok(Self { child, lines })
    }

    /// Sends `commands`, and returns the milliseconds until a line begins with `reply`.
    fn ask(&mut self, commands: &str, reply: &str) -> Result<f64> {
        let started = Instant::now();
        let input = self.child.stdin.as_mut().context("no input")?;
        input.write_all(format!("{commands}\n").as_bytes())?;
        while !self
            .lines
            .next()
            .context("the engine has ended")??
            .starts_with(reply)
        {}
        Ok(started.elapsed().as_secs_f64() * 1000.0)
    }

    /// A figure from Linux's account of the process, in MB.
    fn memory(&self, field: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(field))?;
        Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? / 1024)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}

/// Times `measure` on each of the first `count` positions, and prints the spread.
fn sample(name: &str, count: usize, mut measure: impl FnMut(&str) -> Result<f64>) -> Result<()> {
    let positions = POSITIONS
        .lines()
        .skip(1)
        .filter_map(|row| row.split('\t').next());
    let commands = positions
        .take(count)
        .map(|position| format!("position fen {position}"));
    let mut times = commands
        .map(|command| measure(&command))
        .collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    let [median, high, worst] = [count / 2, count * 99 / 100, count - 1].map(|rank| times[rank]);
    println!("{name:<32} median {median:.2} ms, 99% {high:.2} ms, worst {worst:.2} ms");
    Ok(())
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let program = args.next().context("name the mylly binary")?;
    sample("start to uciok", 200, |_| {
        let started = Instant::now();
        let mut engine = Engine::start(&program)?;
        engine.ask("uci", "uciok")?;
        Ok(started.elapsed().as_secs_f64() * 1000.0)
    })?;
    for threads in [1, 2] {
        let mut engine = Engine::start(&program)?;
        let setup = format!("setoption name Hash value 64\nsetoption name Threads value {threads}");
        engine.ask(&format!("{setup}\nisready"), "readyok")?;
        sample(
            &format!("stop to bestmove, threads {threads}"),
            200,
            |position| {
                engine.ask(&format!("{position}\ngo infinite\nisready"), "readyok")?;
                std::thread::sleep(Duration::from_millis(15));
                engine.ask("stop", "bestmove")
            },
        )?;
        sample(
            &format!("overrun of movetime, threads {threads}"),
            200,
            |position| Ok(engine.ask(&format!("{position}\ngo movetime 20"), "bestmove")? - 20.0),
        )?;
        if let Some(peak) = engine.memory("VmHWM") {
            println!("peak memory with Hash 64: {peak} MB");
        }
    }
    if let Some(tables) = args.next() {
        let mut engine = Engine::start(&program)?;
        engine.ask(
            &format!("setoption name TablePath value {tables}\nisready"),
            "readyok",
        )?;
        for name in ["go from tables, first time", "go from tables, warm"] {
            sample(name, 1000, |position| {
                engine.ask(&format!("{position}\ngo movetime 1000"), "bestmove")
            })?;
        }
        if let Some(own) = engine.memory("RssAnon") {
            println!("memory with Hash 16, mapped files aside: {own} MB");
        }
    }
    Ok(())
}
