//! Matches that are cut short, or cut into shards, end with the same games.

use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::common::{Scratch, wait_until};
use crate::setup::{fake, mylly};

fn command(games: u32, flags: &str) -> String {
    let engines = [fake("", "name=A"), fake("", "name=B")].join(" ");
    format!("match {engines} --games {games} --nodes 300 {flags}")
}

#[test]
fn twenty_kills_and_four_shards_change_no_game() {
    const GAMES: u32 = 48;
    let engines = [mylly("name=A nodes=100"), mylly("name=B nodes=30")].join(" ");
    // Long draws would only take time.
    let command =
        |games, flags: &str| format!("match {engines} --games {games} --rule QuietLimit=4 {flags}");
    let scratch = Scratch::new();
    let alone = scratch
        .run(&command(GAMES, "--json --out alone"))
        .expect(0)
        .json();
    let expected = scratch.timeless_games(&["alone"]);
    assert_eq!(
        (expected.len(), &alone["repeated_games"]),
        (GAMES as usize, &0.into())
    );

    let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &[7; 16]);
    let written = || scratch.read("killed/games.jsonl").len();
    for kill in 0..20 {
        let (before, concurrency) = (written(), 1 + random.next_u32() % 3);
        let mut running = scratch.spawn(&command(
            GAMES,
            &format!("--concurrency {concurrency} --out killed"),
        ));
        // Some kills fall in the start-up, and the others in play however slow the machine is.
        if kill % 4 != 0 {
            wait_until(|| written() > before || running.try_wait().unwrap().is_some());
        }
        std::thread::sleep(Duration::from_micros((random.next_u32() % 4_000).into()));
        running.kill().unwrap();
        running.wait().unwrap();
    }
    println!(
        "{} games were played between the kills",
        scratch.read("killed/games.jsonl").lines().count()
    );
    scratch.run(&command(GAMES, "--out killed")).expect(0);
    assert_eq!(scratch.timeless_games(&["killed"]), expected);

    for index in 1..=4 {
        scratch
            .run(&command(GAMES, &format!("--shard {index}/4 --out {index}")))
            .expect(0);
    }
    assert_eq!(scratch.timeless_games(&["1", "2", "3", "4"]), expected);
    let merged = scratch.run("report 3 1 4 2 --json").expect(0).json();
    for key in [
        "games",
        "wins",
        "draws",
        "losses",
        "pentanomial",
        "elo",
        "elo_error",
        "los",
    ] {
        assert_eq!(merged[key], alone[key]);
    }
    scratch
        .run("report 1 2 4")
        .expect(5)
        .says("Missing games: 5-6, 13-14,")
        .says("shards: 3/4");
    scratch
        .run("report 1 2 3 4 1")
        .expect(5)
        .says("Doubles, counted once: 1-2, 9-10,")
        .says("48 of 48");
}

#[test]
fn a_journal_cut_at_any_point_is_completed() {
    let scratch = Scratch::new();
    let play = || scratch.run(&command(4, "--out m")).expect(0);
    play();
    let (whole, expected) = (
        scratch.read("m/games.jsonl"),
        scratch.timeless_games(&["m"]),
    );
    let first = whole.find('\n').unwrap();
    for (length, tail) in [
        (1, ""),
        (first, ""),
        (first + 1, ""),
        (first + 40, ""),
        (first + 40, "\r\n\n"),
        (first + 1, "\0\0\0"),
        (whole.len() - 2, ""),
    ] {
        scratch.write("m/games.jsonl", whole[..length].to_owned() + tail);
        scratch.run("report m").expect(5).says("Missing games");
        play();
        assert_eq!(scratch.timeless_games(&["m"]), expected);
        assert!(length < first || scratch.read("m/games.jsonl").starts_with(&whole[..=first]));
    }
}

/// A limit on the size of files stands in for the disk.
#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_that_loses_nothing() {
    let scratch = Scratch::new();
    let limited = "-c 'trap \"\" XFSZ; ulimit -f 16; exec \"$@\"' sh";
    let program = shlex::try_quote(crate::common::MYLLY).unwrap();
    let mut shell = scratch.command(
        "sh",
        &format!("{limited} {program} {}", command(16, "--out full")),
    );
    crate::common::Ran::of(shell.spawn().unwrap())
        .expect(1)
        .says("cannot write full/games.jsonl");
    scratch
        .run(&command(16, "--out full"))
        .expect(0)
        .says("Resuming after");
    scratch.run(&command(16, "--out roomy")).expect(0);
    assert_eq!(
        scratch.timeless_games(&["full"]),
        scratch.timeless_games(&["roomy"])
    );
}

#[test]
fn damage_before_the_last_line_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    scratch.run(&command(4, "--out m")).expect(0);
    let whole = scratch.read("m/games.jsonl");
    for (from, to, cause) in [
        ("\n", "\r", "line 1: not a game: trailing characters"),
        ("{\"game\":2", "\"game\":2", "line 2: not a game"),
        (
            "{\"game\":4",
            "{\"round\":4",
            "line 4: not a game: missing field `game`",
        ),
        ("{\"game\":3", "{\"game\":0", "line 3: game 0 is not among"),
        (
            "\"white\":\"A\"",
            "\"white\":\"C\"",
            "line 1: game 1 should be between",
        ),
    ] {
        let damaged = whole.replace(from, to);
        scratch.write("m/games.jsonl", &damaged);
        scratch.run(&command(4, "--out m")).expect(1).says(cause);
        assert_eq!(scratch.read("m/games.jsonl"), damaged);
    }
}

#[test]
fn other_settings_in_the_same_folder_are_refused() {
    let scratch = Scratch::new();
    scratch.write("book", "d6 f4\n");
    let play = |games, flags: &str| {
        scratch.run(&command(games, &format!("--openings book --out m {flags}")))
    };
    play(2, "").expect(0);
    let before = scratch.read("m/games.jsonl");
    play(1, "").expect(1).says("games is 2, not 1");
    play(2, "--maxmoves 9")
        .expect(1)
        .says("adjudication.maxmoves is null, not 9");
    play(2, "--depth 3")
        .expect(1)
        .says("engines[0].depth is null, not 3");
    play(2, "--shard 1/2").expect(1).says("shard is null");
    scratch.write("book", "D6 F4 # the same\r\n");
    play(2, "--concurrency 2").expect(0);
    scratch.write("book", "d6 b4\n");
    play(2, "").expect(1).says("openings.crc32");
    std::fs::remove_file(scratch.path("m/settings.json")).unwrap();
    play(2, "").expect(1).says("settings.json");
    assert_eq!(scratch.read("m/games.jsonl"), before);
}

#[test]
fn a_second_match_in_the_same_folder_is_refused() {
    let scratch = Scratch::new();
    let engines = [fake("ignore-go log=log", "name=A"), mylly("name=B")].join(" ");
    let command = format!("match {engines} --games 2 --movetime 100000 --out m");
    let mut first = scratch.spawn(&command);
    wait_until(|| scratch.read("log").contains("go movetime"));
    let second = scratch.run(&command);
    first.kill().unwrap();
    first.wait().unwrap();
    second.expect(1).says("another match is running in m");
}
