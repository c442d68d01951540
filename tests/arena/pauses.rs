//! A match that is suspended, as by Ctrl-Z, costs no engine a game.

use std::time::Duration;

use crate::common::{Ran, Scratch, wait_until};
use crate::setup::fake;

/// Suspends a match for so long in White's first search.
fn suspended(limits: &str, milliseconds: u64) -> (Scratch, Ran) {
    let scratch = Scratch::new();
    let engines = [fake("wait-for=gate log=log", "name=A"), fake("", "name=B")].join(" ");
    let running = scratch.spawn(&format!("match {engines} --games 1 {limits} --out m"));
    // SAFETY: `kill` touches no memory, and the child has not been waited for.
    let send = |signal| unsafe { libc::kill(running.id() as i32, signal) };
    wait_until(|| scratch.read("log").contains("go "));
    send(libc::SIGSTOP);
    std::thread::sleep(Duration::from_millis(milliseconds));
    scratch.write("gate", "");
    send(libc::SIGCONT);
    let ran = Ran::of(running).expect(0);
    (scratch, ran)
}

#[test]
fn a_game_that_the_pause_may_have_changed_is_played_again() {
    for (limits, milliseconds) in [
        ("--movetime 1400", 1700),
        ("--tc 600", 10),
        ("--depth 1 --timeout 1.6", 1700),
    ] {
        let (scratch, ran) = suspended(limits, milliseconds);
        ran.says("game 1 is played again");
        let games = scratch.games("m");
        assert!(
            games.len() == 1 && games[0]["forfeit"].is_null(),
            "{games:?}"
        );
        assert_eq!(scratch.read("log").matches("ucinewgame").count(), 2);
    }
}

#[test]
fn an_untimed_game_stands_without_its_times() {
    let (scratch, _) = suspended("--depth 1 --timeout 600", 10);
    assert_eq!(scratch.read("log").matches("ucinewgame").count(), 1);
    assert!(scratch.games("m")[0]["times_ms"][0].is_null());
}
