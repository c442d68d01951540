//! Each format that is read or written, in each encoding.

use serde_json::json;

use crate::common::{assert_has, run};
use crate::games::{GAME, fixture_text, to_json};

const FIXTURES: [&str; 7] = [
    "list.txt",
    "sanmill.pgn",
    "playok.txt",
    "goldtoken.txt",
    "old-sanmill.txt",
    "games.jsonl",
    "version-1.jsonl",
];

#[test]
fn every_format_gives_the_same_game() {
    for name in FIXTURES {
        let read = to_json(fixture_text(name));
        assert_eq!(
            (read.code, read.moves()),
            (Some(0), vec![GAME.into()]),
            "{name}"
        );
        let game = &read.games()[0];
        assert_eq!(
            game["final"], "WWB/WB./.../BB...B/BBB/.../WBW w 0 0 0 19",
            "{name}"
        );
        assert_eq!(game["result"], "0-1", "{name}");
    }
}

#[test]
fn formats_can_follow_each_other_in_one_file() {
    let mut text = String::new();
    for first in FIXTURES {
        for second in FIXTURES {
            text += &format!("{}\n{}\n", fixture_text(first), fixture_text(second));
        }
    }
    let read = to_json(text);
    assert_eq!(read.code, Some(0), "{}", read.stderr);
    assert_eq!(read.moves(), vec![GAME; 2 * FIXTURES.len().pow(2)]);
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for name in FIXTURES {
        let text = fixture_text(name);
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 8] = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
            text.chars().map(|letter| letter as u8).collect(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \t\n\n").into(),
            text.trim_end().into(),
            format!("Spring Cup 2026, round 3\n\n```\n{text}```\nSee you on 14.3.2026!\n").into(),
        ];
        let clean = to_json(&text).stdout;
        for (index, bytes) in saved.iter().enumerate() {
            let read = to_json(bytes);
            assert_eq!(
                (read.code, &read.stdout),
                (Some(0), &clean),
                "{name} {index}"
            );
        }
        if !name.ends_with("jsonl") {
            assert_eq!(to_json(text.to_uppercase()).moves(), [GAME], "{name}");
        }
    }
}

#[test]
fn pgn_keeps_names_comments_and_variations() {
    let expected = r#"[Event "Sanmill-Game"]
[Site "Sanmill"]
[Date "2026.3.14"]
[Round "0"]
[White "Mühle A"]
[Black "Mølle B"]
[Result "0-1"]
[Variant "Nine Men's Morris"]

{ A club evening } 1. f4 d6 2. d2 f6 3. b6 b4 4. d5 d3 5. d7 g1 6. a4 a1 7. d1
g7 8. g4 e4 9. c4 c3 10. d5-e5?! { Too slow: nothing guards e3. } (10. d5-c5
e4-e3xd2 (10... e4-e5 $10)) 10... e4-e3xf4! { The first mill. } 11. e5-e4 f6-f4
12. a4-a7 a1-a4 13. d1-a1 g1-d1 14. g4-g1 f4-g4 15. e4-f4 e3-e4 16. c4-c5
e4-e3xc5 17. f4-e4 c3-c4xe4 18. d2-b2 c4-c3xb2 0-1

"#;
    for name in ["sanmill.pgn", "version-1.jsonl"] {
        let written = run(&["convert", "-", "--to", "pgn"], fixture_text(name));
        assert_eq!(
            (written.stdout.as_str(), written.stderr.as_str()),
            (expected, "")
        );
    }
}

#[test]
fn pgn_does_not_promise_sanmill_numbered_points() {
    let written = run(&["convert", "-"], fixture_text("playok.txt")).stdout;
    assert_has(&written, "[Site \"PlayOK.com\"]");
    assert_has(&written, "1. f4 d6 2. d2 f6");
}

#[test]
fn a_list_says_what_it_leaves_out() {
    let written = run(
        &["convert", "-", "--to", "list"],
        "[White \"A\"]\n1. d6 f4 2. d2",
    );
    assert_eq!(written.stdout, "1. d6 f4 2. d2 *\n");
    assert_has(
        &written.stderr,
        "left out the tags or annotations of 1 game",
    );
}

