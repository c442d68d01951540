//! Which network the engine uses, and the command that makes one.

use std::fs;
use std::path::Path;

use crate::common::engine::{PRESETS, errors, run, starting};
use crate::common::{Ran, TABLES, fixture, mylly, run_in};

const OPENING: &str = "position startpos moves d6 a1 f4";

fn choose(file: &str) -> String {
    format!("setoption name EvalFile value {file}")
}

/// `v1.net` knows `standard`, and `v2.net` knows `mylly` and `noflying`.
fn choose_sample(version: u32) -> String {
    choose(
        fixture(&format!("networks/v{version}.net"))
            .to_str()
            .unwrap(),
    )
}

fn under(rules: &str) -> String {
    format!("setoption name Rules value {rules}; {OPENING}")
}

/// The output for lines parted by `; `, with the user's networks in `folder`.
fn run_with_networks(folder: &Path, lines: &str) -> Vec<String> {
    let mut command = mylly(folder, &[]);
    command.env("MYLLY_NETWORKS", folder.join("networks"));
    let input = lines.replace("; ", "\n") + "\n";
    Ran::fed(command, input).expect(0).lines()
}

#[test]
fn a_network_serves_every_set_and_the_hands_that_play_can_leave() {
    let is_served = |setup: &str| {
        let output = run(&format!("{setup}; eval; {}; eval", choose("<empty>")));
        assert!(
            output.len() == 2 && errors(&output).is_empty(),
            "{output:?}"
        );
        output[0] != output[1]
    };
    let uneven = "position fen .W./.../.../....../.../.../B.. w 3 7";
    for rules in mylly::Rules::presets() {
        assert!(is_served(&under(rules)), "{rules}");
    }
    for rules in PRESETS {
        let setup = format!("{}; {uneven}", under(rules));
        assert_eq!(is_served(&setup), rules == "lasker", "{rules}");
    }
    let with_diagonals = |rules| {
        format!(
            "setoption name Rules value {rules}; setoption name Diagonals value true; {OPENING}"
        )
    };
    assert!(is_served(&with_diagonals("standard")) && !is_served(&with_diagonals("el-filja")));
    let dialect = "setoption name Dialect value sanmill";
    assert!(is_served(&format!("{dialect}; {}", under("lasker"))));
}

#[test]
fn a_file_of_version_one_serves_standard_and_is_refused_under_other_rules() {
    for (rules, is_served) in [("standard", true), ("mylly", false)] {
        let output = run(&format!(
            "{}; eval; {}; isready; eval",
            under(rules),
            choose_sample(1)
        ));
        assert_eq!(output.first() != output.last(), is_served, "{output:?}");
        assert_eq!(errors(&output).is_empty(), is_served, "{output:?}");
    }
}

#[test]
fn a_file_of_version_two_opens_whole() {
    let placing = "position fen W../.../.../....../.../.../B.. w 2 2";
    let moving = "position fen WW./.../.../.....W/.../.B./B.B b 0 0";
    let scores = ["mylly", "noflying"].map(|rules| {
        let (setup, sample) = (under(rules), choose_sample(2));
        run(&format!(
            "{setup}; {sample}; {placing}; eval; {moving}; eval"
        ))
        .join(", ")
    });
    assert_eq!(
        scores,
        ["eval cp -80, eval cp 196", "eval cp -76, eval cp 105"]
    );
}

#[test]
fn a_file_with_regional_sets_opens_whole() {
    let sample = fixture("networks/v2-regional.net");
    let scores = [
        ("one-time-mill", "a7 a1 d7 d1 g7xa1 b6"),
        ("cheng-san-qi", "a7 a1 d7 d1 g7xa1 b6"),
        (
            "el-filja",
            "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1",
        ),
    ]
    .map(|(rules, moves)| {
        let (setup, sample) = (under(rules), choose(sample.to_str().unwrap()));
        run(&format!(
            "{setup}; {sample}; position startpos moves {moves}; eval"
        ))
        .join(", ")
    });
    assert_eq!(scores, ["eval cp -94", "eval cp -95", "eval cp 106"]);
}

#[test]
fn house_rules_are_judged_after_placing_as_the_game_that_is_left() {
    let score = |rules: &str, mill: &str| {
        let setup =
            format!("setoption name Rules value {rules}; setoption name PlacingMill value {mill}");
        run(&format!(
            "{setup}; position fen WWB/BW./.B./WB..WB/.WB/WB./BWB w 0 0; eval"
        ))
    };
    for (rules, mill) in [
        ("standard", "marks"),
        ("noflying", "from-hand"),
        ("twelve", "settlement"),
    ] {
        assert_eq!(score(rules, mill), score(rules, "takes"), "{rules}");
    }
}

