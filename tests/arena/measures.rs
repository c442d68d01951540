//! The journal and the report hold what was really measured, under the limits that were stated.

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::setup::{begin_in_format_2, fake, mylly};

/// One game in which White has these traits, and the report on it.
fn play(traits: &str, flags: &str) -> (Scratch, Value) {
    let scratch = Scratch::new();
    let engines = [fake(traits, "name=A"), fake("", "name=B")].join(" ");
    let ran = scratch.run(&format!("match {engines} --games 1 {flags} --json --out m"));
    let report = ran.expect(0).json();
    (scratch, report)
}

#[test]
fn only_finished_iterations_are_stored() {
    const DONE: &str = "info_depth_3_score_cp_10_pv_d6|";
    for (lines, score, depth) in [
        ("info_depth_4_score_cp_999_lowerbound|", "cp 10", 3),
        ("info_score_mate_-2_upperbound_depth_4_pv_d6|", "cp 10", 3),
        ("info_depth_9_currmove_d6_currmovenumber_1|", "cp 10", 3),
        ("info_depth_4|", "cp 10", 3),
        ("info_depth_4_multipv_2_score_cp_-50|", "cp 10", 3),
        (
            "info_depth_4_score_cp_99_lowerbound|info_depth_4_score_cp_30|",
            "cp 30",
            4,
        ),
    ] {
        let game = &play(&format!("says={DONE}{lines}"), "--depth 9")
            .0
            .games("m")[0];
        let stored = json!([game["scores"][0], game["depths"][0]]);
        assert_eq!(stored, json!([score, depth]), "{lines}");
    }
    for lines in ["info_depth_4_score_cp_9_lowerbound|", "info_score_mate_0|"] {
        let game = &play(&format!("says={lines}"), "--depth 9").0.games("m")[0];
        assert!(game["scores"][0].is_null() && game["depths"][0].is_null());
    }
}

#[test]
fn the_use_of_tables_is_put_down_to_the_right_engine() {
    for (lines, hits) in [
        ("info_tbhits_2|info_depth_1_tbhits_5|", 5),
        ("info_string_aimovetype=perfect|", 1),
    ] {
        // After three plies it is Black who begins.
        let (scratch, report) = play(&format!("says={lines}"), "--depth 1 --opening-plies 3");
        let game = &scratch.games("m")[0];
        assert_eq!(
            json!([game["tbhits"][0], game["tbhits"][1]]),
            json!([null, hits])
        );
        let [first, second] = [0, 1].map(|engine| &report["engines"][engine]);
        assert_eq!(first["tbhits"], hits * first["moves"].as_u64().unwrap());
        assert!(first["table_games"] == 1 && second["tbhits"].is_null());
        let text = scratch
            .run("report m")
            .says("forfeits, tables in 1 games")
            .stdout;
        assert_eq!(text.matches("tables").count(), 1);
    }
    let (scratch, report) = play("says=info_tbhits_0|", "--depth 1");
    assert_eq!(report["engines"][0]["table_games"], 0);
    assert!(!scratch.run("report m").stdout.contains("tables"));
}

#[test]
fn time_controls_are_played_as_other_arenas_write_them() {
    for (control, shown, first) in [
        ("0+0.05", "0+0.05", "wtime 50 btime 50 winc 50 binc 50"),
        (
            "1:00+0.5",
            "60+0.5",
            "wtime 60500 btime 60500 winc 500 binc 500",
        ),
        (
            "40/2+0.01",
            "40/2+0.01",
            "wtime 2010 btime 2010 winc 10 binc 10 movestogo 40",
        ),
        (
            "2/1:00:00",
            "2/3600+0",
            "wtime 3600000 btime 3600000 winc 0 binc 0 movestogo 2",
        ),
    ] {
        let (scratch, report) = play("log=log", &format!("--tc {control} --margin 60000"));
        assert_eq!(report["engines"][0]["limits"], format!("tc={shown}"));
        assert_eq!(scratch.run("report m --json").expect(0).json(), report);
        let log = scratch.read("log");
        let searches = Vec::from_iter(log.lines().filter_map(|line| line.strip_prefix("go ")));
        assert_eq!(searches[0], first);
        if control.starts_with("2/") {
            assert!(searches[1].ends_with("movestogo 1") && searches[2].ends_with("movestogo 2"));
            let clock: u64 = searches[2].split(' ').nth(1).unwrap().parse().unwrap();
            assert!(clock > 7_000_000);
        }
    }
}

#[test]
fn equal_default_names_are_numbered() {
    let scratch = Scratch::new();
    let engines = ["", "", "name=mylly-2", ""].map(mylly).join(" ");
    let ran = scratch.run(&format!(
        "match {engines} --games 1 --depth 1 --json --out m"
    ));
    let report = ran.expect(0).json();
    let names = [0, 1, 2, 3].map(|engine| report["engines"][engine]["name"].clone());
    assert_eq!(names, ["mylly", "mylly-3", "mylly-2", "mylly-4"]);
}

/// The openings are those that mylly 0.1.0 gives these games.
#[test]
fn a_small_shard_of_a_large_match_makes_only_the_openings_up_to_its_own() {
    let scratch = Scratch::new();
    let engines = [fake("", "name=A"), fake("", "name=B")].join(" ");
    for (index, plies, opening) in [
        (1, 8, "g1 d1 a1 g7 b2 c5 b6 f2"),
        (9000, 8, "f6 c4 f4 b4 a7 g7 a4 c5"),
        (300, 40, "d6 b2 d2 a4 a7 f2 c4 b6"),
    ] {
        let flags = format!("--opening-plies {plies} --shard {index}/2000000 --out {index}");
        let play = |games| {
            scratch.run(&format!(
                "match {engines} --games {games} --depth 1 --maxmoves 1 {flags}"
            ))
        };
        play(1).expect(0);
        begin_in_format_2(&scratch, &index.to_string());
        let ran = play(4_000_000);
        ran.expect(0).says("2 of 4000000 games");
        let game = &scratch.games(&index.to_string())[1];
        assert_eq!(game["game"], 2 * index);
        assert!(
            game["opening"].as_str().unwrap().starts_with(opening),
            "{game}"
        );
    }
}

#[test]
fn random_openings_say_when_they_begin_to_repeat() {
    let scratch = Scratch::new();
    let engines = [fake("", "name=A"), fake("", "name=B")].join(" ");
    for games in [8, 10] {
        let flags = format!("--games {games} --opening-plies 1 --out {games}");
        let ran = scratch
            .run(&format!("match {engines} --depth 1 {flags}"))
            .expect(0);
        assert_eq!(ran.stderr.contains("openings and has 4"), games == 10);
    }
}
