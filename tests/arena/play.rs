//! Matches between engines that behave.

use std::collections::HashSet;

use mylly::{Color, Game, Rules};
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::setup::{fake, mylly};

const ALL_PLACED: &str = "d6 f4 d2 b4 d7 d5 a7 g7 a4 a1 b2 f2 f6 b6 d3 d1 c3 e3";

/// Replays a record, which must end by the rules and as it says.
#[track_caller]
fn assert_replays(record: &Value) {
    let text = |key: &str| record[key].as_str().unwrap();
    let rules = text("rules").parse::<Rules>().unwrap();
    let mut game = Game::from_position(text("start").parse().unwrap(), rules).unwrap();
    for turn in record["moves"].as_array().unwrap() {
        game.play(turn.as_str().unwrap().parse().unwrap()).unwrap();
    }
    let outcome = game.outcome().unwrap_or_else(|| panic!("{record}"));
    let result = match outcome.winner() {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        None => "1/2-1/2",
    };
    assert_eq!(text("result"), result);
    assert!(outcome.to_string().ends_with(text("reason")));
    for key in ["times_ms", "scores", "depths", "nodes", "tbhits"] {
        assert_eq!(record[key].as_array().unwrap().len(), game.moves().len());
    }
}

#[test]
fn all_four_dialects_play_a_round_robin_with_both_colours() {
    let scratch = Scratch::new();
    let engines =
        ["uci", "ugi", "gbgp", "sanmill"].map(|name| mylly(&format!("name={name} proto={name}")));
    let command = format!(
        "match {} --games 24 --nodes 30 --concurrency 2 --out m",
        engines.join(" ")
    );
    scratch
        .run(&command)
        .expect(0)
        .says("gbgp against sanmill")
        .says("24/24 uci +");
    let games = scratch.games("m");
    games.iter().for_each(assert_replays);
    let seating = |game: &Value| ["white", "black", "start"].map(|key| game[key].to_string());
    assert_eq!(HashSet::<_>::from_iter(games.iter().map(seating)).len(), 24);
    for round in games.chunks(12) {
        assert!(round.iter().all(|game| game["start"] == round[0]["start"]));
    }
    assert!(
        games
            .iter()
            .map(|game| game["game"].as_u64().unwrap())
            .eq(1..=24)
    );
}

#[test]
fn every_preset_is_played_in_each_dialect_that_has_it() {
    for (rules, proto) in [
        ("mylly", "ugi"),
        ("noflying", "sanmill"),
        ("lasker", "sanmill"),
        ("morabaraba", "sanmill"),
        ("twelve", "gbgp"),
    ] {
        let scratch = Scratch::new();
        let engines = [mylly("name=A"), mylly(&format!("proto={proto}"))].join(" ");
        scratch
            .run(&format!(
                "match {engines} --games 2 --depth 1 --rules {rules} --out m"
            ))
            .expect(0);
        let games = scratch.games("m");
        assert!(games[1]["rules"].as_str().unwrap().starts_with(rules));
        games.iter().for_each(assert_replays);
    }
}

#[test]
fn a_split_turn_runs_on_one_clock_and_earns_one_increment() {
    let scratch = Scratch::new();
    scratch.write("book", "a7 b6 d7 d6");
    let split = fake(
        "split sleep=30 at=1 log=log",
        "name=A proto=sanmill tc=100+50",
    );
    let command = format!(
        "match {split} {} --games 1 --openings book --out m",
        fake("", "name=B tc=70")
    );
    scratch.run(&command).expect(0);
    let (log, game) = (scratch.read("log"), &scratch.games("m")[0]);
    assert_replays(game);
    assert!(log.contains(
        "go wtime 150000 btime 70000 winc 50000 binc 0\nposition startpos moves a7 b6 d7 d6 g7\n"
    ));
    let clocks = log
        .lines()
        .filter_map(|line| line.strip_prefix("go wtime ")?.split(' ').next());
    let clocks: Vec<f64> = clocks.map(|clock| clock.parse().unwrap()).collect();
    assert!(clocks[1] <= 149_970.0);
    assert_eq!([&game["moves"][0], &game["scores"][0]], ["g7xb6", "cp 7"]);
    assert!((clocks[2] + game["times_ms"][0].as_f64().unwrap() - 200_000.0).abs() <= 1.0);
}

#[test]
fn an_engine_s_own_limits_and_options_reach_it() {
    let scratch = Scratch::new();
    let first = fake("log=a", "name=A depth=30 'option.Skill Level=3'");
    let second = fake("log=b", "name=B movetime=7");
    let ran = scratch.run(&format!(
        "match {first} {second} --games 2 --movetime 20 --margin 60000 --out m"
    ));
    ran.expect(0).says("does not list the option Skill Level");
    assert!(
        scratch
            .read("a")
            .starts_with("uci\nsetoption name Skill Level value 3\nisready\nucinewgame\n")
    );
    assert!(scratch.read("a").contains("\ngo depth 30 movetime 20\n"));
    assert!(
        scratch.read("b").contains("\ngo movetime 7\n") && scratch.read("b").ends_with("quit\n")
    );
}

