//! Matches against an engine with the ways of Sanmill's own.

use serde_json::{Value, json};

use crate::common::{Ran, Scratch, assert_has};
use crate::setup::{begin_in_format_2, fake, mylly};

const TRAITS: &str = "split log=log offers=\
    option_name_SkillLevel_type_spin_default_1_min_0_max_30|\
    option_name_MoveTimeMs_type_spin_default_1000_min_0_max_60000|\
    option_name_IDSEnabled_type_check_default_false";

fn command(traits: &str, keys: &str, flags: &str) -> String {
    let sanmill = fake(
        &format!("{TRAITS} {traits}"),
        &format!("name=S proto=sanmill {keys}"),
    );
    let other = fake("", "name=B");
    format!("match {sanmill} {other} --games 2 --margin 60000 {flags} --out m")
}

fn play(traits: &str, keys: &str, flags: &str) -> (Scratch, Ran) {
    let scratch = Scratch::new();
    let ran = scratch.run(&command(traits, keys, flags));
    (scratch, ran)
}

/// The options that were set, and the first `go`.
fn told(scratch: &Scratch) -> String {
    let log = scratch.read("log");
    let options = log
        .lines()
        .filter_map(|line| line.strip_prefix("setoption name "));
    let go = log.lines().find(|line| line.starts_with("go"));
    Vec::from_iter(options.chain(go)).join("; ")
}

#[test]
fn a_complaint_or_a_value_out_of_range_is_an_error_before_any_game() {
    for (reply, option, cause) in [
        (
            "info_string_unsupported_setoption:_SkillLevel",
            "SkillLevel=31",
            "unsupported setoption",
        ),
        (
            "info_string_perfect_database_init_failed:_/no",
            "PerfectDatabasePath=/no",
            "init failed",
        ),
        (
            "info_string_patch_load_failed:_denied",
            "PatchPath=p",
            "load failed",
        ),
        ("No_such_option:_Hush", "Hush=1", "No such option: Hush"),
        ("", "PerfectDatabasePath=none", "'none' is no folder"),
        ("", "skilllevel=-1", "must be from 0 to 30"),
        ("", "MoveTimeMs=soon", "not 'soon'"),
    ] {
        let name = option.split('=').next().unwrap();
        let (traits, keys) = (
            format!("on={name} reply={reply}"),
            format!("option.{option}"),
        );
        let (scratch, ran) = play(&traits, &keys, "--depth 1");
        ran.expect(1)
            .says("engine S: it refuses an option")
            .says(cause);
        assert!(!scratch.path("m").exists());
    }
    let traits = "on=PatchPath reply=info_string_patch_loaded_entries=3";
    play(traits, "option.PatchPath=p", "--depth 1").1.expect(0);
}

#[test]
fn its_own_limits_are_lifted_unless_the_user_has_set_them() {
    const DEEPEN: &str = "IDSEnabled value true";
    const UNTIMED: &str = "MoveTimeMs value 0; IDSEnabled value true";
    for (keys, flags, options, go) in [
        ("", "--movetime 900", DEEPEN, "depth 30 movetime 900"),
        (
            "",
            "--tc 60",
            DEEPEN,
            "wtime 60000 btime 60000 winc 0 binc 0 depth 30",
        ),
        ("", "--depth 12", UNTIMED, "depth 12"),
        ("", "--nodes 500", UNTIMED, "depth 30 nodes 500"),
        (
            "option.SkillLevel=30",
            "--movetime 900",
            "SkillLevel value 30; IDSEnabled value true",
            "depth 30 movetime 900",
        ),
        (
            "option.SkillLevel=5",
            "--movetime 900",
            "SkillLevel value 5",
            "movetime 900",
        ),
        (
            "option.MoveTimeMs=70",
            "--depth 12",
            "MoveTimeMs value 70",
            "depth 12",
        ),
        (
            "depth=4 option.UsePerfectDatabase=true option.PerfectDatabasePath=db",
            "--movetime 900",
            "PerfectDatabasePath value db; UsePerfectDatabase value true",
            "depth 4 movetime 900",
        ),
    ] {
        let (scratch, ran) = play("", keys, flags);
        ran.expect(0);
        assert_eq!(told(&scratch), format!("{options}; go {go}"));
    }
}