#[test]
fn house_rules_take_the_nearest_preset_of_a_file() {
    let score = |rules: &str, men: u32| {
        let setup = format!("setoption name Rules value {rules}; setoption name Men value {men}");
        let position = "position fen W../.../.../....../.../.../B.. w 2 2";
        run(&format!("{setup}; {}; {position}; eval", choose_sample(2)))
    };
    assert_eq!(score("noflying", 7), score("noflying", 9));
    assert_eq!(score("standard", 11), score("mylly", 9));
    assert_ne!(score("noflying", 7), score("standard", 11));
}

#[test]
fn a_game_that_cannot_be_solved_is_trained_without_tables_and_tried_in_games() {
    let folder = tempfile::tempdir().unwrap();
    let train = |flags: &str| {
        let mut command = mylly(folder.path(), &["train", "--rules", "one-time-mill"]);
        command.args("--size small --rounds 2 --games 3 --steps 500".split(' '));
        command
            .args(flags.split(' '))
            .env("MYLLY_NETWORKS", folder.path());
        Ran::fed(command, "").expect(0)
    };
    train("--seed 1")
        .says("points lost in games")
        .says("did not install");
    train("--out again.net");
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert!(read("one-time-mill.unused-1.net") == read("again.net"));
}

#[test]
fn a_file_for_other_rules_is_refused_or_passed_over_with_one_message() {
    let mismatch = "v2.net: it knows mylly, noflying, and the rules are twelve";
    let twelve = under("twelve");
    let built_in = run(&format!("{twelve}; eval")).remove(0);
    for lines in [
        format!("{twelve}; {}", choose_sample(2)),
        format!("{}; {}; {twelve}", under("mylly"), choose_sample(2)),
    ] {
        let output = run(&format!("{lines}; isready; isready; eval"));
        assert!(
            matches!(errors(&output)[..], [error] if error.ends_with(mismatch)),
            "{output:?}"
        );
        assert_eq!(output.last(), Some(&built_in));
    }
}

#[test]
fn a_network_in_the_data_folder_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, lines) = (folder.path(), format!("{OPENING}; isready; eval"));
    let built_in = run_with_networks(folder, &lines);
    let too_early = run_with_networks(folder, &choose("<trained>"));
    assert!(errors(&too_early)[0].contains("no trained network"));
    let own_file = folder.join("networks/standard.net");
    fs::create_dir(folder.join("networks")).unwrap();
    fs::copy(fixture("networks/v1.net"), &own_file).unwrap();

    let with = |file| run_with_networks(folder, &format!("{}; {lines}", choose(file)));
    let own = run_with_networks(folder, &lines);
    assert!(own != built_in && own == with("networks/standard.net") && own == with("<trained>"));
    assert_eq!(with("<built-in>"), built_in);
    assert_eq!(
        starting(&run_with_networks(folder, "uci"), "option name EvalFile"),
        ["option name EvalFile type string default <trained>"]
    );

    fs::write(own_file, "notes").unwrap();
    let output = run_with_networks(folder, &lines);
    assert!(errors(&output)[0].ends_with("standard.net: it is not a network file"));
    assert_eq!(starting(&output, "eval"), starting(&built_in, "eval"));
}

#[test]
fn the_rules_are_offered_before_the_file_that_must_know_them() {
    let options = run("uci");
    let place = |name| options.iter().position(|it| it.contains(name)).unwrap();
    assert!(place("name Rules ").max(place("name Flying ")) < place("name EvalFile "));
}

#[test]
fn a_trial_with_few_men_is_never_left_for_the_engine_to_find() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["train", "--tables", TABLES, "--max-men", "3"];
    run_in(folder.path(), &args, "").refused(2, "--out");
}

#[test]
fn a_network_is_installed_only_if_it_beats_the_one_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let train = |flags: &str| {
        let mut command = mylly(folder.path(), &["train", "--tables", TABLES]);
        let usual = "--max-men 3 --rounds 1 --games 1 --steps 1 --out standard.net";
        command.args(usual.split(' ')).args(flags.split(' '));
        command.env("MYLLY_NETWORKS", folder.path());
        Ran::fed(command, "").expect(0)
    };
    let read = |name: &str| fs::read(folder.path().join(name)).ok();
    train("--size small").says("did not install");
    let poor = read("standard.unused-1.net");
    assert!(poor.is_some() && read("standard.net").is_none());

    train("--size small --force").says("wrote standard.net");
    assert!(read("standard.net") == poor);
    // This one begins as a copy of the built-in network.
    train("--size large").says("kept the earlier network as standard.replaced-1.net");
    let good = read("standard.net");
    assert!(good != poor && read("standard.replaced-1.net") == poor);
    train("--size small").says("it is in standard.unused-2.net");
    assert!(read("standard.net") == good);
}

