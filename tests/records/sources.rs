//! What other programs say about rules, and games in long lines, in folders and through pipes.

use serde_json::json;

use crate::common::{assert_has, mylly, run};
use crate::doubts::{assert_read, assert_refused};
use crate::games::{GAME, to_json};

#[test]
fn the_standard_game_has_many_names() {
    let rules = |tag: String| to_json(tag + "\n1. d6").games()[0]["rules"].clone();
    for name in [
        "From Position",
        "Standard",
        "Mill",
        "Mühle",
        "Mylly",
        "Kvarn",
        "MERELS",
        "9 Men's Morris",
    ] {
        assert_eq!(rules(format!("[Variant \"{name}\"]")), "standard", "{name}");
    }
    for tag in ["[Variant \"mylly\"]", "[Rules \"Mylly\"]"] {
        assert_eq!(rules(tag.into()), "mylly");
    }
}

#[test]
fn rules_that_sanmill_plays_otherwise_are_written_as_custom() {
    for (rules, variant) in [
        ("morabaraba", "Custom"),
        ("noflying", "Custom"),
        ("lasker", "Lasker Morris"),
        ("twelve", "Twelve"),
    ] {
        let pgn = run(&["convert", "-", "--rules", rules], "1. d6").stdout;
        assert_has(&pgn, &format!("[Variant \"{variant}"));
        assert_eq!(to_json(pgn).games()[0]["rules"], rules);
    }
}

#[test]
fn a_fault_report_is_one_game_under_its_rules() {
    let fen = "fen ********/********/******** w p p 0 10 0 10 0 0 0 1";
    for (options, command, rules) in [
        (
            "PiecesCount = 12\nHasDiagonalLines = true",
            "startpos moves g7 d6",
            "twelve",
        ),
        (
            "MayFly = false\nAlgorithm = 2\nPiecesCount = 9",
            "startpos moves g7",
            "noflying",
        ),
        (
            "OneTimeUseMill = true\nMayRemoveFromMillsAlways = true",
            "startpos moves g7",
            "one-time-mill",
        ),
        (
            "IsLoseButNotChangeSideWhenNoWay = false",
            "startpos moves g7",
            "standard Blocked=passes",
        ),
        (
            "PiecesCount = 10\nMayMoveInPlacingPhase = true",
            &format!("{fen} moves (3,2) (2,1)"),
            "lasker",
        ),
    ] {
        let read = to_json(format!("{options}\nposition {command}\n 1. g7 d6"));
        assert_eq!(read.moves(), ["g7 d6"], "{}", read.stderr);
        assert_eq!(read.games()[0]["rules"], rules);
    }
    assert_refused(&[(
        "StalemateAction = 9\n1. d6",
        "lacks the rules 'Sanmill: StalemateAction",
    )]);
    assert_read(
        &["g7 d6", "a1"],
        &[("position startpos moves g7 d6\n1. a1", "skipped")],
    );
}

#[test]
fn a_json_array_may_be_longer_than_a_line() {
    let game = json!({"moves": ["d6", "f4"], "comment": "\"}, {ä ".repeat(300)});
    let array = json!(vec![game; 1000]).to_string();
    let read = to_json(format!("{array}\n1. a1 a1"));
    assert_eq!(read.moves(), ["d6 f4"; 1000]);
    assert_has(&read.stderr, "input:2: game 1001");
    assert_has(&to_json(&array[..array.len() - 3]).stderr, "cut short");
}

#[test]
fn closing_the_output_hides_no_fault() {
    let folder = tempfile::tempdir().unwrap();
    for (first, games, code) in [("1. d6 d6", 1, 1), ("1. d6 d6", 500, 1), ("1. d6", 500, 0)] {
        let text = format!("{first} *\n{}", format!("{GAME} 0-1\n").repeat(games));
        std::fs::write(folder.path().join("games.txt"), text).unwrap();
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = mylly(folder.path(), &["convert", "games.txt"]);
        let done = command.stdout(closed).output();
        assert_eq!(done.unwrap().status.code(), Some(code));
    }
}
