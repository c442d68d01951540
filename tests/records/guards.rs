//! No command writes to a file that it reads, and no file's name steers the terminal.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};

use crate::common::{TABLES, assert_has, run_in, shell};

fn folder_of_inputs() -> TempDir {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    for name in ["a.pgn", "b.pgn", "g.html", "games.jsonl"] {
        fs::write(at(name), "1. d6 f4 *\n").unwrap();
    }
    fs::write(at("commands"), "setoption name Log File value commands\n").unwrap();
    fs::copy(Path::new(TABLES).join("index.mtb"), at("index.mtb")).unwrap();
    std::os::unix::fs::symlink("a.pgn", at("link.html")).unwrap();
    fs::hard_link(at("a.pgn"), at("twin.html")).unwrap();
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

#[test]
fn an_output_that_is_an_input_is_refused_before_anything_is_written() {
    let folder = folder_of_inputs();
    let before = contents(folder.path());
    let (read, twice) = ("one of the files to read", "another output");
    let engines = "--engine cmd=a --engine cmd=b --depth 1";
    for (command, cause) in [
        ("convert a.pgn >> a.pgn", read),
        ("convert b.pgn link.html >> twin.html", read),
        ("convert - < a.pgn >> a.pgn", read),
        ("analyse a.pgn --json >> a.pgn", read),
        ("analyse - --html g.html < g.html", read),
        ("analyse a.pgn --html link.html", read),
        ("analyse a.pgn --html twin.html", read),
        (
            "analyse b.pgn --html link.html",
            "not what mylly last wrote",
        ),
        ("analyse a.pgn --html g.html >> g.html", twice),
        ("analyse a.pgn --html new.html --log-file ./new.html", twice),
        ("analyse a.pgn --tables . --log-file index.mtb", read),
        ("train --exclude a.pgn --out ./a.pgn", read),
        ("train --tables . --out index.mtb", read),
        (
            &format!("match {engines} --games 2 --out m --openings a.pgn --log-file a.pgn"),
            read,
        ),
        (
            &format!("match {engines} --games 2 --out . --log-file games.jsonl"),
            read,
        ),
        (&format!("--log-file a.pgn misplays a.pgn {engines}"), read),
        ("report . >> games.jsonl", read),
        ("play --resume a.pgn --log-file a.pgn", read),
        ("< commands >> commands", read),
        ("--log-file commands < commands", read),
    ] {
        let ran = shell(folder.path(), &format!("mylly {command}"), "");
        assert_eq!(ran.code, Some(1), "{command}: {ran:?}");
        assert_has(&ran.stderr, cause);
        assert!(contents(folder.path()) == before, "{command}");
    }
    let served = shell(folder.path(), "mylly < commands", "");
    assert_has(&served.stdout, "it is the standard input");
    assert!(contents(folder.path()) == before);
}

#[test]
fn streams_that_lose_nothing_may_be_shared() {
    let folder = folder_of_inputs();
    for script in [
        "mylly convert a.pgn >> b.pgn",
        "mylly < /dev/null > /dev/null",
        "mylly convert a.pgn --log-file log >> log 2>&1",
        "mkfifo pipe; cat a.pgn > pipe & mylly convert pipe > out",
    ] {
        assert_eq!(shell(folder.path(), script, "").code, Some(0), "{script}");
    }
}

#[test]
fn escape_codes_in_a_files_name_are_shown_as_text() {
    let (folder, name) = (tempdir().unwrap(), "a\x1b[2J");
    let (games, book) = (format!("{name}.pgn"), format!("{name}.txt"));
    fs::write(folder.path().join(&games), "1. d6 f4 *").unwrap();
    fs::write(folder.path().join(&book), "A title\n").unwrap();
    for arguments in [
        &["convert", name][..],
        &["analyse", "--depth=1", &games],
        &["report", name],
        &["tables", "verify", name],
        &["misplays", &book, "--depth=1", "--engine", "cmd=a"],
        &["play", "--resume", name],
        &["perft", "1", name],
        &["solve", "--max-men=3", "--out", name],
    ] {
        let ran = run_in(folder.path(), arguments, "");
        let said = ran.stdout + &ran.stderr;
        assert_has(&said, r"a\u{1b}[2J");
        assert!(!said.contains('\x1b'), "{said}");
    }
}
