//! A small match between two engines, on the public API alone.
//!
//! ```sh
//! cargo run --example match_runner -- GAMES NODES uci ./new gbgp ./old
//! ```
//!
//! Each opening is played with both colours, and an engine that misbehaves forfeits that game.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use mylly::{Client, ClientConfig, ClientError, Color, Dialect, Game, Limits, Rules};

const USAGE: &str = "usage: match_runner GAMES NODES DIALECT PROGRAM DIALECT PROGRAM";

fn main() -> ExitCode {
    let args = Vec::from_iter(std::env::args().skip(1));
    match run(&args, &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Plays the match that the command line asks for.
pub fn run(args: &[String], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let [games, nodes, dialect_1, program_1, dialect_2, program_2] = args else {
        return Err(USAGE.into());
    };
    let (Ok(games), Ok(nodes @ 1..)) = (games.parse(), nodes.parse()) else {
        return Err(USAGE.into());
    };
    let config = |dialect: &str, program: &str| match Dialect::from_name(dialect) {
        Some(dialect) => Ok(ClientConfig::new(program).dialect(dialect)),
        None => Err(format!("{dialect:?} is not uci, ugi, gbgp or sanmill")),
    };
    let engines = [config(dialect_1, program_1)?, config(dialect_2, program_2)?];
    play_match(&engines, games, &Limits::default().nodes(nodes), out)
}

/// Writes a line for each game, and then the first engine's score.
pub fn play_match(
    engines: &[ClientConfig; 2],
    games: usize,
    limits: &Limits,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let rules = Rules::default();
    let start = |engine: usize| Client::start(&engines[engine], rules);
    let mut clients = [start(0)?, start(1)?];
    let (mut wins, mut draws) = ([0; 2], 0);
    for number in 0..games {
        let engine_of = |side| usize::from(side == Color::Black) ^ (number % 2);
        let mut game = opening(rules, number / 2)?;
        let (winner, reason) = match play_game(&mut game, &mut clients, engine_of, limits) {
            Ok(()) => {
                let outcome = game.outcome().ok_or("the game has not ended")?;
                (outcome.winner().map(engine_of), outcome.to_string())
            }
            Err((loser, ClientError::Fault(fault))) => {
                clients[loser] = start(loser)?;
                (
                    Some(1 - loser),
                    format!("{}: {}", fault.kind(), fault.detail()),
                )
            }
            Err((_, error)) => return Err(error.into()),
        };
        *winner.map_or(&mut draws, |engine| &mut wins[engine]) += 1;
        let result = winner.map_or("drawn", |engine| ["first wins", "second wins"][engine]);
        writeln!(out, "game {}: {result} ({reason})", number + 1)?;
    }
    Ok(writeln!(out, "+{} ={draws} -{}", wins[0], wins[1])?)
}

/// Two placements, which differ from one pair of games to the next.
fn opening(rules: Rules, mut pair: usize) -> Result<Game, Box<dyn Error>> {
    let mut game = Game::new(rules);
    for _ in 0..2 {
        let moves = game.legal_moves();
        game.play(moves[pair % moves.len()])?;
        pair /= moves.len();
    }
    Ok(game)
}

/// Plays `game` to its end, or returns the engine that failed, and how.
fn play_game(
    game: &mut Game,
    clients: &mut [Client; 2],
    engine_of: impl Fn(Color) -> usize,
    limits: &Limits,
) -> Result<(), (usize, ClientError)> {
    for (engine, client) in clients.iter_mut().enumerate() {
        client.new_game().map_err(|error| (engine, error))?;
    }
    while game.outcome().is_none() {
        // The game says whose turn it is, so this holds under rules where a side moves twice.
        let engine = engine_of(game.position().side_to_move());
        let answer = clients[engine].search(game, limits);
        let turn = answer.map_err(|error| (engine, error))?.best_move();
        game.play(turn).expect("a client gives only legal turns");
    }
    Ok(())
}
