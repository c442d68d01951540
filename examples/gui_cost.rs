//! Measures `mylly gui` from outside: its latencies in Chromium, and its memory on Linux.
//!
//! `cargo run --release --example gui_cost -- target/release/mylly [TABLES]`

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/browser.rs"]
mod browser;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/gui/served.rs"]
mod served;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use browser::{Browser, DESKTOP};
use serde_json::{Value, json};
use served::Served;

const GAMES: usize = 1000;
const CLICKED_MOVES: usize = 200;

/// From each press of the mouse to the first frame with the server's new position, and to the
/// first with values on the board.
const STOPWATCH: &str = "{
    const board = document.getElementById('board');
    let pressed, before;
    addEventListener('pointerdown', (event) => {
        [pressed, before, window.times] = [event.timeStamp, board.dataset.position, {}];
    }, true);
    const note = (name) => requestAnimationFrame(() => (times[name] ??= performance.now() - pressed));
    new MutationObserver(() => {
        if (!pressed || board.dataset.position === before) return;
        note('move');
        if (board.querySelector('.badge')) note('values');
    }).observe(board, {subtree: true, childList: true, attributes: true});
}";

fn new_game(players: Value) -> Value {
    let line = json!({"rules": "standard", "start": null, "moves": []});
    json!({"line": line, "players": players, "clock": null, "pace": 0})
}

/// Plays a game between two levels, and returns its turns.
fn play(served: &Served) -> Result<Vec<String>> {
    served.ask("begin", new_game(json!([{"level": 6}, {"level": 1}])));
    let game = served.game_when(|game| game["result"] != "*" || game["trouble"].is_object());
    ensure!(game["saved"] == true && game["trouble"].is_null(), "{game}");
    let turns = game["state"]["history"].as_array().into_iter().flatten();
    Ok(Vec::from_iter(turns.filter_map(|turn| {
        Some(turn["move"].as_str()?.to_owned())
    })))
}

/// Clicks through games, and prints the spread of the stopwatch's time `name`.
fn time(served: &Served, browser: &mut Browser, mode: &str, name: &str) -> Result<()> {
    let mut times = Vec::new();
    while times.len() < CLICKED_MOVES {
        let turns = play(served)?;
        served.ask("begin", new_game(json!(["person", "person"])));
        browser.visit(
            &format!("{}?{mode}{}#{mode}", served.address, times.len()),
            DESKTOP,
        );
        browser.see("#board[data-position]", "");
        browser.evaluate(STOPWATCH);
        if mode == "analyse" {
            browser.press("Home");
        }
        browser.wait_until("document.querySelectorAll('.man').length", |men| men == 0);
        for turn in &turns[..turns.len() - 1] {
            for part in turn.split('x') {
                for point in part.split('-') {
                    browser.click(&format!("[data-at={point}]:not([data-role=''])"));
                }
                let time = browser.wait_until(&format!("times.{name}"), Value::is_number);
                times.extend(time.as_f64());
                // Like a person, it lets the man come to rest.
                std::thread::sleep(std::time::Duration::from_millis(300));
            }
        }
    }
    times.sort_by(f64::total_cmp);
    let count = times.len();
    let [median, high, worst] = [count / 2, count * 95 / 100, count - 1].map(|rank| times[rank]);
    println!(
        "click to {name}, {count} times: median {median:.0} ms, 95% {high:.0} ms, worst {worst:.0} ms"
    );
    Ok(())
}

fn print_memory(served: &Served, games: usize) -> Result<()> {
    let process = format!("/proc/{}", served.child.id());
    let status = std::fs::read_to_string(format!("{process}/status"))?;
    let is_wanted = |line: &&str| line.starts_with("RssAnon") || line.starts_with("Threads");
    let words = status
        .lines()
        .filter(is_wanted)
        .flat_map(str::split_whitespace);
    let files = std::fs::read_dir(format!("{process}/fd"))?.count();
    println!(
        "after {games} games: {}, {files} open files",
        Vec::from_iter(words).join(" ")
    );
    Ok(())
}

fn main() -> Result<()> {
    let (mut args, games) = (std::env::args().skip(1), tempfile::tempdir()?);
    let mut command = Command::new(args.next().context("name the mylly binary")?);
    command.args(["gui", "--port=0", "--no-browser"]);
    command.env("MYLLY_TABLES", args.next().unwrap_or_default());
    command.env("MYLLY_NETWORKS", "");
    command.env("MYLLY_GAMES", games.path());
    let served = Served::start(command);

    let mut browser = Browser::start().context("there is no browser")?;
    time(&served, &mut browser, "play", "move")?;
    time(&served, &mut browser, "analyse", "values")?;
    drop(browser);
    for game in 1..=GAMES {
        play(&served)?;
        if game == 10 || game % 200 == 0 {
            print_memory(&served, game)?;
        }
    }
    Ok(())
}
