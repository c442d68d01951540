//! Records under regional rules, and under mixes of switches.

use serde_json::Value;

use crate::common::{assert_has, fixture, run};
use crate::games::{fixture_text, to_json};

const SANMILL_NAMES: [(&str, &str); 13] = [
    ("standard", "Nine Men's Morris"),
    ("twelve", "Twelve Men's Morris"),
    ("morabaraba-gar", "Morabaraba"),
    ("dooz", "Dooz"),
    ("lasker", "Lasker Morris"),
    ("one-time-mill", "Russian Mill"),
    ("cham-gonu", "Cham Gonu"),
    ("zhi-qi", "Zhi Qi"),
    ("cheng-san-qi", "Cheng San Qi"),
    ("da-san-qi", "Da San Qi"),
    ("mul-mulan", "Mul-Mulan"),
    ("nerenchi", "Nerenchi"),
    ("el-filja", "El Filja"),
];

/// Twelve men each with no mill, on either board.
pub const FULL_BOARD: &str =
    "d7 a7 g7 b6 d6 f6 c5 d5 e5 c4 a4 f4 b4 g4 e4 d3 c3 e3 d2 b2 f2 a1 g1 d1";

/// The moves as the app writes them: a word takes up to three removals, and a line two words.
fn as_sanmill_writes(tokens: &[&str]) -> String {
    let mut words: Vec<Vec<&str>> = Vec::new();
    for token in tokens {
        match words.last_mut() {
            Some(word) if token.starts_with('x') && word.len() < 4 => word.push(token),
            _ => words.push(vec![token]),
        }
    }
    let words = Vec::from_iter(words.iter().map(|word| word.concat()));
    let lines = words.chunks(2).zip(1..);
    lines
        .map(|(pair, number)| format!("{number}. {}\n", pair.join(" ")))
        .collect()
}

#[test]
fn the_games_that_sanmill_judged_read_alike_in_each_layout_and_format() {
    let traces = std::fs::read_to_string(fixture("rule-traces.jsonl")).unwrap();
    let traces = Vec::from_iter(traces.lines().map(|line| line.parse::<Value>().unwrap()));
    let (mut glued, mut split) = (String::new(), String::new());
    let mut spelt = Vec::new();
    for trace in &traces {
        let tokens = trace["tokens"].as_array().unwrap().iter();
        let tokens = Vec::from_iter(tokens.map(|it| it.as_str().unwrap()));
        let options = trace["options"].as_object().unwrap().iter();
        let switches = String::from_iter(options.map(|(name, value)| format!(" {name}={value}")));
        let tag = match SANMILL_NAMES.iter().find(|it| trace["rules"] == it.0) {
            Some((_, name)) => format!("[Variant \"{name}\"]\n"),
            None => format!(
                "[Rules \"standard BoardFullAction=0 QuietLimitFirst=true RepetitionCounts=after-quiet-moves{switches}\"]\n"
            ),
        };
        let result =
            ["white", "black", "draw"].map(|it| trace["result"].as_str().unwrap().starts_with(it));
        let result = ["1-0", "0-1", "1/2-1/2"][result.iter().position(|&it| it).unwrap()];
        glued += &format!("{tag}{}{result}\n\n", as_sanmill_writes(&tokens));
        split += &format!("{tag}{} {result}\n\n", tokens.join(" "));
        spelt.push(tokens.concat());
    }
    let read = to_json(&glued).expect(0);
    assert_eq!(
        Vec::from_iter(read.moves().iter().map(|it| it.replace(' ', ""))),
        spelt
    );
    for (game, trace) in read.games().iter().zip(&traces) {
        assert_eq!(game["status"], trace["result"], "{game}");
        let is_mix = trace["rules"].as_str().unwrap().starts_with("mix");
        assert!(is_mix || game["rules"] == trace["rules"], "{game}");
    }
    assert_eq!(to_json(split).expect(0).stdout, read.stdout);
    for format in ["pgn", "list", "json"] {
        let written = run(&["convert", "-", "--to", format], &glued).stdout;
        assert_eq!(to_json(written).expect(0).stdout, read.stdout, "{format}");
    }
}

#[test]
fn each_set_of_sanmills_is_written_under_its_name() {
    for (preset, name) in SANMILL_NAMES {
        let pgn = run(&["convert", "-", "--rules", preset], "d6").stdout;
        assert_has(&pgn, &format!("[Variant \"{name}\"]"));
        assert_eq!(to_json(pgn).json()["rules"], preset);
    }
    let flight = "[Rules \"lasker\"]\n[FEN \"WW./.../.../....../.../.../BBB w 1 0\"]\na7-e3";
    run(&["convert", "-"], flight)
        .expect(0)
        .says("[Variant \"Custom\"]\n[Rules \"lasker\"]");
}

