//! With the default flags a match measures truly, and an old match goes on as it began.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Scratch, assert_has, fixture};
use crate::setup::{begin_in_format_2, fake, mylly};

fn fakes() -> String {
    [fake("log=log", "name=A"), fake("", "name=B")].join(" ")
}

#[test]
fn default_openings_are_drawn_and_an_old_folder_keeps_its_own() {
    let scratch = Scratch::new();
    let engines = [mylly(""), mylly("")].join(" ");
    let command = format!("match {engines} --rules twelve --games 12 --depth 1 --maxmoves 1");
    let values = |folder: &str| {
        scratch.run(&format!("{command} --out {folder}")).expect(0);
        let start = |game: &Value| game["start"].as_str().unwrap().to_owned() + "\n";
        scratch.write(
            "starts",
            String::from_iter(scratch.games(folder).iter().map(start)),
        );
        scratch.run("label starts --rules twelve").expect(0).stdout
    };
    assert_eq!(values("m").matches("\tdraw\t-\texact").count(), 12);
    begin_in_format_2(&scratch, "m");
    assert!(values("m").matches("\tdraw\t").count() < 6);
    assert_eq!(scratch.games("m")[0]["opening"], "g1 d1 a1 g7");
}

#[test]
fn a_repeated_pair_counts_once_and_ends_an_sprt_undecided() {
    let scratch = Scratch::new();
    scratch.write("book", "a7 b6 d7 d6");
    // A resigns at once with either colour, which would soon decide the test.
    let resigning = fake("says=info_depth_1_score_cp_-900|", "name=A");
    let command = format!(
        "match {} {resigning} --depth 1 --openings book --resign score=500 --sprt elo0=0 elo1=50",
        fake("", "name=B")
    );
    let play = |flags: &str| scratch.run(&format!("{command} {flags}")).expect(4);
    let single = play("--games 2 --json --out single").json();
    play("--games 4000 --concurrency 2 --out m")
        .says("undecided")
        .says("need more openings");
    let report = scratch.run("report m --json").expect(4).json();
    assert!(report["repeated_pairs"].as_u64() >= Some(50) && report["games"].as_u64() < Some(2000));
    assert_eq!(report["pentanomial"], json!([0, 0, 0, 0, 1]));
    assert_eq!(report["sprt"], single["sprt"]);
    assert!(report["elo_error"].as_f64() > report["elo"].as_f64());
}

#[test]
fn an_sprt_takes_the_earliest_of_equal_pairs_in_whatever_order_they_ended() {
    let scratch = Scratch::new();
    scratch.write("book", "d6\nd6\nf4\nd6");
    let flags = "--depth 1 --maxmoves 1 --openings book --sprt elo0=0 elo1=5 --games 8";
    scratch
        .run(&format!("match {} {flags} --out m", fakes()))
        .expect(4);
    let games = scratch.games("m");
    for order in [[0, 1, 2, 3, 4, 5, 6, 7], [7, 6, 3, 5, 2, 4, 0, 1]] {
        let lines = order.map(|index| games[index].to_string() + "\n");
        scratch.write("m/games.jsonl", lines.concat());
        let report = scratch.run("report m --json").expect(4).json();
        assert_eq!(
            [&report["sprt"]["pairs"], &report["repeated_pairs"]],
            [2, 2]
        );
        assert_eq!(report["pentanomial"], json!([0, 0, 2, 0, 0]));
    }
}

#[test]
fn a_draw_by_score_waits_for_the_end_of_placing_and_for_a_quiet_run() {
    const SLIDING: &str = "..B/W../..W/..B.../..B/.BW/W.. w 0 0 0 30";
    // White begins by taking a man, and Black then takes one too.
    const CAPTURES: &str = "WW./.W./.../.B...W/W../.BB/BB. w 0 0 7 30";
    const IN_HAND: &str = "..B/W../..W/..B.../..B/.BW/W.. w 1 1 0 30";
    let level = |name| fake("says=info_depth_1_score_cp_0|", name);
    let engines = [level("name=A"), level("name=B")].join(" ");
    for (opening, flags, turns, turns_in_old_folder) in [
        (SLIDING, "--draw", 2, 2),
        (SLIDING, "--draw movecount=2", 4, 4),
        (CAPTURES, "--draw score=0", 3, 2),
        (IN_HAND, "--draw score=0", 3, 2),
    ] {
        let scratch = Scratch::new();
        scratch.write("book", opening);
        let play = || {
            let limits = "--games 1 --depth 1 --openings book";
            scratch
                .run(&format!("match {engines} {flags} {limits} --out m"))
                .expect(0);
            let game = scratch.games("m").remove(0);
            assert_eq!(game["reason"], "adjudicated-score", "{game}");
            game["moves"].as_array().unwrap().len()
        };
        assert_eq!(play(), turns, "{opening} {flags}");
        begin_in_format_2(&scratch, "m");
        assert_eq!(play(), turns_in_old_folder, "{opening} {flags}");
    }
}

