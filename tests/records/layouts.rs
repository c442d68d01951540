//! The ways in which people write moves, part games, and paste text around them.

use crate::common::assert_has;
use crate::games::{GAME, to_json};

#[track_caller]
fn assert_reads(text: &str, games: &[&str]) -> String {
    let read = to_json(text);
    assert_eq!(read.moves(), games, "{text}\n{}", read.stderr);
    assert_eq!(read.code, Some(0), "{text}\n{}", read.stderr);
    read.stderr
}

#[test]
fn spellings_of_moves_are_read_with_no_remark() {
    for text in [
        "a7 b6 d7 d6 g7xb6",
        "\x1b[1;32ma7\x1b[0m b6 d7 d6 g7xb6",
        "1.A7 B6 2.D7 D6 3.G7XB6",
        "1 a7 b6 2 d7 d6 3 g7 xb6",
        "1) a7 b6 2) d7 d6 3) g7 x b6",
        "1. a7, b6; 2. d7, d6; 3. g7/xb6;",
        "a7;b6;d7;d6;g7-/xb6",
        "1. a7! b6?? 2. d7 $1 d6 3. g7! {a mill}xb6#",
        "1. 7a 6b 2. 7d 6d 3. 7gx6b",
        "1. a7 1... b6 2. d7 2. ... d6 3. g7×b6 ; a mill, not d5",
        "1. a7 2. b6 3. d7 4. d6 5. g7 6. xb6",
        "１．\u{3000}ａ７\u{a0}ｂ６ ２． ｄ７ ｄ６ ３． ｇ７ｘｂ６",
        "> 1. a7 b6\n> 2. d7 d6\n> 3. g7xb6",
        "* 1. a7 b6\n* 2. d7 d6\n* 3. g7xb6",
        "| 1 | a7 | b6 |\n| 2 | d7 | d6 |\n| 3 | g7xb6 | |",
        "a7\nb6\n\nd7\nd6\n\ng7\nxb6",
        "1.\u{3000}(3,8) 2.\u{3000}(2,8) 3. (3,1) 4. (2,1) 5. (3,2) 6. -(2,8)",
    ] {
        assert_eq!(assert_reads(text, &["a7 b6 d7 d6 g7xb6"]), "", "{text}");
    }
    for text in [
        "1.\n1 4 2.\n2 5 3. 3x4",
        "1.1 4 2.2 5 3.3 x4",
        "1 4 2 5 3x4",
    ] {
        let text = format!("[Site \"PlayOK\"]\n{text}");
        assert_eq!(assert_reads(&text, &["a7 b6 d7 d6 g7xb6"]), "", "{text}");
    }
    for dash in ["–", " - ", "->", " → ", ""] {
        assert_reads(&GAME.replace('-', dash), &[GAME]);
    }
}

#[test]
fn text_around_the_moves_is_skipped_and_named() {
    for (text, named) in [
        (
            "Hi! I think d6 was bad (see below\n1. d6 f4 2. d2 b4",
            "Hi! I think d6",
        ),
        (
            "1. d6 f4 2. d2 b4\nBetter was 2. a1 or so, I think",
            "Better was",
        ),
        (
            "1. d6 f4 2. d2 b4 1-0\n2. d2 was the move that won it",
            "the move that",
        ),
        (
            "Our game on board A1: 1. d6 f4 2. d2 b4",
            "Our game on board A1",
        ),
        ("2026-03-14\n12\n1. Runde\n1. d6 f4 2. d2 b4\n7", "1. Runde"),
        ("Anna - Bo 1-0\n1. d6 f4 2. d2 b4", "Anna - Bo"),
        ("1. d6 f4 good move 2. d2 b4", "good move"),
        ("1. white d6 black f4 2. d2 b4", "black"),
        ("position startpos moves d6 f4 d2 b4", "position startpos"),
        ("1. 5 14 2. 20 11\n2026", "2026"),
        ("TXT\n1. 5 14 2. 20 11 TXT", "TXT"),
        ("# 1. a1 a4\n1. d6 f4 2. d2 b4", "# 1. a1 a4"),
        (
            "1. d6 f4 2. d2 (2. d6) b4",
            "as a comment a variation of 2. d2",
        ),
    ] {
        assert_has(&assert_reads(text, &["d6 f4 d2 b4"]), named);
    }
}

