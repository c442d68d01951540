//! `mylly label`, against `probe` and against the solved samples.

use serde_json::json;

use crate::common::engine::Engine;
use crate::common::{Ran, Scratch, TABLES, assert_has, fixture, run};

const WON: &str = "WW./.../.../.....W/.../.../BBB w 0 0 0 1";
const LOST: &str = "BWB/.../.../....../W../.../.WB w 0 0 0 1";
/// Too many men for what is built in.
const OPEN: &str = "WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0 0 1";

pub fn rows(ran: &Ran) -> Vec<Vec<&str>> {
    let lines = ran.stdout.lines();
    lines.map(|line| line.split('\t').collect()).collect()
}

/// What `probe` says of each position: its value with any plies, and each move that it knows with
/// its result.
pub fn probe(rules: &str, positions: &[&str]) -> Vec<(String, Vec<(String, String)>)> {
    let mut script = format!("setoption name Rules value {rules}\n");
    script.extend(
        positions
            .iter()
            .map(|it| format!("position fen {it}\nprobe\n")),
    );
    let (mut answers, mut moves) = (Vec::new(), Vec::new());
    for line in run(&[], script).lines() {
        match Vec::from_iter(line.split(' '))[..] {
            ["move", turn, result, ..] => moves.push((turn.to_owned(), result.to_owned())),
            ["value", ref value @ ..] => {
                answers.push((value.join(" "), std::mem::take(&mut moves)))
            }
            ["info", "string", "cursed" | "blessed", ..] => {}
            _ => panic!("{line}"),
        }
    }
    assert_eq!(answers.len(), positions.len());
    answers
}

#[test]
fn exact_labels_are_what_probe_says_under_any_rules() {
    let mut exact = 0;
    for rules in [
        "standard", "noflying", "twelve", "dooz", "zhi-qi", "el-filja",
    ] {
        let sample = run(&["sample", "--count", "120", "--rules", rules], "").stdout;
        let positions = Vec::from_iter(sample.lines().filter(|it| !it.starts_with('#')));
        let label = |more: &[&str]| {
            let flags = ["label", "-", "--depth", "2", "--rules", rules];
            run(&[&flags, more].concat(), &sample).expect(0)
        };
        let (plain, with_moves) = (label(&["--threads", "1"]), label(&["--moves"]));
        assert_eq!(plain.stdout, label(&["--threads", "3"]).stdout);
        let (plain, with_moves) = (rows(&plain), rows(&with_moves));
        let without_plies = plain.iter().map(|row| vec![row[0], row[1], "-", row[3]]);
        assert_eq!(rows(&label(&["--no-plies"])), Vec::from_iter(without_plies));
        for (index, (value, moves)) in probe(rules, &positions).into_iter().enumerate() {
            let (row, longer) = (&plain[index], &with_moves[index]);
            assert_eq!((row.len(), row[0]), (4, positions[index]));
            assert_eq!(row[..3], longer[..3]);
            assert_ne!(longer[4], "-");
            assert_eq!(row[3] == "estimate", value == "unknown", "{row:?}");
            if row[3] == "exact" {
                assert_eq!(row[1..3].join(" ").trim_end_matches(" -"), value);
                exact += 1;
            }
            if longer[3] == "exact" && row[1] != "loss" {
                let sound = moves.iter().filter(|it| it.1 == row[1]);
                assert!(
                    sound.map(|it| &*it.0).eq(longer[4].split(' ')),
                    "{longer:?}"
                );
            }
        }
    }
    assert!(exact > 30, "{exact}");
}

#[test]
fn tables_give_the_solved_values() {
    let samples = std::fs::read_to_string(fixture("solved/samples.tsv")).unwrap();
    let is_small = |line: &&str| {
        let board = line.split_once(" w 0 0 ").or(line.split_once(" b 0 0 "));
        board.is_some_and(|(board, _)| board.matches(['W', 'B']).count() == 6)
    };
    let small = Vec::from_iter(samples.lines().filter(is_small));
    let labels = run(&["label", "-", "--tables", TABLES], small.join("\n")).expect(0);
    assert!(small.len() > 20 && labels.lines().len() == small.len());
    for (row, solved) in rows(&labels).iter().zip(small) {
        assert_eq!(row[3], "exact");
        assert!(
            solved
                .split('\t')
                .zip(row)
                .all(|(ours, theirs)| ours == *theirs || ours.is_empty())
        );
    }
}

