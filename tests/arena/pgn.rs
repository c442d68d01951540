//! The copy of a match that `--pgn` keeps.

use crate::common::{Ran, Scratch, assert_has, fixture};
use crate::setup::{fake, mylly};

fn play(scratch: &Scratch, flags: &str) -> Ran {
    let engines = [
        mylly("'name=A \"1\"' nodes=200"),
        fake("", "name=B depth=1"),
    ]
    .join(" ");
    scratch.run(&format!("match {engines} --maxmoves 5 {flags}"))
}

#[test]
fn games_have_their_openings_dates_scores_and_times() {
    let scratch = Scratch::new();
    let today = || jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
    let before = today();
    play(&scratch, "--games 2 --out m --pgn m/games.pgn").expect(0);
    let (pgn, games) = (scratch.read("m/games.pgn"), scratch.games("m"));
    let started = games[0]["started"].as_str().unwrap();
    assert!(started.parse::<jiff::Timestamp>().is_ok());
    assert!(
        [before, today()]
            .iter()
            .any(|day| pgn.contains(&format!("[Date \"{day}\"]")))
    );
    for part in [
        &format!("[GameStartTime \"{started}\"]"),
        "[White \"A \\\"1\\\"\"]",
        "[WhiteLimits \"nodes=200\"]",
        "[Termination \"adjudication\"]",
        "[TerminationDetails \"adjudicated-length\"]",
        "[TimeControl \"-\"]",
        "1. g1 { book }",
        "{ +0.07/1 ",
    ] {
        assert_has(&pgn, part);
    }
    let read_back = scratch
        .run("convert m/games.pgn --to json")
        .expect(0)
        .moves();
    let played = games.iter().map(|game| {
        let moves = game["moves"].as_array().unwrap().iter();
        let words = [&game["opening"]].into_iter().chain(moves);
        Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
    });
    assert_eq!(read_back, Vec::from_iter(played));
}

#[test]
fn a_resumed_match_leaves_every_game_in_it_once() {
    let scratch = Scratch::new();
    play(&scratch, "--games 2 --out m --pgn games.pgn").expect(0);
    let two = scratch.read("games.pgn");
    scratch.write("games.pgn", &two[..two.len() - 30]);
    play(&scratch, "--games 4 --out m --pgn games.pgn").expect(0);
    let four = scratch.read("games.pgn");
    assert!(four.starts_with(&two) && four.matches("[Round ").count() == 4);
    play(&scratch, "--games 4 --out m --pgn later.pgn").expect(0);
    assert_eq!(scratch.read("later.pgn"), four);
}

#[test]
fn the_copy_that_the_first_release_wrote_is_known_and_an_edited_one_is_not() {
    let scratch = Scratch::new();
    for name in ["settings.json", "games.jsonl"] {
        let stored = std::fs::read(fixture("matches/version-1").join(name));
        scratch.write(&format!("m/{name}"), stored.unwrap());
    }
    let old = std::fs::read_to_string(fixture("matches/version-1.pgn")).unwrap();
    let resume = "match --engine cmd=./mylly name=A depth=4 --engine cmd=./flaky name=B depth=3 \
                  --games 4 --out m --pgn m/games.pgn";
    for ours in [&old, &old[..old.len() - 30]] {
        scratch.write("m/games.pgn", ours);
        scratch.run(resume).expect(0);
        assert_eq!(scratch.read("m/games.pgn").matches("[Round ").count(), 4);
    }
    for edited in [old.replace("{ book }", "{ mine }"), old + "1. d6 *\n"] {
        scratch.write("m/games.pgn", &edited);
        scratch.run(resume).refused(1, "--force");
        assert_eq!(scratch.read("m/games.pgn"), edited);
    }
}

#[test]
fn other_files_are_not_written_over() {
    let scratch = Scratch::new();
    scratch.write("old.pgn", "1. d6 *\n");
    for (flags, cause) in [
        ("--out a --pgn old.pgn", "not what mylly last wrote"),
        (
            "--out b --pgn old.pgn --openings old.pgn",
            "one of the files to read",
        ),
        ("--out c --pgn c/games.jsonl", "the match's own files"),
        ("--out c --pgn c/programs.json", "the match's own files"),
        ("--out c --pgn -", "needs the name of a file"),
        (
            "--out c --pgn absent/games.pgn",
            "its folder does not exist",
        ),
    ] {
        play(&scratch, &format!("--games 2 {flags}")).refused(1, cause);
    }
    play(&scratch, "--games 2 --out c --pgn new.pgn").expect(0);
    play(&scratch, "--games 2 --out d --seed 1 --pgn other.pgn").expect(0);
    let other = scratch.read("other.pgn");
    for name in ["old.pgn", "other.pgn"] {
        play(&scratch, &format!("--games 2 --out c --pgn {name}")).refused(1, "--force");
    }
    assert_eq!(scratch.read("old.pgn"), "1. d6 *\n");
    assert_eq!(scratch.read("other.pgn"), other);
}

#[test]
fn time_controls_and_mates_are_written_as_fastchess_writes_them() {
    for (keys, tags) in [
        ("", &["[TimeControl \"600\"]"][..]),
        (
            "tc=40/60+0.5",
            &[
                "[WhiteTimeControl \"40/60+0.5\"]",
                "[BlackTimeControl \"600\"]",
            ],
        ),
        ("movetime=50500", &["[WhiteTimeControl \"50.5/move\"]"]),
    ] {
        let scratch = Scratch::new();
        let winner = fake("says=info_depth_1_score_mate_3|", keys);
        let loser = fake("says=info_depth_1_score_mate_-2|", "");
        let flags = "--tc 600 --maxmoves 1 --games 1 --out m --pgn g.pgn";
        scratch
            .run(&format!("match {winner} {loser} {flags}"))
            .expect(0);
        for pgn in [
            scratch.read("g.pgn"),
            scratch.run("convert m --to pgn").stdout,
        ] {
            for part in tags.iter().chain(&["{ +M5/1 ", "{ -M4/1 "]) {
                assert_has(&pgn, part);
            }
        }
    }
}