#[test]
fn a_clock_starts_with_an_increment_except_in_an_old_folder() {
    let scratch = Scratch::new();
    let command = format!(
        "match {} --tc inf/100+2 --maxmoves 1 --out m --games",
        fakes()
    );
    scratch.run(&format!("{command} 1")).expect(0);
    assert_has(&scratch.read("log"), "go wtime 102000 btime 102000 ");
    // It is then extended, which stores its conventions in the current format.
    begin_in_format_2(&scratch, "m");
    for games in [2, 3] {
        scratch.write("m/games.jsonl", "");
        scratch.write("log", "");
        scratch.run(&format!("{command} {games}")).expect(0);
        assert_has(&scratch.read("log"), "go wtime 100000 btime 100000 ");
    }
}

#[test]
fn opening_plies_cuts_whole_games_down_to_openings() {
    let scratch = Scratch::new();
    scratch
        .run(&format!(
            "match {} --games 3 --depth 1 --out a --pgn g.pgn",
            fakes()
        ))
        .expect(0);
    let command = format!(
        "match {} --games 6 --depth 1 --maxmoves 1 --openings g.pgn",
        fakes()
    );
    scratch
        .run(&format!("{command} --out m"))
        .refused(1, "--opening-plies N takes");
    scratch
        .run(&format!("{command} --opening-plies 2 --out m"))
        .expect(0);
    for (whole, cut) in scratch.games("a").iter().zip(scratch.games("m").chunks(2)) {
        assert_eq!(cut[0]["opening"], whole["opening"].as_str().unwrap()[..5]);
    }
}

#[test]
fn tables_reach_an_engine_only_by_an_option_and_are_then_watched() {
    let scratch = Scratch::new();
    for file in fs::read_dir(fixture("tables/v1")).unwrap().flatten() {
        let name = format!("t/{}", file.file_name().to_str().unwrap());
        scratch.write(&name, fs::read(file.path()).unwrap());
    }
    scratch.write("book", "BWB/.../.../....../W../.../.WB w 0 0");
    let engines = [mylly("name=A option.TablePath=t"), mylly("name=B")].join(" ");
    let play = |games: u32| {
        let flags = "--depth 1 --maxmoves 1 --openings book --json";
        let arguments = format!("match {engines} {flags} --games {games} --out m");
        scratch.run_with("MYLLY_TABLES", "t", &arguments)
    };
    let table_games = || {
        let report = play(1).expect(0).json();
        [0, 1].map(|engine| {
            report["engines"][engine]["table_games"]
                .as_u64()
                .unwrap_or(0)
        })
    };
    assert_eq!(table_games(), [1, 0]);
    begin_in_format_2(&scratch, "m");
    assert_eq!(table_games(), [1, 1]);
    scratch.write("t/notes.txt", "no table");
    play(2).expect(0);
    scratch.write("t/wins-00-4.mtb", "as if it had been solved meanwhile");
    play(3).refused(
        1,
        "engine A has changed since the match began: the tables in 't/' differ",
    );
}

#[test]
fn trained_networks_reach_an_engine_only_by_an_option_and_are_then_watched() {
    let scratch = Scratch::new();
    let first = fake("names-networks", "name=A option.EvalFile=<trained>");
    let engines = [first, fake("names-networks", "name=B")].join(" ");
    let play = |games: u32| {
        let arguments = format!("match {engines} --depth 1 --maxmoves 1 --games {games} --out m");
        scratch.run_with("MYLLY_NETWORKS", "nets", &arguments)
    };
    play(1).expect(0);
    let names = |engine| {
        let programs: Value = scratch.read("m/programs.json").parse().unwrap();
        programs["engines"][engine][0]["id_name"].clone()
    };
    assert_eq!([names("A"), names("B")], ["Fakenets", "Fake"]);
    scratch.write("nets/standard.net", "as if it had been trained meanwhile");
    play(2).refused(1, "the trained networks differ");
}

#[test]
fn a_longer_match_keeps_the_keys_that_a_user_added() {
    let scratch = Scratch::new();
    let play = |flags| scratch.run(&format!("match {} --depth 1 --maxmoves 1 {flags}", fakes()));
    play("--games 1 --out m").expect(0);
    let files = ["m/settings.json", "m/programs.json"];
    let noted = files.map(|file| {
        let text = scratch
            .read(file)
            .replace("\"version\"", "\"note\": 1, \"version\"");
        scratch.write(file, text.replace("\"cmd\"", "\"note\": 2, \"cmd\""));
        scratch.read(file).matches("\"note\"").count()
    });
    play("--games 2 --out m").expect(0);
    assert_eq!(
        files.map(|it| scratch.read(it).matches("\"note\"").count()),
        noted
    );
    scratch.write("own/settings.json", "{}");
    play("--games 1 --out own").refused(1, "it is not mylly's");
}