#[test]
fn a_bad_line_gets_a_row_and_the_rest_go_on() {
    let text = format!("{WON}\nWW./... w 0 0\n\n# a remark\n{WON} moves g4-g7xa1\nd6 d6\n{LOST}");
    let ran = run(&["label", "-", "--moves"], &text).expect(1);
    assert_has(&ran.stderr, "error: standard input, line 2: bad position");
    assert_has(&ran.stderr, "line 6: illegal move d6");
    let rows = rows(&ran);
    assert_eq!(rows[0][..4], [WON, "win", "1", "exact"]);
    assert_eq!(rows[1], ["line 2", "error", "-", "-", "-"]);
    assert_eq!(rows[2][1..], ["loss", "0", "exact", "-"]);
    assert_eq!(rows[3][..2], ["line 6", "error"]);
    assert_eq!(rows[4][..4], [LOST, "loss", "26", "exact"]);

    let objects = run(&["label", "-", "--json"], &text).games();
    let won = json!({"position": WON, "value": "win", "plies": 1, "exact": true});
    assert_eq!((objects.len(), &objects[0]), (5, &won));
    assert_has(objects[3]["error"].as_str().unwrap(), "illegal move d6");
}

#[test]
fn rows_in_json_read_back_as_their_positions() {
    let text = format!("d6 d6\n{WON}\n.../.W./.../BW..B./..B/WW./... b 5 6 0 4\n");
    let label = |text: &str| run(&["label", "-", "--moves"], text);
    let objects = run(&["label", "-", "--moves", "--json"], &text).stdout;
    assert_eq!(label(&objects).expect(1).stdout, label(&text).stdout);

    let scratch = Scratch::new();
    // A suite's moves are read too, which shows when one is illegal.
    let row = json!({"position": WON}).to_string();
    scratch.write(
        "suite",
        row.replace('}', r#","value":"win","moves":["a1-g7"]}"#),
    );
    let ran = scratch.run("misplays suite --engine cmd=absent depth=1");
    ran.refused(1, "line 1: illegal move a1-g7");

    for (object, cause) in [
        (r#"{"position":"startpos","moves":["d6"]}"#, "ones to play"),
        (r#"{"moves":["d6"],"position":"startpos"}"#, "ones to play"),
        (r#"[{"moves":["d6"],"position":"startpos"}]"#, "is no game"),
        (r#"{"position":"startpos","#, "bad JSON"),
    ] {
        label(object).refused(1, cause);
    }
}

#[test]
fn a_search_is_called_an_estimate_and_does_not_depend_on_the_lines_above() {
    let text = format!("{OPEN}\nd6 f4 d2 b4 g7 a1 e3 c5 d7 a7 c3\n{OPEN}");
    let ran = run(&["label", "-", "--moves", "--threads", "1"], text).expect(0);
    let rows = rows(&ran);
    assert_eq!((rows[0][3], &rows[0]), ("estimate", &rows[2]));
}

#[test]
fn what_cannot_be_read_is_named() {
    run(&["label", "-"], "# nothing\n").refused(1, "holds no position");
    run(&["label", "gone.txt"], "").refused(1, "cannot read gone.txt");
    run(&["label", "-", "--tables", "gone"], WON).refused(1, "gone");

    let scratch = Scratch::new();
    for entry in std::fs::read_dir(TABLES).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if name != "losses-00-3.mtb" {
            scratch.write(&format!("t/{name}"), std::fs::read(entry.path()).unwrap());
        }
    }
    scratch.write("in.txt", format!("startpos\n{LOST}\n"));
    let ran = scratch.run("label in.txt --tables t");
    assert_eq!(rows(&ran).len(), 1);
    ran.says("losses-00-3.mtb")
        .refused(1, "cannot label in.txt, line 2");
}

#[test]
fn every_sound_move_of_a_wide_settlement_is_listed() {
    let position = "WWW/WWW/WWW/WWWBBB/BBB/BBB/BBB w 0 0 0 13 x5 for=board then=1";
    let flags = ["label", "-", "--rules=el-filja", "--moves", "--depth=2"];
    let row = run(&flags, position).expect(0).stdout;
    assert_eq!(row.matches('x').count(), 1 + 5 * 708);
}

#[test]
fn a_co_process_gets_each_row_before_it_sends_the_next_line() {
    let opened = ".../.W./.../....B./.../.../... w 8 8 0 2";
    let json_row = format!("{{\"position\":\"{WON}\"}}");
    let talks: [&[(&str, &str)]; 4] = [
        &[
            (WON, WON),
            (LOST, LOST),
            ("d6 f4", opened),
            ("1. d6 f4 *", opened),
        ],
        &[(&json_row, WON), (&format!("{LOST}\r\n\r"), LOST)],
        &[("[White \"A\"]\n\n1. d6\nf4 1-0\n", opened); 2],
        &[("{\"moves\":[\"d6\",\"f4\"]}", opened); 2],
    ];
    for talk in talks {
        let mut label = Engine::start_with(&["label", "-", "--depth=1", "--threads=2"]);
        for (question, position) in talk {
            label.send(question);
            assert_eq!(label.line().split('\t').next(), Some(*position));
        }
        assert_eq!(label.finish(), [""; 0]);
    }
}

#[test]
fn a_pause_cuts_no_line_and_no_game_in_silence() {
    let start = || Engine::start_with(&["label", "-", "--depth=1"]);
    for pieces in [
        ["d6 f4 d2", " b4\n"],
        ["[White \"A\"]\n1. d6 f4\n", "2. d2 b4 *\n"],
        ["1. d6 f4 {the\n", "usual} 2. d2 b4 *\n"],
        ["1. d6 f4\n", "2. d2 b4 *\n"],
        ["d6 f4 d2 b4,\"a\n", "a1\"\n"],
        ["1. d6\n1... f4\n", "2. d2 b4 *\n"],
    ] {
        let mut label = start();
        for piece in pieces {
            label.write(piece.as_bytes());
            std::thread::sleep(std::time::Duration::from_millis(400));
        }
        assert_has(&label.line(), ".../.W./.../.B..B./.../.W./... w 7 7");
        assert_eq!(label.finish(), [""; 0]);
    }
    let mut label = start();
    for piece in [&b"\xff"[..], b"\xfed\x006\x00\n", b"\0"] {
        std::thread::sleep(std::time::Duration::from_millis(200));
        label.write(piece);
    }
    assert_has(&label.line(), "b 8 9");
    let mut label = start();
    label.send("d6 f4");
    assert_has(&label.line(), "w 8 8");
    label.send("2. d2 b4 *");
    assert_has(&label.line(), "w 7 7");
    let at_once = run(&["label", "-", "--depth=1"], "d6 f4\n2. d2 b4 *");
    assert_has(&at_once.expect(0).lines()[1], "w 7 7");
}

#[test]
fn the_first_estimate_brings_one_note_of_what_the_tables_take() {
    let notes = |text: &str, more: &[&str]| {
        let flags = [&["label", "-", "--depth=1"], more].concat();
        run(&flags, format!("{text}\n").repeat(9)).expect(0).stderr
    };
    let told = notes(OPEN, &[]);
    assert_eq!(told.lines().count(), 1, "{told}");
    assert_has(
        &told,
        "no whole tables for standard. `mylly solve --rules standard` makes",
    );
    assert_has(&told, "10 minutes of CPU time");
    assert_has(&told, "GB of disk");
    assert_has(&notes(OPEN, &["--tables", TABLES]), "no whole tables");
    assert_has(
        &notes("d6", &["--rules=dooz"]),
        "makes those for all men placed",
    );
    assert_eq!(notes(WON, &[]) + &notes(OPEN, &["--no-tables"]), "");
}