#[test]
fn stored_samples_open_and_are_written_as_they_were() {
    let text = fixture_text("regional.pgn");
    let written = run(&["convert", "-"], &text).expect(0);
    assert_eq!((written.stdout, &*written.stderr), (text.clone(), ""));
    let json = fixture_text("regional-version-1.jsonl");
    assert_eq!(
        (&to_json(text).stdout, &to_json(&json).stdout),
        (&json, &json)
    );
}

#[test]
fn a_turn_of_removals_has_its_own_number_and_a_gap_is_an_error() {
    let game = format!("{FULL_BOARD}xa7xd7");
    let list = run(&["convert", "-", "--rules=zhi-qi", "--to=list"], game).expect(0);
    assert_has(&list.stdout, " 13. xa7 13... xd7 *");
    for moves in [
        "1. d6 f4 2. d2 3. d7 d5",
        "1. d6 f4 3. d2",
        "1. d6 f4 d2 2. b4",
        "1. d6 2. d2 b4",
        "1. d6 1... f4 2... d2",
    ] {
        let read = to_json(format!("[Variant \"Dooz\"]\n{moves}"));
        assert_eq!(read.code, Some(1), "{moves}");
    }
}

#[test]
fn morabaraba_is_sanmills_unless_that_changes_a_game_that_was_stored() {
    let read = |text: &str| {
        let game = to_json(text).expect(0).json();
        format!("{} {}", game["rules"], game["result"]).replace('"', "")
    };
    let from = |position: &str, moves: &str| {
        read(&format!(
            "[Variant \"Morabaraba\"]\n[FEN \"{position}\"]\n{moves}"
        ))
    };
    let swing = "WWW/W.W/.../B....B/B.B/B.B/.B. w 0 0";
    assert_eq!(from(swing, "d7-d6xd1 a4-a1"), "morabaraba-gar *");
    assert_eq!(from(swing, "d7-d6xd1 a4-b4 d6-d7xg4"), "morabaraba *");
    let late = "WW./.../.../.....W/.../B../BB. w 0 0 9 30";
    assert_eq!(from(late, "g4-f4 1/2-1/2"), "morabaraba-gar 1/2-1/2");
    assert_eq!(from(late, "g4-f4 *"), "morabaraba *");
    assert_eq!(from(late, "g4-f4 b2-b4 1/2-1/2"), "morabaraba 1/2-1/2");
    assert_eq!(
        read(&fixture_text("morabaraba-released.pgn")),
        "morabaraba *"
    );
    let past_the_limit = format!("[Rules \"morabaraba-gar\"]\n[FEN \"{late}\"]\ng4-f4 b2-b4");
    assert_eq!(read(&past_the_limit), "morabaraba-gar *");
}

#[test]
fn a_switch_is_kept_or_its_fate_is_told() {
    let flags = [
        "convert",
        "-",
        "--to=json",
        "--rules=twelve",
        "--rule",
        "Flying=false",
    ];
    assert_eq!(run(&flags, "d6").json()["rules"], "twelve Flying=false");
    run(&flags, "[Variant \"Dooz\"]\nd6").says("game 1 keeps its rules, dooz");
    let typed = to_json("[Rules \"Twelve Men's Morris, flying = false\"]\nd6");
    assert_eq!(typed.json()["rules"], "twelve Flying=false");
    to_json("[Variant \"Dooz\"]\n[Rules \"dooz Flyng=false\"]\nd6")
        .refused(1, "unknown rule 'Flyng'");
    let pasted = "W../.../.../....../.../.../... b 11 11 0 2 marks=a1\n";
    run(&["convert", "-", "--rules=zhi-qi"], format!("{pasted}a1")).refused(1, "a1 is marked");
}

#[test]
fn sanmills_position_in_the_second_half_of_a_settlement_is_read() {
    let fen = "*OO@@@OO/**O@@OOO/@OOO@@O* b m r 12 0 8 0 0 3 -1 -1 -1 -1 0 0 12 ids:nodes";
    let game = to_json(format!("[Variant \"El Filja\"]\n[FEN \"{fen}\"]\n*"))
        .expect(0)
        .json();
    assert_has(game["start"].as_str().unwrap(), " x3 for=board");
}