#[test]
fn openings_from_a_file_keep_their_history_and_say_when_they_repeat() {
    let scratch = Scratch::new();
    let position = "WW./.../.../.....W/.../.../BBB w 0 0 90 40";
    let slides = "c3-c4 f4-g4 c4-c3 g4-f4 c3-c4 f4-g4";
    scratch.write(
        "book",
        format!("\u{feff}My openings\r\n\r\n{position}\r\n{ALL_PLACED} {slides}\r\n"),
    );
    let engines = [mylly("name=A"), mylly("name=B proto=gbgp")].join(" ");
    let ran = scratch.run(&format!(
        "match {engines} --games 8 --depth 2 --openings book --json --out m"
    ));
    let ran = ran
        .expect(0)
        .says("skipped 'My openings'")
        .says("needs 4 openings and has 2");
    assert_eq!(ran.json()["repeated_games"], 4);
    let games = scratch.games("m");
    games.iter().for_each(assert_replays);
    assert_eq!(games[1]["start"], position);
    assert_eq!(
        [&games[2]["moves"][5], &games[2]["times_ms"][5]],
        [&json!("f4-g4"), &Value::Null]
    );
}

#[test]
fn the_seed_picks_the_openings() {
    let scratch = Scratch::new();
    let engines = [fake("", "name=A"), fake("", "name=B")].join(" ");
    let openings = ["seed=1", "seed=2", "opening-plies=1"].map(|flag| {
        scratch
            .run(&format!(
                "match {engines} --games 1 --depth 1 --{flag} --out {flag}"
            ))
            .expect(0);
        scratch.games(flag)[0]["opening"]
            .as_str()
            .unwrap()
            .to_owned()
    });
    assert_ne!(openings[0], openings[1]);
    assert_eq!(openings.map(|moves| moves.split(' ').count()), [4, 4, 1]);
}

#[test]
fn the_exit_status_gives_an_sprt_s_verdict() {
    let (strong, weak) = (mylly("depth=3"), fake("", "name=weak depth=1"));
    for (engines, games, code, state) in [
        ([&strong, &weak], 400, 0, "passed"),
        ([&weak, &strong], 400, 3, "failed"),
        ([&strong, &weak], 2, 4, "undecided"),
    ] {
        let (scratch, [first, second]) = (Scratch::new(), engines);
        let command = format!(
            "match {first} {second} --games {games} --sprt elo0=0 elo1=200 --concurrency 2 --out m"
        );
        scratch.run(&command).expect(code).says(state);
        let played = scratch.games("m");
        assert!(played.len() < 400);
        scratch.run(&command).expect(code);
        assert_eq!(scratch.games("m"), played);
        assert_eq!(
            scratch.run("report m --json").expect(code).json()["sprt"]["state"],
            state
        );
    }
}

#[test]
fn a_match_that_cannot_be_played_is_refused_by_name() {
    let (scratch, first) = (Scratch::new(), mylly("name=A"));
    scratch.write("uneven", "d6\nW../.../.../....../.../.../B.. w 2 7");
    for (keys, flags, code, cause) in [
        ("", "", 2, "needs a limit"),
        ("name=A", "--depth 1", 2, "two engines have the name A"),
        ("colour=red", "--depth 1", 2, "bad 'colour'"),
        ("", "--tc 40/1:60", 2, "such as 10+0.1"),
        ("", "--depth 1 --shard 0/4", 2, "from 1 to N"),
        (
            "",
            "--depth 1 --sprt elo0=5 elo1=0",
            2,
            "elo0 must be below elo1",
        ),
        (
            "proto=gbgp",
            "--depth 1 --rules lasker",
            2,
            "cannot play lasker",
        ),
        ("", "--depth 1 --opening-plies 41", 2, "at most 40 plies"),
        (
            "proto=sanmill",
            "--depth 1 --rule QuietLimit=9",
            2,
            "no rule like QuietLimit 9",
        ),
        ("", "--depth 1 --openings absent", 1, "cannot read absent"),
        (
            "proto=gbgp",
            "--depth 1 --openings uneven",
            1,
            "line 2: GBGP cannot express",
        ),
    ] {
        let ran = scratch.run(&format!(
            "match {first} {} --games 2 {flags} --out m",
            mylly(keys)
        ));
        ran.expect(code).says(cause);
        assert!(!scratch.path("m").exists());
    }
}
