//! `mylly analyse`, with the small tables of `fixtures/tables` and with none.

use serde_json::{Value, json};

use crate::common::{Ran, TABLES, assert_has, run};
use crate::games::{GAME, fixture_text, to_json};

/// With three men a side, White can close a mill and win, or block Black's.
pub const RACE: &str = "WW./.../.../.....W/B../.../BB. w 0 0 0 30";

fn exactly(text: &str, more: &[&str]) -> Ran {
    run(
        &[&["analyse", "-", "--nodes=500", "--tables", TABLES], more].concat(),
        text,
    )
}

fn verdicts(game: &Value, field: &str) -> Vec<String> {
    let moves = game["moves"].as_array().unwrap().iter();
    moves
        .map(|turn| turn[field]["value"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn tables_give_exact_values_marks_and_the_deciding_move() {
    let text = format!("{RACE}\n30. g4-f4 c3-g1xa7");
    let game = &exactly(&text, &["--json"]).games()[0];
    let slip = &game["moves"][0];
    assert_eq!(
        slip["before"],
        json!({"value": "win", "exact": true, "plies": 1})
    );
    assert_eq!(
        slip["after"],
        json!({"value": "loss", "exact": true, "plies": 2})
    );
    assert!(slip["best"].as_str().unwrap().starts_with("g4-g7x"));
    assert_eq!(slip["line"], json!([slip["best"]]));
    assert_eq!(
        (&slip["mark"], &game["moves"][1]["mark"]),
        (&json!("threw-win"), &json!(null))
    );
    assert_eq!(
        (&game["exact"], &game["decisive"]),
        (&json!(true), &json!(0))
    );
    assert_eq!(
        game["summary"]["white"],
        json!({"moves": 1, "wins_thrown": 1, "draws_thrown": 0})
    );

    let told = exactly(&text, &[]).stdout;
    assert_has(&told, "Values are exact.");
    assert_has(
        &told,
        "The deciding move is White's 30. g4-f4, which throws away the win and the draw.",
    );
    assert_has(&told, "Black made 1 move and threw away nothing.");
    assert!(
        !told.contains("estimate") && !told.contains('\x1b'),
        "{told}"
    );
}

#[test]
fn a_thrown_draw_is_marked() {
    let text = ".../.../B../B.W.../WB./.../W.. w 0 0\na1-d7";
    let game = &exactly(text, &["--json"]).games()[0];
    assert_eq!(verdicts(game, "before"), ["draw"]);
    assert_eq!(verdicts(game, "after"), ["loss"]);
    assert_eq!(game["moves"][0]["mark"], "threw-draw");
}

#[test]
fn a_draw_by_rule_counts_though_the_tables_ignore_it() {
    let text = format!("{}\ng4-f4", RACE.replace(" 0 30", " 99 30"));
    let game = &exactly(&text, &["--json"]).games()[0];
    assert_eq!(game["status"], "draw quiet-limit");
    assert_eq!(verdicts(game, "after"), ["draw"]);
    assert_eq!(game["moves"][0]["mark"], "threw-win");
}

#[test]
fn a_turn_without_its_capture_is_worth_its_best_capture() {
    let game = &exactly(&format!("{RACE}\ng4-g7"), &["--json"]).games()[0];
    assert_eq!(
        (verdicts(game, "after"), &game["decisive"]),
        (vec!["win".into()], &json!(null))
    );
    assert!(game["next"]["best"].as_str().unwrap().starts_with('x'));
}

#[test]
fn the_search_says_that_it_estimates_and_its_values_chain() {
    let text = fixture_text("sanmill.pgn");
    let told = run(&["analyse", "-", "--nodes=5000"], &text).stdout;
    assert_has(&told, "estimates");
    assert_has(&told, "The deciding move is White's");
    assert_has(&told, "Black wins: White cannot move.");

    let read = run(&["analyse", "-", "--nodes=5000", "--json"], text.repeat(2));
    let games = read.games();
    assert_eq!(
        games[0], games[1],
        "a game's values depend on that game alone"
    );
    assert_eq!(
        (&games[0]["exact"], read.moves()),
        (&json!(false), vec![GAME.into(); 2])
    );
    let flipped = |verdict: &String| match verdict.as_str() {
        "win" => "loss",
        "loss" => "win",
        _ => "draw",
    };
    let (before, after) = (verdicts(&games[0], "before"), verdicts(&games[0], "after"));
    assert_eq!(
        before[1..].iter().map(flipped).collect::<Vec<_>>(),
        after[..after.len() - 1]
    );
    assert_eq!(
        to_json(&read.stdout).stdout,
        to_json(text.repeat(2)).stdout,
        "its JSON is a record"
    );
}

#[test]
fn every_best_line_is_legal() {
    let read = run(&["analyse", "-", "--nodes=2000", "--json"], GAME);
    let mut lines = String::new();
    for (index, turn) in read.games()[0]["moves"]
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
    {
        assert_eq!(turn["best"], turn["line"][0]);
        let line = turn["line"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap());
        let moves: Vec<_> = GAME.split(' ').take(index).chain(line).collect();
        lines += &format!("{}\n", json!({"moves": moves}));
    }
    let replayed = to_json(lines);
    assert_eq!(
        (replayed.code, replayed.games().len()),
        (Some(0), 36),
        "{}",
        replayed.stderr
    );
}

#[test]
fn a_bad_game_does_not_keep_the_others_from_being_analysed() {
    let read = run(&["analyse", "-", "--depth=1", "--json"], "d6 d6 *\nd6 f4 *");
    assert_eq!((read.code, read.moves()), (Some(1), vec!["d6 f4".into()]));
}

#[test]
fn a_damaged_table_is_named_once_and_the_search_takes_over() {
    let folder = tempfile::tempdir().unwrap();
    for entry in std::fs::read_dir(TABLES).unwrap().map(Result::unwrap) {
        let mut bytes = std::fs::read(entry.path()).unwrap();
        bytes.truncate(if entry.file_name() == "wins-00-3.mtb" {
            10
        } else {
            bytes.len()
        });
        std::fs::write(folder.path().join(entry.file_name()), bytes).unwrap();
    }
    let args = [
        "analyse",
        "-",
        "--depth=2",
        "--tables",
        folder.path().to_str().unwrap(),
    ];
    let read = run(&args, format!("{RACE}\ng4-g1 c3-g7"));
    assert_eq!(
        read.stderr.matches("wins-00-3.mtb").count(),
        1,
        "{}",
        read.stderr
    );
    assert_has(&read.stdout, "estimates");
    let missing = run(&["analyse", "-", "--tables", "nowhere"], "d6");
    assert_has(&missing.stderr, "nowhere");
    assert_eq!(missing.code, Some(1));
}

#[test]
fn built_in_values_are_exact_and_estimates_are_worded_as_such() {
    let told = run(
        &["analyse", "-", "--nodes=500"],
        format!("{RACE}\n30. g4-f4"),
    )
    .stdout;
    assert_has(&told, "Values are exact.");
    assert_has(&told, "White made 1 move and threw away 1 win (30. g4-f4).");
    let told = run(
        &["analyse", "-", "--nodes=2000"],
        fixture_text("sanmill.pgn"),
    )
    .stdout;
    assert_has(&told, "moves and probably threw away");
}
