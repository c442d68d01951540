//! `analyse` with `--game`, `--player`, `--summary`, `--mistakes` and `--pgn`.

use serde_json::{Value, json};

use crate::common::{MYLLY, Scratch, assert_has};

const START: &str = "WW./.../.../.....W/B../.B./..B w 0 0 0 1";

/// In game 7 the opening throws White's win away. In games 8 and 9 White does so himself, and then
/// Black hands it back in game 8.
fn a_match() -> Scratch {
    let game = |number: u32, players: [&str; 2], opening: &str, moves: &[&str]| {
        json!({
            "game": number, "white": players[0], "black": players[1], "result": "1/2-1/2",
            "opening": format!("{START}{opening}"), "start": START, "moves": moves,
            "scores": ["cp 5"],
        })
    };
    let (scratch, odd) = (Scratch::new(), "#d6, \"new\"");
    let games = [
        game(8, [odd, "old"], "", &["g4-f6", "c3-c4", "f6-g7xc4"]),
        game(7, ["old", odd], " moves g4-f6", &["g4-f6", "g1-g7"]),
        game(9, ["old", "third"], "", &["g4-f6"]),
    ];
    scratch.write("m/games.jsonl", games.map(|it| format!("{it}\n")).concat());
    scratch
}

fn throws(count: &Value) -> [u64; 3] {
    ["moves", "wins_thrown", "draws_thrown"].map(|name| count[name].as_u64().unwrap())
}

#[test]
fn a_summary_adds_up_the_games_and_blames_nobody_for_the_opening() {
    let scratch = a_match();
    let games = scratch.run("analyse m --json").expect(0).games();
    assert_eq!(games[0]["moves"][0]["mark"], "threw-win");
    assert_eq!(games[1]["moves"][0]["mark"], Value::Null);
    let players = scratch.run("analyse m --summary --json").expect(0).games();
    assert_eq!(players.len(), 3);
    for player in &players {
        let mut sum = [0; 3];
        for (game, side) in games.iter().flat_map(|it| [(it, "white"), (it, "black")]) {
            if game[side] == player["player"] {
                let own = throws(&game["summary"][side]);
                sum = [0, 1, 2].map(|at| sum[at] + own[at]);
            }
        }
        assert_eq!(
            [throws(player), throws(&player["phases"]["flying"])],
            [sum; 2]
        );
        assert_eq!(player["exact"], true);
    }
    assert_eq!(throws(&players[1]), [2, 2, 0]);
    let text = scratch.run("analyse m --summary --player old").stdout;
    assert_has(&text, "old: 3 games, judged by exact values");
    assert_has(
        &text,
        "flying         2            2 of 2            0 of 0",
    );
    assert_eq!(text.lines().count(), 6);
}

#[test]
fn games_are_selected_by_number_and_by_player() {
    let scratch = a_match();
    let rounds = |flags: &str| {
        let games = scratch
            .run(&format!("analyse m --json {flags}"))
            .expect(0)
            .games();
        Vec::from_iter(games.iter().map(|it| it["tags"]["Round"].as_str().unwrap())).join(" ")
    };
    assert_eq!(rounds("--game 7"), "7");
    assert_eq!(rounds("--game 9 --game 8"), "8 9");
    assert_eq!(rounds("--player third"), "9");
    scratch
        .run("analyse m --game 2")
        .refused(1, "there is no game 2");
    let nobody = scratch.run("analyse m --player Old --pgn out.pgn");
    nobody
        .says("'old', 'third'")
        .refused(1, "no game has the player 'Old'");
    assert!(!scratch.path("out.pgn").exists());
}

#[test]
fn the_mistakes_are_a_suite_in_which_the_played_move_is_not_sound() {
    let scratch = a_match();
    for _ in 0..2 {
        scratch
            .run("analyse m --summary --mistakes suite.tsv")
            .expect(0);
    }
    let suite = scratch.read("suite.tsv");
    let rows = Vec::from_iter(
        suite
            .lines()
            .filter(|it| !it.starts_with('#'))
            .map(|it| Vec::from_iter(it.split('\t'))),
    );
    assert_eq!(rows.len(), 2, "{suite}");
    assert_eq!(rows[0][..3], [START, "flying", "win"]);
    assert_eq!(rows[0][4..], ["g4-f6", "exact", "8", "_d6, _new_"]);
    assert_has(rows[0][3], "g4-g7xc3");
    assert_eq!(
        [rows[1][2], rows[1][4], rows[1][7]],
        ["win", "c3-c4", "old"]
    );

    let counted = scratch.run(&format!(
        "misplays suite.tsv --depth 4 --json --engine 'cmd={MYLLY}'"
    ));
    assert_eq!(counted.stderr, "");
    assert_eq!(
        [&counted.json()["positions"], &counted.json()["misplayed"]],
        [2, 0]
    );

    scratch
        .run("analyse m --player third --mistakes none.tsv")
        .says("no mistake was found");
}

#[test]
fn a_mistake_near_a_repetition_keeps_the_moves_that_led_to_it() {
    let scratch = Scratch::new();
    // Both sides step out and back, and then Black throws a win away.
    let start = ".../.W./.../.....W/B../.B./W.B w 0 0 0 1";
    let moves = "g4-f4 c3-c4 f4-g4 c4-c3 g4-e4 c3-c4";
    scratch.write("game.txt", format!("{start}\n{moves}"));
    scratch
        .run("analyse game.txt --mistakes suite.tsv")
        .expect(0);
    let suite = scratch.read("suite.tsv");
    assert_has(
        &suite,
        &format!("{start} moves g4-f4 c3-c4 f4-g4 c4-c3 g4-e4\t"),
    );
    assert_eq!(scratch.run("label suite.tsv").expect(0).stderr, "");
}

#[test]
fn annotated_games_keep_what_they_had_and_can_be_annotated_again() {
    let scratch = a_match();
    scratch.run("analyse m --summary --pgn one.pgn").expect(0);
    let games = scratch.run("convert one.pgn --to json").expect(0).games();
    let thrown = &games[0]["moves"][0];
    assert_has(
        thrown["comment"].as_str().unwrap(),
        "+0.05 [%value loss in 5] This throws away the win",
    );
    assert_eq!(thrown["glyphs"], json!([4]));
    assert_has(
        thrown["variations"][0][0]["move"].as_str().unwrap(),
        "g4-g7x",
    );
    assert_eq!(games[0]["moves"][1]["glyphs"], json!([4]));
    assert_eq!(
        games[1]["moves"][0],
        json!({"move": "g4-f6", "comment": "book"})
    );

    scratch.run("analyse one.pgn --pgn two.pgn").expect(0);
    assert_eq!(scratch.read("one.pgn"), scratch.read("two.pgn"));
    let summary = |source: &str| scratch.run(&format!("analyse {source} --summary")).stdout;
    assert_eq!(summary("m"), summary("one.pgn"));
}

#[test]
fn a_slip_of_the_flags_costs_no_games() {
    let scratch = a_match();
    scratch.write("club.pgn", "1. d6 f4 *");
    for flag in ["--pgn", "--mistakes"] {
        let slip = scratch.run(&format!("analyse {flag} club.pgn m"));
        slip.refused(1, "not what mylly last wrote");
        let journal = scratch.run(&format!("analyse m {flag} m/games.jsonl"));
        journal.refused(1, "one of the files to read");
    }
    assert_eq!(scratch.read("club.pgn"), "1. d6 f4 *");
}