#[test]
fn a_large_network_is_grown_from_the_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut args = vec!["train", "--tables", TABLES];
    args.extend("--max-men 3 --rounds 1 --games 2 --steps 100 --out a.net".split(' '));
    let ran = run_in(folder.path(), &args, "").expect(0);
    assert!(ran.stderr.contains("(built-in "), "{}", ran.stderr);
    assert!(fs::metadata(folder.path().join("a.net")).unwrap().len() > 4 << 20);

    let ahead = "position fen WW./W.W/.W./....../.../.B./B.B w 4 4; eval";
    let lines = format!("{ahead}; {}; eval", choose("a.net"));
    let output = run_with_networks(folder.path(), &lines);
    let score = |line: &str| line["eval cp ".len()..].parse::<i32>().unwrap();
    let (small, large) = (score(&output[0]), score(&output[1]));
    assert!(small > 100 && (large - small).abs() < 50, "{output:?}");
}

#[test]
fn training_on_a_base_adds_rules_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let train = |version: u32| {
        let mut command = mylly(folder.path(), &["train", "--tables", TABLES, "--base"]);
        command.arg(fixture(&format!("networks/v{version}.net")));
        command.args("--max-men 3 --rounds 1 --games 2 --steps 100 --out a.net".split(' '));
        Ran::fed(command, "")
    };
    train(1).refused(1, "version 1");
    train(2).expect(0);
    let (mylly, more) = (under("mylly"), choose("a.net"));
    let lines = format!("{more}; {mylly}; eval; {}; eval", choose_sample(2));
    let output = run_with_networks(folder.path(), &lines);
    assert!(output.len() == 2 && output[0] == output[1], "{output:?}");
}

#[test]
fn a_bad_network_file_is_refused_by_name() {
    for (name, cause) in [
        ("perft.tsv", "not a network"),
        ("tables", "not a network"),
        ("absent.net", "absent.net"),
    ] {
        let output = run(&format!(
            "eval; setoption name EvalFile value {}; eval",
            fixture(name).display()
        ));
        assert!(
            matches!(errors(&output)[..], [error] if error.contains(cause) && error.contains(name)),
            "{output:?}"
        );
        assert_eq!(output[0], output[2]);
    }
}

#[test]
fn a_tiny_training_job_gives_the_same_usable_network_for_the_same_seed() {
    let folder = tempfile::tempdir().unwrap();
    let train = |seed, out| {
        let sizes = "--size small --max-men 3 --rounds 2 --games 4 --steps 2000".split(' ');
        let mut args = vec!["train", "--tables", TABLES, "--seed", seed, "--out", out];
        args.extend(sizes);
        let ran = run_in(folder.path(), &args, "").expect(0);
        assert!(ran.stderr.contains("round 2/2  moving"), "{}", ran.stderr);
        fs::read(folder.path().join(out)).unwrap()
    };
    let network = train("1", "a.net");
    assert!(network == train("1", "b.net") && network != train("2", "c.net"));
    let lines = "setoption name EvalFile value a.net\nposition startpos moves d6\ngo depth 2\n";
    let output = run_in(folder.path(), &[], lines).expect(0).lines();
    assert!(errors(&output).is_empty(), "{output:?}");
    assert!(output.last().unwrap().starts_with("bestmove "));
}

#[test]
fn training_refuses_partial_tables_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["train", "--tables", TABLES, "--out", "a.net"];
    run_in(folder.path(), &args, "").refused(1, "mylly solve");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn training_has_no_file_to_leave_when_it_is_interrupted() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let mut command = mylly(folder.path(), &["train", "--tables", TABLES]);
    command.args(["--exclude", "/dev/stdin", "--out", "a.net"]);
    let mut child = command.spawn().unwrap();
    // More than a pipe holds, so the write ends only when the work has begun.
    let lines = "d6 f4\n".repeat(30_000);
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(lines.as_bytes())
        .unwrap();
    // SAFETY: `kill` touches no memory, and the child is ours and not yet reaped.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGINT) }, 0);
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_network_that_out_replaces_is_kept_beside_it() {
    let scratch = crate::common::Scratch::new();
    let old = include_bytes!("../../fixtures/networks/v1.net");
    scratch.write("keep.net", old);
    let flags = "--max-men 3 --size small --rounds 1 --games 1 --steps 1 --out keep.net";
    scratch
        .run(&format!("train --tables '{TABLES}' {flags}"))
        .expect(0);
    assert_eq!(
        std::fs::read(scratch.path("keep.replaced-1.net")).unwrap(),
        old
    );
}
