//! Measures what the arena adds to a move, and its memory as a match grows.
//!
//!     cargo build --release && cargo run --release --example arena_cost -- target/release/mylly
//!
//! Both engines are this program, answering at once with a random move. So nearly all of a match's
//! time is the arena's and the pipes', and the time for a move is an upper bound on what it adds.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use mylly::{Game, Rules};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const AS_ENGINE: &str = "engine";

fn main() -> Result<()> {
    let mylly = std::env::args().nth(1).context("give the path of mylly")?;
    if mylly == AS_ENGINE {
        return serve();
    }
    println!("games    moves  seconds  ms a move  of that on the clock  peak MB");
    [1000, 10_000]
        .into_iter()
        .try_for_each(|games| measure(&mylly, games))
}

fn measure(mylly: &str, games: u32) -> Result<()> {
    let (folder, program) = (tempfile::tempdir()?, std::env::current_exe()?);
    let mut command = Command::new(mylly);
    command.args([
        "match",
        "--json",
        "--tc",
        "60+1",
        "--games",
        &games.to_string(),
    ]);
    for name in ["name=A", "name=B"] {
        let (cmd, args) = (
            format!("cmd={}", program.display()),
            format!("args={AS_ENGINE}"),
        );
        command.args(["--engine", &cmd, &args, name]);
    }
    command.arg("--out").arg(folder.path());
    let started = Instant::now();
    let mut arena = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut system, id, mut peak) = (System::new(), Pid::from_u32(arena.id()), 0);
    while arena.try_wait()?.is_none() {
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, memory);
        peak = peak.max(system.process(id).map_or(0, |process| process.memory()));
        std::thread::sleep(Duration::from_millis(20));
    }
    let (seconds, output) = (started.elapsed().as_secs_f64(), arena.wait_with_output()?);
    ensure!(
        output.status.success(),
        "the match ended with {}",
        output.status
    );
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let sum = |key| -> f64 {
        (0..2)
            .filter_map(|index| report["engines"][index][key].as_f64())
            .sum()
    };
    ensure!(sum("forfeits") == 0.0, "an engine forfeited");
    let (moves, charged) = (sum("moves"), sum("mean_move_ms") / 2.0);
    let (each, megabytes) = (1000.0 * seconds / moves, peak as f64 / 1e6);
    println!("{games:5} {moves:8} {seconds:8.2} {each:10.3} {charged:21.3} {megabytes:8.1}");
    Ok(())
}

fn serve() -> Result<()> {
    let (mut game, mut luck) = (Game::new(Rules::default()), 1u32);
    let mut out = io::stdout().lock();
    for line in io::stdin().lines() {
        let line = line?;
        match line.split(' ').next() {
            Some("uci") => writeln!(out, "uciok")?,
            Some("isready") => writeln!(out, "readyok")?,
            Some("ucinewgame") => game = Game::new(Rules::default()),
            Some("position") => {
                let known = "position startpos moves".split(' ').count() + game.moves().len();
                for word in line.split(' ').skip(known) {
                    game.play(word.parse()?)?;
                }
            }
            Some("go") => {
                luck = luck.wrapping_mul(747_796_405).wrapping_add(1);
                let moves = game.legal_moves();
                let best = moves[(luck >> 16) as usize % moves.len()];
                out.write_all(
                    format!("info depth 1 score cp 0 nodes 1 pv {best}\nbestmove {best}\n")
                        .as_bytes(),
                )?;
            }
            _ => {}
        }
    }
    Ok(())
}
