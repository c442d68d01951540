//! An engine with faults to order. It is this test program run again, so nothing else is built or
//! installed: the harness runs the ignored test below, and takes the `fake:` words for more filters.

use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

use mylly::{Game, Move, Rules};

/// The command of a fake engine with these traits.
pub fn command(traits: &str) -> Vec<String> {
    let program = env::current_exe().unwrap().to_str().unwrap().to_owned();
    let selection = ["fake::engine", "--exact", "--ignored", "--nocapture"].map(str::to_owned);
    let traits = traits.split_whitespace().map(|word| format!("fake:{word}"));
    [program]
        .into_iter()
        .chain(selection)
        .chain(traits)
        .collect()
}

fn value(name: &str) -> Option<String> {
    env::args().find_map(|word| Some(word.strip_prefix(&format!("fake:{name}="))?.to_owned()))
}

/// A value that is lines of output, with `_` for a space and `|` for a line end.
fn lines(name: &str) -> Option<String> {
    value(name).map(|text| text.replace('_', " ").replace('|', "\n"))
}

fn has(name: &str) -> bool {
    env::args().any(|word| word.strip_prefix("fake:") == Some(name))
}

fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

#[test]
#[ignore = "not a test, but the fake engine that the tests run"]
fn engine() {
    if !has("on") {
        return;
    }
    // Ends the line that the test harness has begun.
    println!();
    if let Some(path) = value("pid-file") {
        append(&path, &process::id().to_string());
    }
    if has("wrapped") {
        wrap();
    }
    let (mut game, mut half_played, mut searches) = (Game::new(Rules::default()), None, 0);
    for line in io::stdin().lines().map_while(Result::ok) {
        if let Some(path) = value("log") {
            append(&path, &line);
        }
        match line.split(' ').next().unwrap() {
            "uci" if has("mute") => hang(),
            "uci" if has("no-greeting") => {}
            "uci" if has("deaf") => {
                println!("uciok");
                hang();
            }
            "uci" if has("exit-after-greeting") => {
                println!("uciok");
                process::exit(0);
            }
            "uci" => {
                let name = env::var("FAKE_NAME").unwrap_or("Fake".to_owned());
                let offers = lines("offers").unwrap_or_default();
                let networks = env::var("MYLLY_NETWORKS").unwrap_or_default();
                let networks = if has("names-networks") { &networks } else { "" };
                println!("id name {name}{networks}\n{offers}\nuciok");
            }
            "setoption" if value("on").is_some_and(|word| line.contains(&word)) => {
                println!("{}", lines("reply").unwrap());
            }
            // As Sanmill does when the `stop` comes just after its move.
            "stop" if has("until-stop") => {
                let best = choose(&game, half_played);
                println!("info depth 30 score cp 1 bestmove {best}\ninfo score 0 bestmove none");
            }
            "go" if has("until-stop") => {}
            "isready" => println!("readyok"),
            "position" => (game, half_played) = set_up(&line),
            "go" => {
                searches += 1;
                let is_due = value("at").is_none_or(|at| at == searches.to_string());
                if !(is_due && misbehave()) {
                    let info = lines("says");
                    let info = info
                        .as_deref()
                        .unwrap_or("info depth 1 score cp 7 nodes 1\n");
                    println!("{info}bestmove {}", choose(&game, half_played));
                }
            }
            "quit" if !has("immortal") => process::exit(0),
            _ => {}
        }
    }
    if has("immortal") {
        hang();
    }
    process::exit(0);
}

/// Leaves the work to a child, as a script round an engine does.
fn wrap() -> ! {
    let words = env::args().skip(1).filter(|word| word != "fake:wrapped");
    let mut engine = process::Command::new(env::current_exe().unwrap());
    process::exit(engine.args(words).status().unwrap().code().unwrap_or(1))
}

fn append(path: &str, line: &str) {
    let file = std::fs::OpenOptions::new()
        .create(true)
        .append(true)
        .open(path);
    file.unwrap()
        .write_all(format!("{line}\n").as_bytes())
        .unwrap();
}

/// The game, and a last move that still lacks its capture.
fn set_up(line: &str) -> (Game, Option<Move>) {
    let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    let mut game = match start.strip_prefix("position fen ") {
        Some(text) => Game::from_position(text.parse().unwrap(), Rules::default()).unwrap(),
        None => Game::new(Rules::default()),
    };
    let moves = moves.replace(" x", "x");
    let mut moves = moves.split_whitespace().map(|word| word.parse().unwrap());
    let half_played = moves.find(|&turn| game.play(turn).is_err());
    (game, half_played)
}

/// The first capture, or else the first move.
fn choose(game: &Game, half_played: Option<Move>) -> String {
    let moves: Vec<_> = game.legal_moves().iter().map(Move::to_string).collect();
    if let Some(step) = half_played.map(|step| step.to_string()) {
        let capture = moves.iter().find_map(|turn| turn.strip_prefix(&step));
        return capture.unwrap().to_owned();
    }
    let best = moves
        .iter()
        .find(|turn| turn.contains('x'))
        .or(moves.first());
    match best {
        Some(best) if has("split") => best.split('x').next().unwrap().to_owned(),
        Some(best) => best.clone(),
        None => "none".to_owned(),
    }
}

/// Returns whether that has taken the place of the answer.
fn misbehave() -> bool {
    if let Some(milliseconds) = value("sleep") {
        thread::sleep(Duration::from_millis(milliseconds.parse().unwrap()));
    }
    if let Some(path) = value("wait-for") {
        crate::common::wait_until(|| std::path::Path::new(&path).exists());
    }
    if has("crash") {
        eprintln!("out of cheese");
        process::exit(7);
    } else if has("hang") {
        hang();
    } else if let Some(seconds) = value("progress") {
        for depth in 1..=10 * seconds.parse::<u32>().unwrap() {
            println!("info depth {depth}");
            thread::sleep(Duration::from_millis(100));
        }
    } else if has("noise") {
        let garbage = [
            b"\xff\xfe\0\r\n",
            &[b'a'; 3 << 20][..],
            b"\ninfo string bestmove z9\n",
        ];
        io::stdout().write_all(&garbage.concat()).unwrap();
        io::stderr().write_all(&garbage.concat()).unwrap();
    } else if let Some(kind) = value("flood") {
        let text = match kind.as_str() {
            "one-line" => "a".repeat(1 << 16),
            _ => "info depth 1 string more\n".repeat(1000),
        };
        let mut out: Box<dyn Write> = match kind.as_str() {
            "errors" => Box::new(io::stderr()),
            _ => Box::new(io::stdout()),
        };
        while out.write_all(text.as_bytes()).is_ok() {}
    } else if let Some(answer) = value("answer") {
        println!("bestmove {answer}");
        return true;
    }
    has("ignore-go")
}
