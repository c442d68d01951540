//! Measures what the arena adds to a move, and its memory as a match grows.
//!
//!     cargo build --release && cargo run --release --example arena_cost -- target/release/mylly
//!
//! Both engines are this program, answering at once with a random move. What the pipes and the
//! engines cost is found by a bare loop that plays them with no clocks, deadlines or records.

use std::io::{self, BufRead, BufReader, Write};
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
    let floor = bare_loop(500)?;
    println!("a bare loop takes {floor:.3} ms a move");
    println!("games    moves  seconds  ms a move  ms added  peak MB");
    [1000, 10_000]
        .into_iter()
        .try_for_each(|games| measure(&mylly, games, floor))
}

/// Milliseconds for a move.
fn bare_loop(games: u32) -> Result<f64> {
    let mut engines = Vec::new();
    for _ in 0..2 {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(AS_ENGINE).stdin(Stdio::piped());
        let child = command.stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.zip(child.stdout).context("no pipes")?;
        engines.push((input, BufReader::new(output).lines()));
    }
    let (started, mut moves) = (Instant::now(), 0);
    for _ in 0..games {
        let (mut game, mut position) = (
            Game::new(Rules::default()),
            "position startpos moves".to_owned(),
        );
        for (input, _) in &mut engines {
            input.write_all(b"ucinewgame\n")?;
        }
        while game.outcome().is_none() {
            let (input, output) = &mut engines[game.moves().len() % 2];
            input.write_all(format!("{position}\ngo\n").as_bytes())?;
            let answer = output.nth(1).context("no answer")??;
            let best = answer.trim_start_matches("bestmove");
            game.play(best.parse()?)?;
            position += best;
            moves += 1;
        }
    }
    Ok(1000.0 * started.elapsed().as_secs_f64() / f64::from(moves))
}

fn measure(mylly: &str, games: u32, floor: f64) -> Result<()> {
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
    let moves = sum("moves");
    let (each, megabytes) = (1000.0 * seconds / moves, peak as f64 / 1e6);
    let added = each - floor;
    println!("{games:5} {moves:8} {seconds:8.2} {each:10.3} {added:9.3} {megabytes:8.1}");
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
