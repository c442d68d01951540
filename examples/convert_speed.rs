//! Times `mylly convert` on 10,000 and 100,000 games, and measures its peak memory.
//!
//! ```sh
//! cargo build --release && cargo run --release --example convert_speed target/release/mylly
//! ```

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Instant;

use mylly::{Game, Rules};

type Outcome<T> = Result<T, Box<dyn Error>>;

const DISTINCT_GAMES: usize = 1000;
const LONGEST_GAME: usize = 60;

/// A tagged PGN game of random moves.
fn random_game(state: &mut u64) -> Outcome<String> {
    let mut game = Game::new(Rules::default());
    let mut text = "[Event \"Speed\"]\n[White \"mylly A\"]\n[Black \"mylly B\"]\n\n".to_owned();
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        let (moves, played) = (game.legal_moves(), game.moves().len());
        *state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let turn = moves[(*state >> 33) as usize % moves.len()];
        text += &match played % 2 {
            0 => format!("{}. {turn} ", played / 2 + 1),
            _ => format!("{turn}\n"),
        };
        game.play(turn)?;
    }
    Ok(text + "*\n\n")
}

/// Waits for a successful end, and gives the peak memory.
#[cfg(unix)]
fn finish(child: Child) -> Outcome<String> {
    // SAFETY: `rusage` is plain numbers, for which zero is a value.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live values of the right types.
    let waited = unsafe { libc::wait4(child.id() as i32, &mut status, 0, &mut usage) };
    if waited < 0 || status != 0 {
        return Err("mylly failed".into());
    }
    let unit = if cfg!(target_os = "macos") {
        1.0
    } else {
        1024.0
    };
    Ok(format!("{:.1} MB", usage.ru_maxrss as f64 * unit / 1e6))
}

#[cfg(not(unix))]
fn finish(mut child: Child) -> Outcome<String> {
    match child.wait()?.success() {
        true => Ok("memory not measured".to_owned()),
        false => Err("mylly failed".into()),
    }
}

fn convert(program: &str, folder: &Path, (from, to): (&str, &str), count: usize) -> Outcome<()> {
    let (output, started) = (folder.join(to), Instant::now());
    let mut command = Command::new(program);
    command
        .args(["convert", from, "--to", to])
        .current_dir(folder);
    command
        .stdout(File::create(&output)?)
        .stderr(File::create(folder.join("notes"))?);
    let memory = finish(command.spawn()?)?;
    let seconds = started.elapsed().as_secs_f64();
    let lines = BufReader::new(File::open(output)?)
        .lines()
        .map_while(Result::ok);
    let written = lines
        .filter(|line| line.starts_with('{') || line.starts_with("1. "))
        .count();
    assert_eq!(written, count);
    println!("{count:7} games, {from:9} to {to:4}: {seconds:5.2} s, {memory}");
    Ok(())
}

fn main() -> Outcome<()> {
    let program = std::env::args().nth(1).ok_or("give the path of mylly")?;
    let program = std::path::absolute(program)?.display().to_string();
    let (folder, mut state) = (tempfile::tempdir()?, 9);
    let games = (0..DISTINCT_GAMES).map(|_| random_game(&mut state));
    let games = games.collect::<Outcome<Vec<_>>>()?;
    for count in [10_000, 100_000] {
        let mut file = BufWriter::new(File::create(folder.path().join("games.pgn"))?);
        for game in games.iter().cycle().take(count) {
            file.write_all(game.as_bytes())?;
        }
        file.flush()?;
        for to in ["pgn", "list", "json"] {
            convert(&program, folder.path(), ("games.pgn", to), count)?;
        }
        convert(&program, folder.path(), ("json", "pgn"), count)?;
    }
    Ok(())
}
