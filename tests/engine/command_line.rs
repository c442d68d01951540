//! The subcommands round the engine.

use crate::common::{Ran, assert_has, mylly, run};

/// The nodes of `mylly bench`. Only a change to the search or the evaluation may change them.
const BENCH_NODES: &str = "1783916";

fn stdout_of(args: &[&str]) -> String {
    run(args, "").expect(0).stdout
}

/// Runs `bench` with `level` asked for; `None` if the processor lacks it.
fn bench_nodes(level: &str) -> Option<String> {
    let mut command = mylly(".".as_ref(), &["bench"]);
    command.env("MYLLY_CPU", level);
    let lines = Ran::fed(command, "").expect(0).lines();
    match lines.last().unwrap().split(' ').collect::<Vec<_>>()[..] {
        [nodes, "nodes", nps, "nps"] if nps.parse::<u64>().is_ok() => {
            (lines[0] == format!("cpu {level}")).then(|| nodes.to_owned())
        }
        _ => panic!("{lines:?}"),
    }
}

#[test]
fn bench_ends_with_its_signature() {
    assert_eq!(bench_nodes("portable").as_deref(), Some(BENCH_NODES));
}

#[test]
fn bench_on_standard_input_gives_the_same_signature_under_any_options() {
    let input = "setoption name Hash value 1\nsetoption name Rules value lasker\nbench\nquit\n";
    let lines = run(&[], input).expect(0).lines();
    let last = lines.last().unwrap();
    assert!(last.starts_with(&format!("{BENCH_NODES} nodes ")), "{last}");
}

#[test]
fn avx2_gives_the_same_signature() {
    use std::io::Write;

    match bench_nodes("avx2") {
        Some(nodes) => assert_eq!(nodes, BENCH_NODES),
        // Unlike `eprintln!`, this is shown for a test that passes.
        None => writeln!(
            std::io::stderr(),
            "\nLEFT OUT: bench with AVX2, which this processor lacks."
        )
        .unwrap(),
    }
}

#[test]
fn perft_counts_and_refuses_what_cannot_be_played() {
    assert!(stdout_of(&["perft", "3"]).ends_with("g7: 506\nnodes 12144\n"));
    assert!(stdout_of(&["perft", "5", "--rules", "LASKER"]).ends_with("nodes 7911352\n"));
    let crowded = [
        "perft",
        "1",
        "--position",
        "W../.../.../....../.../.../... w 9 9",
    ];
    run(&crowded, "").refused(1, "White has 10");
}

#[test]
fn perft_takes_a_position_in_each_spelling() {
    let count = |text| stdout_of(&["perft", "2", "--rules=twelve", "--position", text]);
    let ours = count(".../.W./.../....B./.../.../... w 11 11");
    assert!(ours.ends_with("nodes 462\n"));
    assert_eq!(
        count("********/O*@*****/******** w p p 1 11 1 11 0 0 2"),
        ours
    );
    assert_eq!(count("w:wd6:bf4:2"), ours);
    run(&["perft", "1", "--position", "w:w"], "").expect(2);
}

#[test]
fn help_has_examples_and_completions_have_the_flags() {
    assert!(stdout_of(&["--help"]).contains("go movetime 1000"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout_of(&["completions", shell]).contains("log-file"));
    }
}

#[test]
fn the_man_page_has_every_command_with_its_flags() {
    let page = stdout_of(&["man"]);
    for part in [
        ".TH MYLLY 1",
        ".SH \"MYLLY TABLES VERIFY\"",
        r"\fB\-\-no\-browser\fR",
        r"go movetime 1000\en\(aq | mylly",
        r"bash > \(ti/.local/share/bash\-completion/completions/mylly",
    ] {
        assert_has(&page, part);
    }
}
