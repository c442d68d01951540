//! A record is read as written, or refused: the numbers check it, and no move goes unremarked.

use serde_json::json;

use crate::common::{assert_has, run};
use crate::games::to_json;

/// Each text must give `games`, and a note with the words that go with it, or none if they are "".
#[track_caller]
pub fn assert_read(games: &[&str], cases: &[(&str, &str)]) {
    for (text, note) in cases {
        let read = to_json(text);
        assert_eq!(read.moves(), games, "{text}\n{}", read.stderr);
        assert_eq!(read.code, Some(0), "{text}\n{}", read.stderr);
        assert_eq!(
            read.stderr.is_empty(),
            note.is_empty(),
            "{text}\n{}",
            read.stderr
        );
        assert_has(&read.stderr, note);
    }
}

#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let read = to_json(text);
        assert_eq!(
            (read.code, &*read.stdout),
            (Some(1), ""),
            "{text}\n{}",
            read.stderr
        );
        assert_has(read.stderr.split("error:").nth(1).unwrap(), cause);
    }
}

fn movetext(text: &str) -> String {
    let pgn = run(&["convert", "-"], text).stdout;
    pgn.split("\n\n").nth(1).unwrap_or_default().to_owned()
}

#[test]
fn the_numbers_decide_what_a_semicolon_means() {
    assert_read(
        &["d6 f4 d2 b2"],
        &[
            ("1. d6 f4 ; b4\n2. d2 b2 *", ""),
            ("1. d6 ; b4\n1... f4 2. d2 b2", ""),
            ("1. d6 f4 ; 2. a1 g7\n\n2. d2 b2", ""),
            ("1. d6 f4 2. d2 b2;g4", "as a comment"),
            ("1. d6 ; f4\n2. d2 ; b2", ""),
            ("1. d6;f4\n2. d2;b2\n*", ""),
            ("1;d6;f4\n2;d2;b2", ""),
            ("1. d6 f4; 2. d2 b2", ""),
            ("1. d6 f4 2. d2 b2 ; 3. g4\n*", "as a comment"),
            ("[White \"A\"]\nd6 f4 ; b4\nd2 b2 *", "as a comment"),
            ("d6;f4\nd2;b2", "as moves"),
        ],
    );
}

#[test]
fn a_remark_that_names_moves_is_skipped_with_a_note() {
    assert_read(
        &["d6 f4 d2 b4"],
        &[
            (
                "1. d6 f4 2. d2 b4\n2... g4 was better",
                "skipped '2... g4 was better'",
            ),
            ("1. d6 f4 2. d2 b4\n2 g4 holds", "skipped '2 g4 holds'"),
            ("1. d6 f4 2. d2 b4\n2... g4 wins", "skipped '2... g4 wins'"),
            (
                "1. d6 f4 2. d2 b4 but g4 was better",
                "skipped 'but g4 was better'",
            ),
            ("1. d6 f4 not g4 2. d2 b4", "skipped 'not g4'"),
            (
                "1. d6 f4\n1. a1 is weaker\n2. d2 b4",
                "skipped '1. a1 is weaker'",
            ),
            (
                "1. d6 f4\n2. g4 would lose\n2. d2 b4",
                "skipped '2. g4 would lose'",
            ),
            (
                "1. d6 f4 2. d2 b4 1-0\n1. d6 won it",
                "skipped '1. d6 won it'",
            ),
            (
                "d6 f4\nI think that g4 was better\nd2 b4",
                "skipped 'I think",
            ),
        ],
    );
}

#[test]
fn a_move_that_no_number_confirms_is_played_with_a_note() {
    assert_read(
        &["d6 f4 d2"],
        &[
            ("1. d6 f4\n2. d2 was better", "took 'd2' as a move"),
            ("1. d6 f4\nd2", "took 'd2' as a move"),
        ],
    );
}