#[test]
fn a_sloppy_record_with_a_closing_sentence_has_four_turns_and_a_result() {
    let read = to_json("1. d6 1. f4 2. d2 2. b4\nWhite resigns.\n");
    assert_eq!(read.moves(), ["d6 f4 d2 b4"]);
    assert_eq!(read.games()[0]["result"], "0-1");
    assert_has(
        &read.stderr,
        "input:2: took 'White resigns.' as the result 0-1",
    );
}

#[test]
fn results_are_read_as_people_write_them() {
    for (ending, result) in [
        ("1–0", "1-0"),
        ("0:1", "0-1"),
        ("½-½", "1/2-1/2"),
        ("\n1 - 0 (time)", "1-0"),
        ("\nResult: 0-1", "0-1"),
        ("Black wins on time", "0-1"),
        ("draw 2. d2", "*"),
    ] {
        let read = to_json(format!("1. d6 f4 {ending}"));
        assert_eq!((read.code, read.games().len()), (Some(0), 1), "{ending}");
        assert_eq!(read.games()[0]["result"], result, "{ending}");
    }
    let conflict = to_json("[Result \"1-0\"]\n1. d6 f4 0-1");
    assert_eq!(conflict.games()[0]["result"], "0-1");
    assert_has(&conflict.stderr, "skipped the result '1-0'");
}

#[test]
fn games_are_parted_by_results_numbers_tags_and_layout() {
    for text in [
        "d6 f4 d2 1-0 d6 a1 a4 *",
        "1. d6 f4 2. d2\n1. d6 a1 2. a4",
        "1. d6 f4 2. d2\nGame 2\n1. 5 22 2. 10",
        "[Event \"a\"]\nd6 f4 d2\n[Event \"b\"]\nd6 a1 a4",
        "[Event \"a\"] d6 f4 d2 * [Event \"b\"] d6 a1 a4 *",
        "d6 f4 d2\n\nd6 a1 a4",
        "d6 f4 d2\nd6 a1 a4",
    ] {
        assert_reads(text, &["d6 f4 d2", "d6 a1 a4"]);
    }
    assert_reads(&format!("{GAME}\n{GAME}\n{GAME}"), &[GAME; 3]);
    assert_reads(&GAME.replace(" d5-e5", "\n\nd5-e5"), &[GAME]);
    assert_reads("d6 f4 d2\nb4 a1 a4", &["d6 f4 d2 b4 a1 a4"]);
}

#[test]
fn a_game_may_stop_before_its_capture_or_go_on_past_a_repetition() {
    let early = to_json("a7 b6 d7 d6 g7");
    assert_eq!(
        early.games()[0]["final"],
        "WWW/BB./.../....../.../.../... w 6 7 0 3 x1"
    );
    assert_has(&early.stderr, "between a mill and its capture");

    let placing = GAME.split(" d5-e5").next().unwrap();
    let twice = format!("{placing}{}", " d5-e5 b4-b2 e5-d5 b2-b4".repeat(2));
    assert_eq!(to_json(&twice).games()[0]["status"], "draw repetition");
    let on = format!("{twice} d5-c5");
    assert_has(&assert_reads(&on, &[&on]), "goes on after a draw by rule");
}

#[test]
fn a_long_run_of_text_is_summed_up() {
    let text = format!("{}1. d6", "some words\n".repeat(5000));
    let notes = assert_reads(&text, &["d6"]);
    assert_eq!(notes.lines().count(), 21);
    assert_has(&notes, "input:5000: skipped 4980 more lines");
}
