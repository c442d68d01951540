//! `solve`, `tables verify` and `tables stats`, through the program.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tables/v1");

/// The program, with `folder` as its default folder of tables.
fn mylly(words: &str, folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mylly"));
    command
        .args(words.split(' '))
        .env("MYLLY_TABLES", folder.as_ref());
    command
}

/// Standard output, then standard error, of a command that must end with `code`.
fn run(command: &mut Command, code: i32) -> (String, String) {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{out}{errors}");
    (out, errors)
}

fn assert_refused(command: &mut Command, code: i32, cause: &str) {
    let errors = run(command, code).1;
    assert!(errors.contains(cause), "{errors}");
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
    for (name, bytes) in files(SAMPLE) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn any_threads_and_instructions_write_the_bytes_of_the_sample() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new").join("pöytä 1");
    let mut solve = mylly("solve --max-men 3 --placing --threads 3 --out", "");
    let (out, errors) = run(solve.arg(&folder).env("MYLLY_CPU", "portable"), 0);
    assert!(out.contains("the longest win takes 25 plies"), "{out}");
    assert!(errors.contains("time left"), "{errors}");
    assert!(folder.join("solve.lock").is_file());
    assert!(files(folder) == files(SAMPLE));
}

#[test]
fn a_killed_solve_goes_on_and_ends_with_the_same_bytes() {
    let (whole, killed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    run(&mut mylly("solve --max-men 4", &whole), 0);

    let mut solve = mylly("solve --max-men 4 --threads 1", &killed);
    let mut child = solve
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !killed.path().join("losses-00-3.mtb").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // On a busy machine the solve may have ended first; then the last level is taken away.
    let _ = fs::remove_file(killed.path().join("losses-00-4.mtb"));
    assert_refused(
        &mut mylly("tables verify --samples 0", &killed),
        1,
        "`mylly solve`",
    );

    let errors = run(&mut mylly("solve --max-men 4", &killed), 0).1;
    assert!(errors.contains("are solved already"), "{errors}");
    assert!(files(&killed) == files(&whole));

    let counts = include_str!("../fixtures/solved/counts.tsv").lines();
    let small = |row: &&str| row.starts_with('#') || row.split('\t').take(2).all(|men| men <= "4");
    let stats = run(&mut mylly("tables stats", &whole), 0).0;
    assert_eq!(
        stats.lines().collect::<Vec<_>>(),
        counts.filter(small).collect::<Vec<_>>()
    );
}

#[test]
fn verify_names_damaged_files_and_solve_mends_them() {
    let folder = copy_of_sample();
    let out = run(
        mylly("tables verify --samples 800", "").arg(folder.path()),
        0,
    )
    .0;
    assert!(
        out.starts_with("ok: the checksums of 8 files are right, and 800 values"),
        "{out}"
    );

    run(&mut mylly("tables verify --samples 0", &folder), 0);

    fs::remove_file(folder.path().join("wins-03-1.mtb")).unwrap();
    let mut bytes = fs::read(folder.path().join("wins-02-2.mtb")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(folder.path().join("wins-02-2.mtb"), bytes).unwrap();
    for cause in [
        "wins-03-1.mtb: the file is missing",
        "wins-02-2.mtb: the file is damaged",
    ] {
        assert_refused(&mut mylly("tables verify", &folder), 1, cause);
    }
    // Asking for less than the folder has takes nothing away.
    run(&mut mylly("solve --max-men 3", &folder), 0);
    assert!(files(&folder) == files(SAMPLE));
}

#[test]
fn stats_come_as_json_too() {
    let out = run(mylly("tables stats --json", "").arg(SAMPLE), 0).0;
    let stats: serde_json::Value = serde_json::from_str(&out).unwrap();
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
        assert_refused(&mut mylly(words, &folder), code, cause);
    }
    assert_refused(
        &mut mylly("solve --max-men 3", "<empty>"),
        1,
        "no default folder",
    );
    assert_refused(
        &mut mylly("solve --max-men 3", folder.path().join("index.mtb")),
        1,
        "not a folder",
    );
    assert!(files(&folder) == files(SAMPLE));

    let lock = fs::File::create(folder.path().join("solve.lock")).unwrap();
    lock.lock().unwrap();
    assert_refused(
        &mut mylly("solve --max-men 3", &folder),
        1,
        "another `mylly solve`",
    );
}
