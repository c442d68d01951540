//! `mylly play` beside other writers, on a full disk, and after a draw that was not claimed.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Child;

use tempfile::tempdir;

use crate::common::{Ran, assert_has, mylly, run_in};

fn play(folder: &Path, flags: &[&str], lines: &str) -> Ran {
    run_in(
        folder,
        &[&["play", "--two-players", "--depth=2"], flags].concat(),
        lines,
    )
}

/// A session that has saved `1. d6 f4`, and waits.
pub fn waiting_session(folder: &Path) -> Child {
    let mut child = mylly(folder, &["play", "--two-players"]).spawn().unwrap();
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(b"d6\nf4\n")
        .unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("1...  f4")));
    child
}

fn finish(mut session: Child, lines: &str) {
    session
        .stdin
        .take()
        .unwrap()
        .write_all(lines.as_bytes())
        .unwrap();
    assert!(session.wait_with_output().unwrap().status.success());
}

fn kept_games(folder: &Path) -> Vec<String> {
    let mut games = Vec::new();
    for entry in fs::read_dir(folder.join("games")).unwrap() {
        let path = entry.unwrap().path();
        games.extend(
            run_in(
                folder,
                &["convert", path.to_str().unwrap(), "--to=json"],
                "",
            )
            .moves(),
        );
    }
    games.sort();
    games
}

#[test]
fn two_terminals_on_one_game_keep_both_games() {
    for (second, first, kept) in [
        ("a1\n", "b4\n", ["d6 f4 a1", "d6 f4 b4"]),
        ("undo\na1\n", "", ["d6 a1", "d6 f4"]),
        ("", "undo\n", ["d6", "d6 f4"]),
    ] {
        let folder = tempdir().unwrap();
        let session = waiting_session(folder.path());
        assert_has(
            &play(folder.path(), &["--resume"], second).stderr,
            "in a new file",
        );
        finish(session, first);
        assert_eq!(kept_games(folder.path()), kept);
    }
}

#[test]
fn an_edit_during_the_game_is_kept() {
    let in_place: fn(&Path) = |path| fs::write(path, "1. g7 *").unwrap();
    let by_renaming: fn(&Path) = |path| {
        fs::write(path.with_extension("new"), "1. g7 *").unwrap();
        // On Windows the open file may have to be moved away first.
        if cfg!(windows) {
            fs::rename(path, path.with_extension("bak")).unwrap();
            fs::remove_file(path.with_extension("bak")).unwrap();
        }
        fs::rename(path.with_extension("new"), path).unwrap();
    };
    for edit in [in_place, by_renaming] {
        let folder = tempdir().unwrap();
        let session = waiting_session(folder.path());
        let file = fs::read_dir(folder.path().join("games")).unwrap().next();
        edit(&file.unwrap().unwrap().path());
        finish(session, "b4\n");
        assert_eq!(kept_games(folder.path()), ["d6 f4 b4", "g7"]);
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_no_file_and_the_old_game_whole() {
    let folder = tempdir().unwrap();
    play(folder.path(), &[], "a1\n");
    for flag in ["--two-players", "--resume"] {
        let script = format!("ulimit -f 0; mylly play {flag}");
        let played = crate::common::shell(folder.path(), &script, "d6\nsave\nsave copy.pgn\n");
        assert_has(&played.stdout, "The game is not saved");
        assert_eq!(played.stdout.matches("Cannot save").count(), 2);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(
            fs::read_dir(folder.path().join("games")).unwrap().count(),
            1
        );
        assert_eq!(kept_games(folder.path()), ["a1"]);
    }
}

#[test]
fn an_empty_file_is_not_the_game_played_last() {
    let folder = tempdir().unwrap();
    play(folder.path(), &[], "a1\n");
    fs::write(folder.path().join("games/empty.pgn"), "").unwrap();
    assert_has(&play(folder.path(), &["--resume"], "").stdout, "1.    a1");
}

#[test]
fn the_draw_rules_hold_again_after_a_draw_that_was_passed() {
    let start = "W.W/B.B/W.W/....../B.B/.../... w 0 0";
    let round = "a7-d7 c3-d3 d7-a7 d3-c3";
    for (counters, moves, typed, ending) in [
        (
            "0 1",
            format!("{round} {round} a7-d7"),
            "e3-d3\nd7-a7\nd3-e3\n",
            "three times",
        ),
        (
            "0 1",
            format!("{round} {round} c5-d5"),
            "c3-d3\nd5-c5\n",
            "three times",
        ),
        ("98 1", round.to_owned(), "c5-d5\n", "capture"),
    ] {
        let folder = tempdir().unwrap();
        let record = format!("[FEN \"{start} {counters}\"]\n\n{moves} *\n");
        fs::write(folder.path().join("old.pgn"), record).unwrap();
        let paused = play(folder.path(), &["--resume=old.pgn"], "hint\n").stdout;
        assert!(
            paused.contains("Try ") && !paused.contains("1/2"),
            "{paused}"
        );
        let told = play(
            folder.path(),
            &["--resume"],
            &format!("{typed}undo\n{}", typed.lines().last().unwrap()),
        )
        .stdout;
        let draws = told
            .lines()
            .filter(|line| line.contains("1/2-1/2") && line.contains(ending));
        assert_eq!(draws.count(), 2, "{told}");
        assert!(!told.contains("The game is over"), "{told}");
        assert_has(&play(folder.path(), &["--resume"], "").stdout, ending);
    }
}
