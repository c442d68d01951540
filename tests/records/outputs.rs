//! No command changes a file that mylly did not write.
#![cfg(unix)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::{MYLLY, Ran, Scratch, TABLES, assert_has, run_in};

const GAME: &str = "[Event \"Club night\"]\n\n1. d6 f4 2. d2 *\n";

/// Each command's flags that take a path, hidden ones too. They come from the program's completions,
/// which know them by their type, so that a new one is tested from its first day.
fn path_flags() -> BTreeSet<(String, String)> {
    let script = Scratch::new().run("completions fish").expect(0).stdout;
    let flag = |line: &str| {
        let words = shlex::split(line.split(" -d ").next().unwrap()).unwrap();
        let after = |mark| &words[words.iter().position(|it| it == mark).unwrap() + 1];
        let names = after("-n").split([' ', ';']);
        let names = names.take_while(|&it| it != "not");
        let names = names.filter(|it| !["", "and"].contains(it) && !it.starts_with("__"));
        (Vec::from_iter(names).join(" "), after("-l").clone())
    };
    let flags = script.lines().filter(|it| it.ends_with(" -F")).map(flag);
    // Every command has the same `--log-file`.
    let flags = flags.filter(|(command, flag)| flag != "log-file" || command.is_empty());
    flags.collect()
}

/// A quick run of `command` in which `flag` names `path`.
fn line(command: &str, flag: &str, path: &str) -> String {
    let engine = "--engine cmd=sh args=engine.sh";
    let rest = match command {
        "" | "play" => String::new(),
        "analyse" => "game.txt --depth 1".into(),
        "solve" => "--max-men 3".into(),
        "match" => format!("{engine} {engine} --depth 1 --games 1 --maxmoves 5 --out m"),
        "misplays" => format!("game.txt {engine} --depth 1"),
        "train" => format!(
            "--tables {} --max-men 3 --size small --rounds 1 --games 1 --steps 1 --out n.net",
            shlex::try_quote(TABLES).unwrap()
        ),
        _ => panic!("`{command}` has the flag --{flag}, so it needs a line here"),
    };
    // The flag takes the place of one that the line has, or that it conflicts with.
    let mut words = shlex::split(&rest).unwrap();
    let rival = if flag == "base" { "size" } else { flag };
    if let Some(place) = words.iter().position(|it| *it == format!("--{rival}")) {
        words.drain(place..place + 2);
    }
    let rest = shlex::try_join(words.iter().map(String::as_str)).unwrap();
    format!("{command} {rest} --{flag} {path}")
}

fn run(scratch: &Scratch, line: &str) -> Ran {
    scratch.write("game.txt", GAME);
    // Each match takes the digest of its engines, and a script's is quick to take.
    let program = shlex::try_quote(MYLLY).unwrap();
    scratch.write("engine.sh", format!("exec {program}\n"));
    Ran::fed(scratch.command(MYLLY, line), "isready\n")
}

/// The file, or those in the folder, that hold anything.
fn files_at(path: PathBuf) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = match fs::read_dir(&path) {
        Ok(entries) => entries.map(|it| it.unwrap().path()).collect(),
        Err(_) => vec![path],
    };
    let read = |path| Some((fs::read(&path).ok().filter(|it| !it.is_empty())?, path));
    let files = paths.into_iter().filter_map(read);
    files.map(|(bytes, path)| (path, bytes)).collect()
}

fn somebodys_file() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        Just(GAME.into()),
        Just("{\"programs\": [\"mine\"]}\n".into()),
        "[a-z][ -~\n]{0,80}".prop_map(String::into_bytes),
        prop::collection::vec(any::<u8>(), 1..200),
    ]
}

/// `ours` with something added at its end, with something put in, and with one byte changed.
fn edits(ours: &[u8]) -> impl Strategy<Value = [Vec<u8>; 3]> {
    (0..ours.len(), somebodys_file()).prop_map(move |(place, theirs)| {
        let (head, tail) = ours.split_at(place);
        [
            [ours, GAME.as_bytes()].concat(),
            [head, &theirs, tail].concat(),
            [head, &[tail[0] ^ 1], &tail[1..]].concat(),
        ]
    })
}

fn draw<S: Strategy>(strategy: S, runner: &mut TestRunner) -> S::Value {
    strategy.new_tree(runner).unwrap().current()
}