#[test]
fn gaps_and_wrong_numbers_are_errors() {
    assert_refused(&[
        (
            "1. d6 f4 2. d2 3. d7 d5",
            "move 2, Black: this turn is missing",
        ),
        ("1. d6 f4 2. ... b4", "move 2, White: this turn is missing"),
        ("1. d6 2. d2 b4", "gap"),
        ("1. d6; f4; 2. d2; 3. a1; g7", "gap"),
        ("1. 5 14 2. 20 3. 2 8", "gap before the number '3.'"),
        ("1. d6 f4 3. d2 b4", "jump from 1 to 3"),
        ("1... d6", "begins at Black's move 1"),
        ("1. ... d6 2. f4", "begins at Black's move 1"),
        (
            "[FEN \".../.W./.B./....../.../.../... w 8 8\"]\n2... f4",
            "given as Black's",
        ),
        ("1. d6 f4\n2. d2 b4\n2. a1 g7", "the number '2.'"),
        ("1. d6 f4 g4 2. d2 b4", "the number '2.'"),
        ("1. d6 2. f4 3. d2 3. b4", "the number '3.'"),
        (
            "1. d6 f4    3. a1 g7\n2. d2 b4    4. c3 e5",
            "jump from 1 to 3",
        ),
        ("1\td6\tf4\t3\ta1\n2\td2\tb4", "jump from 1 to 3"),
    ]);
}

#[test]
fn moves_listed_by_side_are_an_error() {
    assert_refused(&[
        (
            "White: d6 d2 a1\nBlack: f4 b4 g7",
            "'d2' is given as White's",
        ),
        (
            "White: 1. d6 2. d2\nBlack: 1. f4 2. b4",
            "'d2' is given as White's",
        ),
        ("White: d6 d2 Black: f4 b4", "'d2' is given as White's"),
        (
            "White: d6\nBlack: f4\nBlack: b4",
            "'b4' is given as Black's",
        ),
        ("Anna: d6 d2 a1 c3\nBo: f4 b4 g7", "'Bo:' is not a move"),
    ]);
}

#[test]
fn numbers_may_begin_at_zero_or_stand_in_empty_rows() {
    assert_read(
        &["d6 f4 d2 b4"],
        &[
            ("0. d6 f4 1. d2 b4", ""),
            ("0. d6 1. f4 2. d2 3. b4", ""),
            ("0 d6\n1 f4\n2 d2\n3 b4", ""),
            ("1. d6 f4\n2. d2 b4\n3.\n4.", ""),
        ],
    );
    let text = "0. d6 f4 1. d2\n0. d6 f4 1. d2";
    assert_read(&["d6 f4 d2"; 2], &[(text, "")]);
}

#[test]
fn a_line_that_is_partly_moves_is_not_dropped() {
    assert_refused(&[
        ("d6 f4\nd2 bb\ng7 a1", "'bb' is not a move"),
        ("d6 f4\nd2 \u{441}3\ng7 a1", "'\u{441}3' is not a move"),
        ("d6 f4\nbb d2\ng7 a1", "'bb' is not a move"),
        ("d6 ff\nd2 b4", "'ff' is not a move"),
        ("d6 f4\nd2 bb", "'bb' is not a move"),
        ("d6\nff\nd2", "'ff' is not a move"),
        ("d6 f4\nd2 no idea\ng7 a1", "'d2 no idea' is not a move"),
        ("d6;f4;bb;d2", "'bb' is not a move"),
    ]);
}

#[test]
fn a_gap_ends_a_run_of_games_on_single_lines() {
    let above = "d6 f4 d2 b4\nd6 b4 d2 f4\n";
    for below in [
        "\nd2 d6\nf4 b4\na1 g7",
        "\nd2\nd6\nf4\nb4\na1\ng7",
        "Third\nd2 d6\nf4 b4 a1 g7",
    ] {
        let games = ["d6 f4 d2 b4", "d6 b4 d2 f4", "d2 d6 f4 b4 a1 g7"];
        assert_read(&games, &[(&format!("{above}{below}"), "as a new game")]);
    }
}

#[test]
fn a_result_below_a_title_belongs_to_the_game_below() {
    for (between, results) in [
        ("\n\nGame 2\n0-1\n", ["*", "0-1"]),
        ("\nGame 2\nResult: 0-1\n", ["*", "0-1"]),
        (" 1-0\n\nAnna - Bo\n\nBlack wins\n\n", ["1-0", "0-1"]),
        ("\nA fine game\n0-1\n\n", ["0-1", "*"]),
        ("\n\n0-1\n", ["0-1", "*"]),
    ] {
        for (above, below) in [("1. d6 f4 2. d2 b4", "1. b4 d2"), ("1. 5 14", "1. 11 20")] {
            let games = to_json(format!("{above}{between}{below}")).games();
            let read: Vec<_> = games.iter().map(|game| &game["result"]).collect();
            assert_eq!(read, results, "{above}{between}{below}");
        }
    }
}

