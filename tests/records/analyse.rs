//! `mylly analyse`, with the small tables of `fixtures/tables` and with none.

use serde_json::{Value, json};

use crate::common::{Ran, Scratch, TABLES, assert_has, run};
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

/// The whole tables say that 9. e4 is the game's one mistake. The search sees White a man behind
/// before it.
#[test]
fn a_draw_that_looks_bad_can_still_be_thrown_away() {
    let text = "g4 a7 f6 a1 a4 f4 b4 c4 b6 d6 g1 g7 b2xd6 d7xf6 f2 d2 e4 d3 g1-d1 d7-d6 g4-g1 \
        d6-d7xd1 e4-e3 g7-g4 e3-e4 a1-d1xe4 a4-a1 d7-d6 a1-a4 d3-e3 a4-a1 a7-a4";
    let game = &run(&["analyse", "-", "--json", "--no-tables"], text).games()[0];
    assert_eq!(game["moves"][16]["mark"], "threw-draw");
    assert_eq!(game["decisive"], 16);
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

#[test]
fn a_game_that_is_lost_by_inches_is_charged_to_a_span_of_the_loser_s_moves() {
    let text = "b6 g4 d1 e5 e3 f4 e4 d6 c4 d5 d7 c5xd7 d7 b4 f2 d3 b2 d2 d7-g7 d6-d7 b6-d6 g4-g1 \
                g7-g4 d7-g7 d6-d7 d5-d6 d7-a7 d6-d5xg4 a7-a4 f4-g4xd1 a4-a7 g1-d1xc4 a7-d7 d5-d6 \
                d7-a7 g4-f4 a7-a4 d6-d5xa4";
    let analyse = |more: &[&str]| run(&[&["analyse", "-", "--depth=1"], more].concat(), text);
    let game = &analyse(&["--json"]).games()[0];
    for pair in game["moves"].as_array().unwrap().windows(2) {
        let is_carried = pair[1]["before"]["exact"] == true;
        assert!(is_carried || pair[0]["after"]["exact"] == false, "{pair:?}");
    }
    let span = &game["spans"][0];
    assert_eq!([&span["side"], &span["mark"]], ["white", "threw-draw"]);
    let indices = ["first", "likeliest", "last"].map(|it| span[it].as_u64().unwrap());
    assert!(indices.is_sorted(), "{span}");
    assert!(indices[1] < 20, "he is four men behind by then: {span}");
    assert_eq!(game["summary"]["white"]["draws_thrown"], 1);
    analyse(&[])
        .says("The game was decided between 6. d7 and ")
        .says("where White threw away the draw, perhaps with ")
        .says("White made 19 moves and threw away 1 draw (between 6. d7 and ");

    let scratch = Scratch::new();
    scratch.write("0", text);
    for flags in ["0 --pgn 1", "1 --pgn 2"] {
        scratch.run(&format!("analyse --depth=1 {flags}")).expect(0);
    }
    assert_eq!(scratch.read("1"), scratch.read("2"));
}

#[test]
fn a_second_analysis_replaces_the_first_and_keeps_what_people_wrote() {
    let annotate = |text: &str, limit: &str| {
        let scratch = Scratch::new();
        scratch.write("in.pgn", text);
        let flags = format!("analyse in.pgn {limit} --pgn out.pgn");
        scratch.run(&flags).expect(0);
        scratch.read("out.pgn")
    };
    let [rough, fine] = ["--depth=1", "--nodes=1000"].map(|limit| annotate(GAME, limit));
    assert_ne!(rough, fine);
    assert_eq!(annotate(&rough, "--nodes=1000"), fine);
    assert_eq!(annotate(&fine, "--depth=1"), rough);

    // This is a wrong verdict as 0.1.0 wrote it, among a person's remarks.
    let old = format!(
        "[FEN \"{RACE}\"]\n{{Club night. The deciding move is White's 30. g4-g7xb2, which \
         probably throws away the draw. Best was g4-f4. Values and verdicts are estimates by the \
         search, in men.}} 30. g4-g7xa1 $4 $14 {{Well seen. [%value -1.20] This probably throws \
         away the draw. Best was g4-f4 (+0.10).}} (30. g4-f4) (30. g4-g1 {{blocks}}) 1-0"
    );
    let game = &to_json(annotate(&old, "--depth=1")).games()[0];
    let turn = &game["moves"][0];
    assert_eq!(turn["comment"], "Well seen. [%value win in 1]");
    assert_eq!(turn["glyphs"], json!([14]));
    assert_eq!(
        turn["variations"],
        json!([[{"move": "g4-g1", "comment": "blocks"}]])
    );
    assert_has(
        game["comment"].as_str().unwrap(),
        "Club night. No move decided",
    );

    // A sign that a person gave first is still there when mylly's remark is taken out.
    let signed = annotate(&format!("{RACE}\n30. g4-f4??"), "--depth=1");
    let moved = signed.replace("30. g4-f4", "30. g4-g7xa1");
    let turn = &to_json(annotate(&moved, "--depth=1")).games()[0]["moves"][0];
    assert_eq!(
        (&turn["glyphs"], &turn["comment"]),
        (&json!([4]), &json!("[%value win in 1]"))
    );
}

#[test]
fn the_number_of_threads_changes_neither_the_reviews_nor_their_order() {
    let text = format!("{GAME}\n\n1. d6 f4 1-0\n\n1. a1 *\n\n").repeat(3);
    let [one, three] = ["--threads=1", "--threads=3"]
        .map(|threads| run(&["analyse", "-", "--json", "--nodes=300", threads], &text).games());
    assert_eq!(one.len(), 9);
    assert_eq!(one, three);
    assert_eq!(one[..3], one[6..]);
}