#[test]
fn it_is_stopped_when_its_time_is_up() {
    // With a depth of its own it gets half of its margin more, but at most half of its clock.
    for flags in ["--movetime 2", "--tc 0.06", "--tc 0.06 --depth 20"] {
        let (scratch, ran) = play("until-stop", "", flags);
        ran.expect(0);
        for game in scratch.games("m") {
            assert!(game["forfeit"].is_null(), "{game}");
        }
    }
}

#[test]
fn its_scores_and_depths_are_right_or_null() {
    let first_moves = |fields: &str, flags, key: &str| {
        let (scratch, _) = play(&format!("says=info_depth_9_score_{fields}_"), "", flags);
        let games = scratch.games("m");
        json!([games[0][key][0], games[1][key][1]])
    };
    assert_eq!(
        first_moves("cp_5", "--depth 9", "scores"),
        json!(["cp 100", "cp -100"])
    );
    for mate in ["mate_0", "mate_-3", "mate_2"] {
        assert_eq!(
            first_moves(mate, "--depth 9", "scores"),
            json!([null, null])
        );
    }
    assert_eq!(first_moves("cp_5", "--depth 9", "depths"), json!([9, 9]));
    for flags in ["--depth 9 --movetime 900", "--nodes 9"] {
        assert_eq!(
            first_moves("cp_5", flags, "depths"),
            json!([Value::Null, Value::Null])
        );
    }
}

#[test]
fn a_match_of_the_first_release_keeps_its_opponent() {
    let (scratch, _) = play("", "", "--movetime 900");
    std::fs::remove_file(scratch.path("m/programs.json")).unwrap();
    for _ in 0..2 {
        scratch.write("m/games.jsonl", "");
        scratch.write("log", "");
        scratch.run(&command("", "", "--movetime 900")).expect(0);
        assert_eq!(told(&scratch), "go movetime 900");
    }
}

#[test]
fn its_endgame_limit_is_put_out_of_the_way_with_a_number_that_it_takes() {
    for (switches, options) in [
        (
            "QuietLimit=150",
            "NMoveRule value 150; EndgameNMoveRule value 150; ",
        ),
        (
            "QuietLimit=150 --rule EndgameQuietLimit=120",
            "NMoveRule value 150; EndgameNMoveRule value 120; ",
        ),
        ("QuietLimit=50", "NMoveRule value 50; "),
    ] {
        let (scratch, ran) = play("", "", &format!("--depth 1 --maxmoves 1 --rule {switches}"));
        ran.expect(0);
        assert!(
            told(&scratch).starts_with(&format!("{options}MoveTimeMs")),
            "{}",
            told(&scratch)
        );
    }
}

#[test]
fn in_its_lasker_matches_nobody_flies_with_men_in_hand() {
    let scratch = Scratch::new();
    scratch.write("book", "[Variant \"Lasker Morris\"]\n1. d6 f4 *");
    let engines = [mylly("name=A"), mylly("proto=sanmill")].join(" ");
    let flags = "--rules lasker --games 1 --depth 1 --maxmoves 1 --openings book --out m";
    let command = format!("match {engines} {flags} --log-file log");
    let rules = "lasker FlyWhilePlacing=false";
    scratch
        .run(&command)
        .expect(0)
        .says(&format!("the match is played by {rules}"));
    assert_eq!(scratch.games("m")[0]["rules"], rules);
    assert_has(&scratch.read("log"), "FlyWhilePlacing value false");
    let pgn = scratch.run("convert m --to pgn").expect(0).stdout;
    assert_has(&pgn, "[Variant \"Lasker Morris\"]");
    scratch.write("g.pgn", pgn);
    assert_eq!(
        scratch.run("convert g.pgn --to json").expect(0).json()["rules"],
        rules
    );

    begin_in_format_2(&scratch, "m");
    scratch.write(
        "m/settings.json",
        scratch.read("m/settings.json").replace(rules, "lasker"),
    );
    scratch.run(&command).expect(0).says("rules lasker\n");
}
