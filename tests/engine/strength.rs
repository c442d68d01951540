//! The network, the levels, and the command that counts mistakes.

use std::fs;

use crate::common::engine::{errors, run};
use crate::common::{MYLLY, Ran, TABLES, fixture, mylly, run_in};

fn misplays(positions: &[u8], options: &[&str], flags: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("positions"), positions).unwrap();
    let mut command = mylly(folder.path(), &["misplays", "positions", "--json"]);
    command.args(flags);
    command.args(["--engine", &format!("cmd={MYLLY}"), "option.Hash=1"]);
    command.args(options.iter().map(|option| format!("option.{option}")));
    Ran::fed(command, "")
}

fn count(ran: &Ran, name: &str) -> u64 {
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.json()[name].as_u64().unwrap()
}

#[test]
fn each_source_of_strength_cuts_the_misplays() {
    let rows: Vec<_> = include_str!("../../fixtures/solved/critical.tsv")
        .lines()
        .take(201)
        .collect();
    let players: [&[&str]; 4] = [
        &["Skill Level=0"],
        &["EvalFile=<empty>", "OwnBook=false"],
        &["OwnBook=false"],
        &[],
    ];
    let counts = players.map(|options| {
        count(
            &misplays(rows.join("\n").as_bytes(), options, &["--nodes", "2000"]),
            "misplayed",
        )
    });
    assert!(
        counts.is_sorted_by(|worse, better| worse > better) && counts[3] <= 20,
        "{counts:?}"
    );
}

#[test]
fn positions_are_judged_by_their_column_or_by_the_tables() {
    let mate = "WW./.../.../.....W/.../.../BBB w 0 0";
    let text = format!(
        "My positions\r\n\r\n{mate}\r\nG4-F4;win;\"{mate}\"\r\n{mate}\tg4-g7xa1 g4-g7xd1 g4-g7xg1 # any\r\n"
    );
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.as_bytes(), &utf16] {
        let output = misplays(bytes, &[], &["--depth", "2", "--tables", TABLES]);
        assert_eq!(
            [count(&output, "positions"), count(&output, "misplayed")],
            [3, 1]
        );
    }
    for (text, cause) in [
        (mate.to_owned(), "line 1 lists no moves"),
        (format!("{mate}\ta7-a1"), "line 1: illegal move a7-a1"),
        (format!("{mate}\tg4-f4\nthe end"), "line 2: bad position"),
        ("# nothing".to_owned(), "holds no position"),
    ] {
        misplays(text.as_bytes(), &[], &["--depth", "2"]).refused(1, cause);
    }
}

#[test]
fn the_network_serves_only_what_it_was_trained_for() {
    let evaluations = |setup: &str| {
        let choose = |file: &str| format!("setoption name EvalFile value {file}; eval");
        let files = [
            "<built-in>",
            "<empty>",
            fixture("networks/v1.net").to_str().unwrap(),
        ]
        .map(choose);
        run(&format!("{setup}; {}", files.join("; ")))
    };
    let standard = evaluations("position startpos moves d6 a1 f4");
    assert!(
        standard[0] != standard[1] && standard[0] != standard[2] && standard.len() == 3,
        "{standard:?}"
    );
    for setup in [
        "setoption name Rules value mylly; moves d6 a1 f4",
        "position fen .W./.../.../....../.../.../B.. w 3 7",
    ] {
        let others = evaluations(setup);
        assert_eq!([&others[0], &others[2]], [&others[1]; 2]);
    }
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
        let sizes = "--max-men 3 --rounds 2 --games 4 --steps 2000".split(' ');
        let mut args = vec!["train", "--tables", TABLES, "--seed", seed, "--out", out];
        args.extend(sizes);
        let ran = run_in(folder.path(), &args, "").expect(0);
        assert!(ran.stderr.contains("round 2/2  moving"), "{}", ran.stderr);
        std::fs::read(folder.path().join(out)).unwrap()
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
