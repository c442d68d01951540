//! Conversations with `mylly play`.

use crate::analyse::RACE;
use crate::common::{TABLES, assert_has, run};
use crate::games::GAME;

/// What two people are told when they type `lines`.
pub fn two_people(flags: &[&str], lines: &str) -> String {
    let played = run(
        &[&["play", "--side=both", "--depth=2"], flags].concat(),
        lines,
    );
    assert_eq!((played.code, played.stderr.as_str()), (Some(0), ""));
    played.stdout
}

#[test]
fn two_people_play_a_whole_game_and_are_asked_for_each_capture() {
    let told = two_people(&[], &GAME.replace([' ', 'x'], "\n"));
    assert_eq!(told.matches("Mill! Which man do you take?").count(), 4);
    assert_has(&told, "Black takes> f4\nBlack takes f4.");
    assert_has(&told, "Your men are placed. Slide one");
    assert_has(&told, "Black wins: White cannot move. 0-1");
    assert_has(&told, "mylly analyse ");
}

#[test]
fn the_board_shows_the_hands_and_the_last_move() {
    let told = two_people(&["--rules=lasker"], "a7\nb6\nd7\nd6\ng4\nb4\nG4 G7 x b4\n");
    assert_has(&told, "Mill! White takes b4.");
    assert_has(
        &told,
        "
  7  W --------- W ---------[W]      W  White
     |           |           |          3 on the board, 7 in hand
  6  |   B ----- B ------+   |
     |   |       |       |   |       B  Black
  5  |   |   +---+---+   |   |          2 on the board, 7 in hand
     |   |   |       |   |   |
  4  +---x---+       +---+---*          2...  d6
",
    );
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let lines = "d6\nd6\nd4\nd6-d5\nfrobnicate\nundo 3\n\u{1b}[2J\na7\nb6\nd7\nf6\nb4\na7\nd7\n";
    let told = two_people(&[], lines);
    for message in [
        "d6 is illegal: d6 is occupied.",
        "d4 is not a point of the board",
        "Black still has men in hand, and must place one",
        "'frobnicate' is not a move or a command",
        "Type undo alone",
        "You cannot take that man: Black has no man on b4.",
        "White takes a7.",
    ] {
        assert_has(&told, message);
    }
    assert!(!told.contains('\u{1b}'));
}

#[test]
fn rules_and_help_fit_a_screen_and_follow_the_preset() {
    for (preset, fact) in [
        ("standard", "unless all are in mills"),
        ("mylly", "never taken"),
        ("noflying", "Nobody flies"),
        ("lasker", "Instead of placing"),
        ("morabaraba", "full board is a draw"),
        ("twelve", "diagonals"),
    ] {
        let told = two_people(&["--rules", preset], "rules\nhelp\n");
        assert_has(&told, fact);
        assert!(told.lines().all(|line| line.len() < 80), "{told}");
        assert!(
            told.split("White p")
                .all(|screen| screen.lines().count() < 24),
            "{told}"
        );
    }
}

#[test]
fn moves_and_hints_follow_the_position() {
    let told = two_people(
        &["--position", RACE, "--tables", TABLES],
        "hint\ng4-g7\nmoves\nhint\n",
    );
    assert_has(&told, "Try g4-g7x");
    assert_has(&told, "With best play: win in 1.");
    assert_has(&told, "moves\na1 c3 d1\n");
    assert_has(&told, "Try x");
}

#[test]
fn the_engine_opens_as_white_and_calls_its_mill() {
    let args = [
        "play",
        "--side=black",
        "--level=20",
        "--depth=2",
        "--position",
        RACE,
    ];
    let told = run(&args, "undo\nd6\n").stdout;
    assert_has(&told, "White plays g4-g7. Mill! White takes");
    assert_has(&told, "White wins: Black has two men left. 1-0");
    assert_has(&told, "There is no move to take back.");
    assert_has(&told, "The game is over.");
}

#[test]
fn a_seed_repeats_the_engines_moves_and_seeds_differ() {
    let opening = |seed: u32| {
        let told = run(
            &["play", "--side=b", "--depth=2", &format!("--seed={seed}")],
            "",
        )
        .stdout;
        told.split_once("White plays ").unwrap().1[..2].to_owned()
    };
    let openings: Vec<_> = (0..6).map(opening).collect();
    assert_eq!(openings, (0..6).map(opening).collect::<Vec<_>>());
    assert!(openings.iter().any(|other| *other != openings[0]));
}

#[test]
fn bad_flags_are_refused() {
    assert_eq!(run(&["play", "--level=21"], "").code, Some(2));
    let bad = run(&["play", "--position=WWW w"], "");
    assert_eq!(bad.code, Some(1));
    assert_has(&bad.stderr, "bad position");
}
