//! Times `mylly analyse` with no tables, and checks its marks against those that whole tables give.
//!
//! `cargo run --release --example review_cost -- GAMES TABLES target/release/mylly [OTHER]`
//!
//! With `OTHER`, that build is measured, and the first only reads the tables.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

fn review(mut command: Command) -> Result<Vec<Value>> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} has failed");
    let games = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Ok(games.collect::<Result<_, _>>()?)
}

/// The CPU seconds of the child processes that have ended. Only Linux tells them here.
fn children_s_time() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let fields = stat.rsplit(") ").next()?.split(' ');
    let ticks = fields.skip(13).take(2).map(|it| it.parse::<f64>().ok());
    Some(ticks.sum::<Option<f64>>()? / 100.0)
}

fn moves(games: &[Value]) -> impl Iterator<Item = &Value> {
    (games.iter()).flat_map(|game| game["moves"].as_array().into_iter().flatten())
}

fn main() -> Result<()> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let [games, tables, judge, other @ ..] = &args[..] else {
        bail!("name the games, the tables and the mylly binary");
    };
    let analyse = |program: &str, games: &OsStr, more: &[&str]| {
        let mut command = Command::new(program);
        command.args(["analyse", "--json"]).arg(games).args(more);
        command.env("MYLLY_NETWORKS", "");
        command
    };
    let started = Instant::now();
    let estimated = review(analyse(
        other.first().unwrap_or(judge),
        games.as_ref(),
        &["--no-tables"],
    ))?;
    let (count, seconds) = (estimated.len(), started.elapsed().as_secs_f64());
    println!(
        "{count} games of {} moves in {seconds:.1} s",
        moves(&estimated).count()
    );
    if let Some(time) = children_s_time() {
        println!("{:.2} CPU-seconds a game", time / count as f64);
    }

    // With no quiet limit, every whole set of tables judges the moves alike.
    let mut unlimited = tempfile::NamedTempFile::new()?;
    for game in &estimated {
        let rules = format!(
            "{} QuietLimit=0",
            game["rules"].as_str().unwrap_or("standard")
        );
        let turns = Vec::from_iter(
            moves(std::slice::from_ref(game))
                .map(|it| json!({"move": it["move"], "comment": it["comment"]})),
        );
        let game = json!({"rules": rules, "start": game["start"], "moves": turns});
        writeln!(unlimited, "{game}")?;
    }
    let by_tables = ["--tables", tables, "--depth", "1"];
    let exact = review(analyse(judge, unlimited.path().as_ref(), &by_tables))?;
    let (mut found, mut missed, mut false_marks, mut unknown) = (0, 0, 0, 0);
    for (guess, truth) in moves(&estimated).zip(moves(&exact)) {
        match (guess["mark"].is_string(), truth["mark"].is_string()) {
            _ if truth["before"]["exact"] != true || truth["after"]["exact"] != true => {
                unknown += 1
            }
            (true, true) => found += 1,
            (false, true) => missed += 1,
            (true, false) => false_marks += 1,
            (false, false) => {}
        }
    }
    println!("{found} mistakes found, {missed} missed, {false_marks} false marks");
    println!("{unknown} moves have no exact value, and are left out");
    Ok(())
}
