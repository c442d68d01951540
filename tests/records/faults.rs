//! Bad games are named with their cause, and the good ones around them are still read.

use crate::common::{assert_has, fixture, run};
use crate::games::to_json;

/// Puts `bad` on line 3, between two good games.
#[track_caller]
fn assert_refused(bad: &str, message: &str) {
    let read = to_json(format!(
        "1. a1 a4 *\n\n{bad}\n\n[Event \"next\"]\n1. g1 g4 *\n"
    ));
    assert_has(&read.stderr, &format!("error: standard input:{message}"));
    assert_eq!(read.stderr.matches("error:").count(), 1, "{}", read.stderr);
    assert_eq!(read.moves(), ["a1 a4", "g1 g4"]);
    assert_eq!(read.code, Some(1));
}

#[test]
fn a_bad_move_is_reported_with_its_line_number_and_cause() {
    for (bad, message) in [
        (
            "1. d6 f4\n2. banana b4",
            "4: game 2: move 2, White: 'banana' is not a move",
        ),
        (
            "1. banana f4\n2. d2 b4",
            "3: game 2: move 1, White: 'banana' is not a move",
        ),
        (
            "5. d6 f4",
            "3: game 2: the game begins at move 5, and no position is given",
        ),
        (
            "1. d6 f4\n2. d2 d6",
            "4: game 2: move 2, Black: illegal move d6: d6 is occupied",
        ),
        (
            "1. d6 d4",
            "3: game 2: move 1, Black: 'd4' is not a move: d4 is not a point",
        ),
        ("1. z9 f4", "3: game 2: move 1, White: 'z9' is not a move"),
        ("1. d6 f4x", "3: game 2: move 1, Black: 'f4x' is not a move"),
        (
            "1. d6 banana 2. d2",
            "3: game 2: move 1, Black: 'banana' is not a move",
        ),
        (
            "d6 f4 banana d2",
            "3: game 2: move 2, White: 'banana' is not a move",
        ),
        (
            "1. d6 f4\n2. no idea\n3. a1",
            "4: game 2: move 2, White: 'no idea' is not a move",
        ),
        (
            "1. d6 7 2. d2 b4",
            "3: game 2: move 1, Black: '7' is not a move",
        ),
        (
            "1. 5 25",
            "3: game 2: move 1, Black: '25' is not a move: numbered points run",
        ),
        (
            "1. 5 5",
            "3: game 2: move 1, Black: illegal move d6: d6 is occupied (written '5')",
        ),
        (
            "(2,1) (4,1)",
            "3: game 2: move 1, Black: '(4,1)' is not a move: rings run",
        ),
        (
            "a7 b6 d7 d6 g7 a1",
            "3: game 2: move 3, White: illegal move g7: it closes a mill",
        ),
        (
            "1. 1 4 2. 2 5 3. 3x4x5",
            "3: game 2: move 3, White: illegal move g7xb6xd6",
        ),
    ] {
        assert_refused(bad, message);
    }
}

#[test]
fn broken_structure_is_reported() {
    for (bad, message) in [
        (
            "1. d6 {oops f4",
            "3: game 2: the comment that begins here is never closed",
        ),
        (
            "1. d6 (1. d2\nf4",
            "3: game 2: the variation that begins here is never closed",
        ),
        (
            "[Variant \"Shax\"]\n1. d6",
            "3: game 2: mylly lacks the rules 'Shax'",
        ),
        ("[FEN \"W w 1 1\"]\n1. d6", "3: game 2: bad position"),
        (
            "[FEN \"W w 1 1\n1. d6",
            "3: game 2: the tag is not of the form",
        ),
        (r#"{"moves":["d6","f"#, "3: game 2: the JSON is cut short"),
        (r#"{"moves":["d6",7]}"#, "3: game 2: '7' is not a move"),
        (
            r#"{"white":"A"}"#,
            "3: game 2: the object has no list named moves",
        ),
        (
            r#"{"version":2,"moves":[]}"#,
            "3: game 2: this mylly reads version 1, not '2'",
        ),
    ] {
        assert_refused(bad, message);
    }
}

#[test]
fn a_game_of_other_rules_gets_the_flag_that_reads_it() {
    assert_has(&to_json("d6 f4 d6-d5").stderr, "legal with --rules lasker");
}

#[test]
fn limits_of_size_and_nesting_hold_exactly() {
    let nested = |depth| format!("1. d6 {}{}", "(1. d2 ".repeat(depth), ")".repeat(depth));
    assert_eq!(to_json(to_json(nested(32)).stdout).moves(), ["d6"]);
    assert_refused(&nested(33), "3: game 2: variations nest more than 32 deep");
    assert_refused(
        &nested(100_000),
        "3: game 2: variations nest more than 32 deep",
    );
    assert_refused(
        &format!("{{\"moves\":{}", "[".repeat(100_000)),
        "3: game 2: bad JSON",
    );

    assert_refused(
        &"d".repeat((1 << 20) + 1),
        "3: game 2: the line is longer than 1 MiB",
    );
    let comment = format!(
        "1. d6 {{{}}}",
        format!("{}\n", "a".repeat(999)).repeat(1100)
    );
    assert_refused(&comment, "1051: game 2: the game is longer than 1 MiB");

    let start = "W../W../W../....../B../B../B.. w 0 0\n";
    let longest = start.to_owned() + &"a7-d7 a1-d1 d7-a7 d1-a1 ".repeat(2500);
    assert_eq!(to_json(&longest).code, Some(0));
    assert_refused(
        &(longest + "a7-d7"),
        "4: game 2: the game has more than 10000 turns",
    );
}

#[test]
fn files_with_no_games_are_errors_and_other_files_are_still_read() {
    assert_has(&to_json("").stderr, "standard input: no game found");
    assert_has(&to_json("Dear diary").stderr, "no game found");
    assert_has(&to_json([0; 5000]).stderr, "it is not plain text");
    let good = fixture("records/list.txt");
    let read = run(
        &[
            "convert",
            "missing.pgn",
            ".",
            good.to_str().unwrap(),
            "--to=json",
        ],
        "",
    );
    assert_has(&read.stderr, "cannot read missing.pgn");
    assert_has(&read.stderr, ".: no game found");
    assert_eq!((read.code, read.games().len()), (Some(1), 1));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let read = run(
        &["convert", "-"],
        "Hi \x1b[2J\n[White \"a\x1b[2Jb\"]\n1. d6 {\x07}",
    );
    assert_has(&read.stdout, "[White \"a [2Jb\"]");
    assert!(!format!("{}{}", read.stdout, read.stderr).contains(['\x1b', '\x07']));
}
