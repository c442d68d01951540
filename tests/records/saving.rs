//! However `mylly play` is left, the game can be resumed.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::common::{Ran, assert_has, run_in};
use crate::games::fixture_text;

fn play(folder: &Path, flags: &[&str], lines: &str) -> Ran {
    run_in(folder, &[&["play", "--depth=2"], flags].concat(), lines)
}

fn read(folder: &Path, file: &str) -> Ran {
    run_in(folder, &["convert", file, "--to=json"], "")
}

/// The one game that is kept in the games folder.
fn kept(folder: &Path) -> Ran {
    let files: Vec<_> = fs::read_dir(folder.join("games")).unwrap().collect();
    assert_eq!(files.len(), 1);
    read(folder, files[0].as_ref().unwrap().path().to_str().unwrap())
}

#[test]
fn the_end_of_input_keeps_even_half_a_turn_and_the_rules() {
    let folder = tempdir().unwrap();
    let first = play(
        folder.path(),
        &["--two-players", "--rules=twelve"],
        "a7\nb6\nd7\nd6\ng7\n",
    );
    assert_has(&first.stdout, "mylly play --resume ");
    let second = play(folder.path(), &["--resume"], "b6\na1\n");
    assert_has(&second.stdout, "Which man do you take? One of: b6 d6");
    let game = kept(folder.path());
    assert_eq!(game.moves(), ["a7 b6 d7 d6 g7xb6 a1"]);
    assert_eq!(game.games()[0]["rules"], "twelve");
}

#[test]
fn a_saved_copy_remembers_the_side_and_the_level() {
    let folder = tempdir().unwrap();
    let told = play(
        folder.path(),
        &["--side=black", "--level=3"],
        "save my game.pgn\n",
    )
    .stdout;
    assert_has(&told, "Saved.");
    let resumed = play(folder.path(), &["--resume", "my game.pgn"], "resign\n").stdout;
    assert_has(&resumed, "You play Black against mylly at level 3.");
    assert_has(&resumed, "White wins: Black resigns. 1-0");
    assert_eq!(
        read(folder.path(), "my game.pgn").games()[0]["result"],
        "1-0"
    );
}

#[test]
fn a_game_saved_by_the_first_version_resumes() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.pgn"), fixture_text("saved-1.pgn")).unwrap();
    let told = play(folder.path(), &["--resume=old.pgn"], "").stdout;
    assert_has(&told, "You play Black against mylly at level 12.");
    assert_has(&told, "2.    d2");
    assert!(!folder.path().join("games").exists());
}

#[test]
fn undo_goes_back_to_the_persons_last_choice() {
    let folder = tempdir().unwrap();
    let start = "--position=WW./.../.../....../.../.../B.B w 7 7";
    play(
        folder.path(),
        &[start],
        "d6\nundo\ng7\nundo\nd5\nresign\nundo\n",
    );
    let game = kept(folder.path());
    assert!(game.moves()[0].starts_with("d5 "));
    assert_eq!(game.moves()[0].split(' ').count(), 2);
    assert_eq!(game.games()[0]["result"], "*");
}

#[test]
fn other_peoples_files_are_never_overwritten_unasked() {
    let folder = tempdir().unwrap();
    let (path, text) = (
        folder.path().join("club.txt"),
        "Club night\n1. d6 f4 2. d2\n",
    );
    fs::write(&path, text).unwrap();
    let lines = "b4\nsave club.txt\nn\nsave no/such.pgn\n";
    let told = play(folder.path(), &["--resume=club.txt"], lines).stdout;
    assert_has(&told, "You play Black");
    assert_has(
        &told,
        "Cannot save to that file: its folder does not exist.",
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert!(kept(folder.path()).moves()[0].starts_with("d6 f4 d2 b4 "));

    play(folder.path(), &["--two-players"], "a1\nsave club.txt\ny\n");
    assert_eq!(read(folder.path(), "club.txt").moves(), ["a1"]);
}

#[test]
fn a_game_that_cannot_be_saved_is_printed() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games"), "a file").unwrap();
    let played = play(folder.path(), &["--two-players"], "d6\nf4\n");
    assert_eq!(
        played
            .stderr
            .matches("cannot keep the game on disk")
            .count(),
        1
    );
    assert_has(&played.stdout, "1. d6 f4 *");
}

#[test]
fn there_may_be_nothing_to_resume() {
    let folder = tempdir().unwrap();
    play(folder.path(), &[], "quit\n");
    let played = play(folder.path(), &["--resume"], "");
    assert_eq!(played.code, Some(1));
    assert_has(&played.stderr, "no saved game");
}

#[cfg(unix)]
#[test]
fn a_signal_loses_nothing() {
    for signal in [libc::SIGINT, libc::SIGHUP, libc::SIGKILL] {
        let folder = tempdir().unwrap();
        let mut child = crate::resuming::waiting_session(folder.path());
        // SAFETY: `kill` touches no memory, and the child is ours and not yet reaped.
        assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
        let rest = std::io::read_to_string(child.stdout.take().unwrap()).unwrap();
        child.wait().unwrap();
        assert_eq!(
            rest.contains("mylly play --resume"),
            signal != libc::SIGKILL
        );
        assert_eq!(kept(folder.path()).moves(), ["d6 f4"]);
    }
}