#[test]
fn a_match_file_gives_names_and_rules_and_tells_once_what_is_skipped() {
    let line = r#"{"game":7,"white":"A","black":"B","rules":"lasker","moves":["d6","f4","d6-d5"],"result":"1-0","reason":"time","scores":[1,2,3]}"#;
    let read = to_json(format!("{line}\n{line}\n"));
    let game = &read.games()[1];
    assert_eq!(
        (&game["white"], &game["rules"]),
        (&json!("A"), &json!("lasker"))
    );
    assert_eq!(
        game["tags"],
        json!({"Round": "7", "Termination": "time forfeit", "TerminationDetails": "time"})
    );
    assert_eq!(
        read.stderr.matches("'scores'").count(),
        1,
        "{}",
        read.stderr
    );
}

#[test]
fn json_may_be_an_array_or_spread_over_lines() {
    let games = json!([{"moves": ["d6", "f4"], "white": "}"}, {"moves": [{"move": "a1"}]}]);
    for text in [format!("{games}"), format!("{games:#}")] {
        let read = to_json(text);
        assert_eq!(read.moves(), ["d6 f4", "a1"]);
        assert_eq!(read.stderr, "");
    }
    let double_spaced = to_json(format!("{:#}", games[0]).replace('\n', "\n \n"));
    assert_eq!(double_spaced.moves(), ["d6 f4"]);
    assert_eq!(double_spaced.stderr, "");
}

#[test]
fn set_up_positions_are_read_in_both_texts_with_or_without_a_tag() {
    let ours = "WW./.../.../.....W/.../.../BBB w 0 0 0 30";
    let sanmill = "********/********/O*O@@@*O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 30 ids:nodes";
    for fen in [ours, sanmill] {
        for text in [
            format!("[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n30. g4-g7xa1"),
            format!("{fen}\n1. g4-g7xa1"),
            format!("position fen {fen} moves g4-g7 xa1"),
        ] {
            let game = &to_json(&text).games()[0];
            assert_eq!(game["start"], ours, "{text}");
            assert_eq!(game["status"], "white two-men", "{text}");
            assert_eq!(game["result"], "1-0", "{text}");
        }
        assert_eq!(to_json(fen).games()[0]["final"], ours);
    }
    let black_first = to_json("[FEN \".../.W./.../....../.../.../... b 8 9\"]\n1... f4 2. d2");
    assert_eq!(black_first.moves(), ["f4 d2"]);
    let late_position = to_json(format!("{sanmill}\n1. d6 f4 2. d2"));
    assert_eq!(late_position.moves(), ["d6 f4 d2"]);
    assert_has(&late_position.stderr, "skipped a position");
}

#[test]
fn the_variant_tag_chooses_the_rules() {
    for (variant, rules) in [
        ("Nine Men’s Morris", "standard"),
        ("TWELVE MEN'S MORRIS", "twelve"),
        ("Morabaraba", "morabaraba-gar"),
        ("morabaraba", "morabaraba"),
        ("Russian Mill", "one-time-mill"),
        ("One-Time Mill", "one-time-mill"),
        ("zhi_qi", "zhi-qi"),
        ("Lasker Morris", "lasker"),
        ("noflying", "noflying"),
        ("Custom", "mylly"),
        ("Shax", "mylly"),
    ] {
        let text = format!("[Variant \"{variant}\"]\n1. d6");
        let read = run(&["convert", "-", "--to", "json", "--rules", "mylly"], text);
        assert_eq!(read.games()[0]["rules"], rules);
        assert_eq!(read.stderr.contains("not known"), rules == "mylly");
    }
}

#[test]
fn a_long_comment_is_wrapped_and_read_back_whole() {
    let comment = "[Event \"x\"] 1. d6 % \u{151} ".repeat(60) + "end";
    let game = json!({"comment": comment, "moves": [{"move": "d6", "comment": comment}, "f4"]});
    let pgn = run(&["convert", "-", "--to", "pgn"], game.to_string())
        .expect(0)
        .stdout;
    let (_, moves) = pgn.split_once("\n\n").unwrap();
    assert!(
        moves
            .lines()
            .all(|line| line.len() < 255 && !line.starts_with(['[', '%'])),
        "{pgn}"
    );
    let back = &to_json(pgn).games()[0];
    assert_eq!(
        [&back["comment"], &back["moves"][0]["comment"]],
        [&comment; 2]
    );
    assert_eq!(back["moves"][1]["move"], "f4");
}