#[test]
fn no_flag_changes_a_file_that_mylly_did_not_write() {
    let (mut runner, mut outputs) = (TestRunner::deterministic(), Vec::new());
    for (command, flag) in path_flags() {
        let (scratch, line) = (Scratch::new(), line(&command, &flag, "target"));
        let first = run(&scratch, &line);
        let ours = files_at(scratch.path("target"));
        let leaves = |scratch: &Scratch, path: &PathBuf, theirs: &[u8]| {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, theirs).unwrap();
            let ran = run(scratch, &line);
            assert!(
                fs::read(path).unwrap() == theirs,
                "{line}: {path:?}: {ran:#?}"
            );
            ran
        };
        if ours.is_empty() {
            leaves(&scratch, &scratch.path("target"), GAME.as_bytes());
            continue;
        }
        outputs.push(format!("{command} --{flag}"));
        first.expect(0);
        run(&scratch, &line).expect(0);
        for (path, bytes) in &ours {
            let name = path.strip_prefix(scratch.path("")).unwrap();
            // Somebody's file has the name first, and then takes the place of ours.
            let fresh = Scratch::new();
            let theirs = draw(somebodys_file(), &mut runner);
            leaves(&fresh, &fresh.path("").join(name), &theirs).expect(1);
            leaves(&scratch, path, &draw(somebodys_file(), &mut runner)).expect(1);
            fs::write(path, bytes).unwrap();
        }
        let path = scratch.path("target");
        if let Some(bytes) = ours.get(&path) {
            // A log is only ever added to.
            for edited in draw(edits(bytes), &mut runner)
                .iter()
                .filter(|_| flag != "log-file")
            {
                leaves(&scratch, &path, edited).refused(1, "--force");
            }
            scratch.write("target", GAME);
            run(&scratch, &format!("{line} --force")).expect(0);
            assert!(fs::read(&path).unwrap() != GAME.as_bytes(), "{line}");
        }
    }
    // Were the flags not found, or the lines wrong, nothing would have been tested.
    for known in [
        " --log-file",
        "analyse --html",
        "analyse --mistakes",
        "analyse --pgn",
        "match --out",
        "match --pgn",
        "solve --out",
        "train --out",
    ] {
        assert!(outputs.iter().any(|it| it == known), "{known}: {outputs:?}");
    }
}

#[test]
fn the_outputs_that_are_no_flags_spare_a_file_too() {
    let scratch = Scratch::new();
    scratch.write("club.pgn", GAME);
    (scratch.run(&format!("tables extract '{TABLES}' club.pgn"))).refused(1, "--force");
    let served = run_in(
        &scratch.path(""),
        &[],
        "setoption name Log File value club.pgn\n",
    );
    assert_has(&served.stdout, "not what mylly last wrote there");
    assert_eq!(scratch.read("club.pgn"), GAME);
}

#[test]
fn a_note_at_the_end_of_a_journal_is_not_taken_for_a_torn_game() {
    let (scratch, line) = (Scratch::new(), line("match", "out", "m"));
    run(&scratch, &line).expect(0);
    let noted = scratch.read("m/games.jsonl") + "played on the old laptop\n";
    scratch.write("m/games.jsonl", &noted);
    run(&scratch, &line).refused(1, "line 2: not a game");
    assert_eq!(scratch.read("m/games.jsonl"), noted);
}

#[test]
fn a_saved_game_that_was_edited_goes_on_in_a_new_file() {
    let scratch = Scratch::new();
    let play = |flag, lines| run_in(&scratch.path(""), &["play", "--two-players", flag], lines);
    play("--no-tables", "d6\nsave a.pgn\n").expect(0);
    play("--resume=a.pgn", "f4\n").expect(0);
    let saved = scratch.read("a.pgn");
    assert_has(&saved, "1. d6 f4 *");
    // It is not the output of `analyse`, though mylly wrote it.
    run(&scratch, "analyse game.txt --pgn a.pgn").refused(1, "--force");
    let unsealed = &saved[..saved.find('%').unwrap()];
    for edited in [
        saved.replace("[Site \"?\"]", "[Site \"Oulu\"]"),
        saved.replace("f4 *", "f4 { bold } *"),
        unsealed.replace("f4 *", "f4 { bold } *"),
    ] {
        assert_ne!(edited, saved);
        scratch.write("a.pgn", &edited);
        play("--resume=a.pgn", "undo\nd2\n").expect(0);
        assert_eq!(scratch.read("a.pgn"), edited);
    }
}

#[test]
fn the_next_run_clears_what_a_killed_write_left() {
    let scratch = Scratch::new();
    for (command, flag, path) in [
        ("analyse", "pgn", "a/games.pgn"),
        ("match", "out", "b"),
        ("solve", "out", "c"),
    ] {
        let (line, left) = (line(command, flag, path), ".mylly-a1B2c3.partial");
        // The second run of a match or a solve has nothing to write.
        for _ in 0..2 {
            let left = format!("{}/{left}", &path[..1]);
            scratch.write(&left, "half");
            run(&scratch, &line).expect(0);
            assert!(!scratch.path(&left).exists(), "{line}");
        }
    }
    for (content, stays) in [("\0\0\0\0\0\0\0\0half", false), ("my notes", true)] {
        scratch.write("c/solve.partial", content);
        run(&scratch, &line("solve", "out", "c")).expect(0);
        assert_eq!(scratch.path("c/solve.partial").exists(), stays);
    }
}
