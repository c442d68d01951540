//! `solve`, `tables verify` and `tables stats`, through the program.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use common::{MYLLY, Ran, TABLES, command, wait_until};

/// The program, with `folder` as its default folder of tables.
fn with_tables(words: &str, folder: impl AsRef<Path>) -> Command {
    let mut command = command(MYLLY);
    command.args(shlex::split(words).unwrap());
    command.env("MYLLY_TABLES", folder.as_ref());
    command
}

fn run(words: &str, folder: impl AsRef<Path>) -> Ran {
    Ran::fed(with_tables(words, folder), "")
}

fn files(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_name() != "solve.lock")
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

fn copy_of_sample() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files(TABLES) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn any_threads_and_instructions_write_the_bytes_of_the_sample() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new").join("pöytä 1");
    let mut solve = with_tables("solve --max-men 3 --placing --threads 3 --out", "");
    solve.arg(&folder).env("MYLLY_CPU", "portable");
    let ran = Ran::fed(solve, "").expect(0);
    let (out, errors) = (ran.stdout, ran.stderr);
    assert!(out.contains("the longest win takes 25 plies"), "{out}");
    assert!(errors.contains("time left"), "{errors}");
    assert!(folder.join("solve.lock").is_file());
    assert!(files(folder) == files(TABLES));
}

#[test]
fn a_killed_solve_goes_on_and_ends_with_the_same_bytes() {
    let (whole, killed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    run("solve --max-men 4", &whole).expect(0);

    let mut child = with_tables("solve --max-men 4 --threads 1", &killed)
        .spawn()
        .unwrap();
    let begun = killed.path().join("losses-00-3.mtb");
    wait_until(|| begun.exists() || child.try_wait().unwrap().is_some());
    child.kill().unwrap();
    child.wait().unwrap();
    // On a busy machine the solve may have ended first; then the last level is taken away.
    let _ = fs::remove_file(killed.path().join("losses-00-4.mtb"));
    run("tables verify --samples 0", &killed).refused(1, "`mylly solve`");

    let errors = run("solve --max-men 4", &killed).expect(0).stderr;
    assert!(errors.contains("are solved already"), "{errors}");
    assert!(files(&killed) == files(&whole));

    let counts = include_str!("../fixtures/solved/counts.tsv").lines();
    let small = |row: &&str| row.starts_with('#') || row.split('\t').take(2).all(|men| men <= "4");
    let stats = run("tables stats", &whole).expect(0).stdout;
    assert_eq!(
        stats.lines().collect::<Vec<_>>(),
        counts.filter(small).collect::<Vec<_>>()
    );
}

#[test]
fn verify_names_damaged_files_and_solve_mends_them() {
    let folder = copy_of_sample();
    let mut verify = with_tables("tables verify --samples 800", "");
    verify.arg(folder.path());
    let out = Ran::fed(verify, "").expect(0).stdout;
    assert!(
        out.starts_with("ok: the checksums of 8 files are right, and 800 values"),
        "{out}"
    );

    run("tables verify --samples 0", &folder).expect(0);

    fs::remove_file(folder.path().join("wins-03-1.mtb")).unwrap();
    let mut bytes = fs::read(folder.path().join("wins-02-2.mtb")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(folder.path().join("wins-02-2.mtb"), bytes).unwrap();
    for cause in [
        "wins-03-1.mtb: the file is missing",
        "wins-02-2.mtb: the file is damaged",
    ] {
        run("tables verify", &folder).refused(1, cause);
    }
    // Asking for less than the folder has takes nothing away.
    run("solve --max-men 3", &folder).expect(0);
    assert!(files(&folder) == files(TABLES));
}

#[test]
fn stats_come_as_json_too() {
    let stats = common::run(&["tables", "stats", "--json", TABLES], "")
        .expect(0)
        .json();
    assert_eq!(stats["rules"], "standard");
    assert_eq!(stats["balances"][0]["wins"], 2_232_160);
    assert_eq!(stats["balances"][0]["longest_loss"], 26);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let folder = copy_of_sample();
    for (words, code, cause) in [
        ("solve --rules lasker", 1, "`lasker` cannot be solved yet"),
        (
            "solve --rules TWELVE",
            1,
            "can do `standard`, `mylly`, `noflying`",
        ),
        (
            "solve --rules mylly --max-men 3",
            1,
            "has tables for the rules `standard`",
        ),
        ("solve --max-men 2", 2, "3..=9"),
        ("solve --max-men 10", 2, "3..=9"),
        ("solve --threads 0", 2, "--threads"),
        (
            "tables verify no-such-folder",
            1,
            "no-such-folder: there is no such folder",
        ),
    ] {
        run(words, &folder).refused(code, cause);
    }
    run("solve --max-men 3", "<empty>").refused(1, "no default folder");
    run("solve --max-men 3", folder.path().join("index.mtb")).refused(1, "not a folder");
    assert!(files(&folder) == files(TABLES));

    let lock = fs::File::create(folder.path().join("solve.lock")).unwrap();
    lock.lock().unwrap();
    run("solve --max-men 3", &folder).refused(1, "another `mylly solve`");
}