#[test]
fn prose_in_brackets_is_a_comment_word_for_word() {
    for prose in [
        "better than a1 here",
        "a1, or 1... g7!, wins",
        "see\n2. a1 (or g7)",
        "Anna won 1-0",
    ] {
        let read = to_json(format!("1. d6 f4 ({prose}) 2. d2 b4"));
        let turn = json!({"move": "f4", "comment": prose.replace('\n', " ")});
        assert_eq!(read.games()[0]["moves"][1], turn);
        assert_eq!(
            (read.moves(), &*read.stderr),
            (vec!["d6 f4 d2 b4".into()], "")
        );
    }
}

#[test]
fn the_number_says_which_move_a_variation_replaces() {
    for (text, written) in [
        (
            "1. d6 (1. d2 (1... b4) 1... f4) 1... f4 *",
            "1. d6 (1. d2 f4 (1... b4)) 1... f4 *",
        ),
        ("1. d6 (1. d2 (1... b4)) f4", "1. d6 (1. d2 b4) 1... f4 *"),
        (
            "1. d6 f4 (1. d2) (2. a1) 2. b4",
            "1. d6 (1. d2) 1... f4 2. b4 (2. a1) *",
        ),
        ("1. d6 (1. d2 2. b4) f4", "1. d6 { 1. d2 2. b4 } 1... f4 *"),
    ] {
        assert_eq!(movetext(text), written);
    }
}

#[test]
fn a_comment_runs_to_its_bracket_whatever_it_holds() {
    assert_read(
        &["d6 f4 d2 b4"],
        &[
            ("1. d6 f4 {Plans:\n\n1. block\n2. mill} 2. d2 b4 *", ""),
            (
                "1. d6 f4 {As in\n[Event \"Cup\"]\n\n1. d6 f4\n} 2. d2 b4 *",
                "",
            ),
            ("1. d6 f4\n{\"Cross\": good} 2. d2 b4 *", ""),
            ("{\"Cross\": good} 1. d6 f4 2. d2 b4 *", ""),
            ("{\"Cross\": 1}\n1. d6 f4 2. d2 b4 *", ""),
            (
                "1. d6 f4 {\n\"Cross\": good\n}\n{\n\"Plan\": mill\n} 2. d2 b4 *",
                "",
            ),
        ],
    );
}

#[test]
fn sides_named_above_their_moves_are_an_error() {
    for gap in ["\n", "\n\n"] {
        let read = to_json(format!("White:\nd6 d2 a1{gap}Black:\nf4 b4 g7"));
        assert_eq!(read.code, Some(1));
        assert_has(&read.stderr, "'d2' is given as White's");
    }
    assert_read(
        &["d6 f4"],
        &[
            ("White\nBlack\nd6 f4", "skipped 'Black'"),
            ("White\nd6\nBlack\nf4", "skipped 'Black'"),
        ],
    );
}

#[test]
fn a_move_behind_the_mark_of_a_comment_is_not_played() {
    assert_read(
        &["d6 f4 d2 b2"],
        &[
            ("1. d6 f4 # b4\n2. d2 b2", "skipped '# b4'"),
            ("1. d6 f4 // b4 or g4\n2. d2 b2", "skipped '// b4 or g4'"),
            ("d6 f4# d2 b2", ""),
        ],
    );
    assert_refused(&[("d6 f4 # b4\nd2 b2", "'# b4' is not a move")]);
}

#[test]
fn a_pasted_position_is_never_skipped() {
    let board = ".../.W./.../....B./.../.../... w 8 8 0 2";
    for text in ["w:wd6:bf4:2", &format!("From \"{board}\"")] {
        assert_eq!(to_json(format!("{text}\nd2 b4")).games()[0]["start"], board);
    }
    let mistyped = board.replace('W', "Q") + "\nd2 b4";
    assert_refused(&[(&mistyped, "bad position")]);
}
