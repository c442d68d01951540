//! A small text GUI, on the public API alone. You play White.
//!
//! ```sh
//! cargo run --example text_gui -- [PRESET]
//! ```

use std::error::Error;
use std::io::{self, BufRead, Write};

use mylly::{Analyst, Color, Engine, Game, Limits, Move, Point, Rules};

const HELP: &str = "Type a step (d6, d6-d5), a capture (xb4), hint, undo or quit.";
const PERSON: Color = Color::White;

fn main() -> Result<(), Box<dyn Error>> {
    let preset = std::env::args().nth(1).unwrap_or("standard".into());
    let presets = Vec::from_iter(Rules::presets()).join(", ");
    let rules = Rules::preset(&preset).ok_or(format!("the presets are {presets}"))?;
    play(Game::new(rules), io::stdin().lock(), &mut io::stdout())
}

fn play(mut game: Game, input: impl BufRead, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (mut engine, mut analyst) = (Engine::new(), Analyst::new(Engine::new()));
    let limits = Limits::default().nodes(50_000);
    let is_persons_turn = |game: &Game| game.position().side_to_move() == PERSON;
    writeln!(out, "{HELP}\n{}", screen(&game))?;
    for line in input.lines() {
        match line?.trim() {
            "quit" => break,
            "hint" => {
                for (turn, value) in analyst.analyse(&game, &limits).moves().iter().take(5) {
                    let kind = if value.is_exact() { "exact" } else { "search" };
                    writeln!(out, "{turn:10} {value} ({kind})")?;
                }
                continue;
            }
            "undo" => while game.undo().is_some() && !is_persons_turn(&game) {},
            // After a step that closes a mill it is still the person's turn, to take a man.
            word => match word.parse().map(|part| game.play_part(part)) {
                Ok(Ok(())) => {}
                Ok(Err(illegal)) => writeln!(out, "{illegal}")?,
                Err(unreadable) => writeln!(out, "{unreadable}\n{HELP}")?,
            },
        }
        while !is_persons_turn(&game)
            && let Some(reply) = engine.search(&game, &limits).best_move()
        {
            writeln!(out, "mylly plays {reply}")?;
            game.play(reply)?;
        }
        writeln!(out, "{}", screen(&game))?;
    }
    Ok(())
}

/// The board, the hands, and what may be done now.
fn screen(game: &Game) -> String {
    let position = game.position();
    let task = match game.outcome() {
        Some(outcome) => format!("The game is over: {outcome}"),
        None if position.pending_captures() > 0 => {
            let captures = Vec::from_iter(game.legal_parts().iter().map(Move::to_string));
            format!("Take a man: {}", captures.join(" "))
        }
        None => "Your move".to_owned(),
    };
    let [white, black] = [Color::White, Color::Black].map(|side| position.in_hand(side));
    format!("{}In hand: W {white}, B {black}. {task}", board(game))
}

fn board(game: &Game) -> String {
    // A file is four columns wide and a rank two rows high, with rank 7 on top.
    let cell = |point: Point| {
        let (file, rank) = point.coordinates();
        (4 * i32::from(file), 2 * (6 - i32::from(rank)))
    };
    let mut rows = [[' '; 25]; 13];
    for [first, _, last] in game.rules().lines() {
        let ((x, y), (last_x, last_y)) = (cell(first), cell(last));
        let (across, down) = (last_x - x, last_y - y);
        let (stroke, length) = match (across, down) {
            (_, 0) => ('-', across.abs()),
            (0, _) => ('|', down.abs()),
            _ if across * down > 0 => ('\\', down.abs()),
            _ => ('/', down.abs()),
        };
        for step in 0..length {
            rows[(y + down * step / length) as usize][(x + across * step / length) as usize] =
                stroke;
        }
    }
    for point in Point::all() {
        let (x, y) = cell(point);
        rows[y as usize][x as usize] = match game.position().man_on(point) {
            Some(Color::White) => 'W',
            Some(Color::Black) => 'B',
            None => '+',
        };
    }
    let ranks = "7 6 5 4 3 2 1".chars();
    let lines = ranks
        .zip(rows)
        .map(|(rank, row)| format!("{rank} {}\n", String::from_iter(row)));
    String::from_iter(lines) + "  a   b   c   d   e   f   g\n"
}

#[test]
fn a_turn_is_played_in_parts_answered_and_taken_back() -> Result<(), Box<dyn Error>> {
    let start = "WW./BB./.../....../.../.../... w 7 7".parse()?;
    let (game, mut out) = (Game::from_position(start, Rules::default())?, Vec::new());
    let first_screen = screen(&game);
    play(game, &b"g7\nhint\nxb6\na7\nundo\n"[..], &mut out)?;
    let text = String::from_utf8(out)?;
    for part in [
        "7 W-----------W-----------W\n  |           |           |\n6 |   B-------B-------+   |",
        "Take a man: xb6 xd6\nx",
        "mylly plays ",
        "a7 is occupied",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(text.trim_end().ends_with(&first_screen), "{text}");
    Ok(())
}
