//! The games of a match's folder.

use serde_json::{Value, json};

use crate::common::{Ran, assert_has, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/matches/version-1");

/// Converts a match whose journal is `text`.
fn convert(text: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.jsonl"), text).unwrap();
    let folder = folder.path().to_str().unwrap();
    run(&["convert", folder, "--to", "json"], "")
}

fn comments(game: &Value) -> Vec<&str> {
    let moves = game["moves"].as_array().unwrap().iter();
    moves.map(|it| it["comment"].as_str().unwrap()).collect()
}

#[test]
fn a_game_has_its_opening_and_what_the_engines_said() {
    let read = run(&["convert", FOLDER, "--to", "json"], "");
    assert_eq!((read.code, &*read.stderr), (Some(0), ""));
    let games = read.games();
    assert_eq!(read.moves()[0], "g1 d1 a1 g7 d2");
    assert_eq!(comments(&games[0])[3..], ["book", "-0.03/4 0.000292s"]);
    assert_eq!([&games[0]["white"], &games[0]["result"]], ["A", "1-0"]);
    assert_eq!(games[0]["tags"]["Termination"], "rules infraction");
    assert_eq!(games[0]["tags"]["TerminationDetails"], "false-none");
    assert_eq!(games[1]["tags"]["Termination"], "normal");
    let forfeit = games[0]["tags"]["Forfeit"].as_str().unwrap();
    assert_has(forfeit, "B: it had no move");
    let last = comments(&games[1]);
    assert!(last[38].starts_with("-M2/") && last[39].starts_with("+M1/"));

    let journal = format!("{FOLDER}/games.jsonl");
    let bare = run(&["convert", &journal, "--to", "json"], "").games();
    assert_eq!(games.len(), 4);
    for (whole, bare) in games.iter().zip(&bare) {
        assert_eq!(whole["final"], bare["final"]);
    }
}

#[test]
fn slides_that_end_an_opening_are_played_once_and_a_bad_game_costs_only_itself() {
    let start = "WW./.W./.../.....W/B../.../BBB w 0 0 0 1";
    let game = |number: u32, moves: [&str; 2]| {
        json!({
            "game": number, "white": "A", "black": "B", "result": "1/2-1/2",
            "opening": format!("{start} moves g4-f4"), "start": start,
            "moves": moves, "scores": [null, "cp 125"],
        })
    };
    let read = convert(&format!(
        "{}\n{}\n{}\n{{\"game\":4,\"wh",
        game(3, ["g4-f4", "a1-g7"]),
        game(2, ["g4-f4", "a1-a4"]),
        game(1, ["d6-f6", "a1-a4"]),
    ));
    assert_eq!(read.code, Some(1));
    assert_has(&read.stderr, "game 3: illegal move a1-g7");
    assert_has(&read.stderr, "game 1: its start and its moves do not go on");
    assert_eq!(read.moves(), ["g4-f4 a1-a4"]);
    assert_eq!(comments(&read.games()[0]), ["book", "+1.25"]);
    assert_has(&convert("").stderr, "no game found");
}
