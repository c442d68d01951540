//! The subcommands round the engine.

use crate::process::mylly;

fn stdout_of(args: &[&str]) -> String {
    let output = mylly().args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn bench_ends_with_its_signature_which_every_processor_level_shares() {
    let signature = |level| {
        let output = mylly()
            .args(["bench", "--depth", "6"])
            .env("MYLLY_CPU", level)
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        match text.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..] {
            [nodes, "nodes", nps, "nps"] if nps.parse::<u64>().is_ok() => {
                nodes.parse::<u64>().unwrap()
            }
            _ => panic!("{text}"),
        }
    };
    assert_eq!(signature("portable"), signature("avx2"));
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
    let output = mylly().args(crowded).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("White has 10"));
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
    let bad = mylly().args(["perft", "1", "--position", "w:w"]).output();
    assert_eq!(bad.unwrap().status.code(), Some(2));
}

#[test]
fn help_has_examples_and_completions_have_the_flags() {
    assert!(stdout_of(&["--help"]).contains("go movetime 1000"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout_of(&["completions", shell]).contains("log-file"));
    }
}
