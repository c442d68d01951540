//! Engines that misbehave forfeit, and the match goes on.

use serde_json::Value;

use crate::common::{MYLLY, Scratch};
use crate::setup::{fake, mylly, with_growing_timeout};

/// Asserts that an engine with these traits loses both games for `reason`, and returns the forfeit.
#[track_caller]
fn forfeit(traits: &str, keys: &str, reason: &str) -> Value {
    let (scratch, ran) = with_growing_timeout(|seconds| {
        // Only a stall needs a timeout that is short.
        let timeout = if reason == "stall" { seconds } else { 60 };
        let good = fake("", "name=good depth=1 timeout=60");
        let bad = fake(traits, &format!("name=bad timeout={timeout} {keys}"));
        let scratch = Scratch::new();
        let ran = scratch.run(&format!("match {good} {bad} --games 2 --out m"));
        let has_started =
            !(ran.stderr.contains("never started") || ran.stderr.contains("no-start"));
        has_started.then_some((scratch, ran))
    });
    ran.expect(0)
        .says("2 wins, 0 draws, 0 losses")
        .says("bad forfeits")
        .says("2 forfeits");
    let games = scratch.games("m");
    for (game, result) in games.iter().zip(["1-0", "0-1"]) {
        assert_eq!(
            [&game["result"], &game["reason"]],
            [result, reason],
            "{game}"
        );
        assert_eq!(game["forfeit"]["engine"], "bad");
    }
    games[1]["forfeit"].clone()
}

#[test]
fn a_crash_keeps_its_status_and_its_last_words() {
    let forfeit = forfeit("crash at=3", "nodes=1", "crash");
    assert!(forfeit["detail"].as_str().unwrap().ends_with(": 7"));
    let lines = forfeit["last_lines"].as_array().unwrap();
    assert_eq!(
        lines[lines.len() - 2..],
        ["> go nodes 1", "! out of cheese"]
    );
}

#[test]
fn an_exit_after_the_greeting() {
    forfeit("exit-after-greeting", "nodes=1", "crash");
}

#[test]
fn silence_under_a_node_limit() {
    forfeit("ignore-go", "nodes=1", "stall");
}

#[test]
#[cfg(unix)]
fn an_engine_that_stops_reading_cannot_block_the_arena() {
    let more_than_a_pipe_holds = "a".repeat(100_000);
    let keys = format!("nodes=1 option.Text={more_than_a_pipe_holds}");
    forfeit("deaf", &keys, "stall");
}

#[test]
fn an_overstepped_movetime() {
    forfeit("hang", "movetime=10 margin=10", "time");
}

#[test]
fn an_overstepped_clock() {
    forfeit("sleep=60", "tc=0.1+0.01 margin=0", "time");
}

#[test]
fn a_clock_s_margin_is_spent_only_once() {
    forfeit("sleep=100", "tc=0.01 margin=250", "time");
}

#[test]
fn illegal_and_unreadable_moves() {
    for (answer, detail) in [
        ("a7-d7", "illegal move a7-d7"),
        ("z9", "z9"),
        ("", "is no move"),
    ] {
        let forfeit = forfeit(&format!("answer={answer}"), "nodes=1", "illegal-move");
        assert!(
            forfeit["detail"].as_str().unwrap().contains(detail),
            "{forfeit}"
        );
    }
}

#[test]
fn a_mill_without_its_capture_outside_sanmill_s_dialect() {
    let scratch = Scratch::new();
    scratch.write("book", "a7 b6 d7 d6");
    let engines = [fake("split", "name=A"), mylly("name=B")].join(" ");
    let ran = scratch.run(&format!(
        "match {engines} --games 1 --depth 1 --openings book --out m"
    ));
    ran.expect(0)
        .says("A forfeits (illegal-move)")
        .says("must take a man");
}

#[test]
fn a_false_none_in_each_spelling() {
    for answer in ["none", "(none)", "0000", "draw"] {
        forfeit(&format!("answer={answer}"), "nodes=1", "false-none");
    }
}

#[test]
fn floods_neither_save_an_engine_nor_fill_the_record() {
    for kind in ["lines", "one-line", "errors"] {
        let forfeit = forfeit(&format!("flood={kind}"), "movetime=50 margin=100", "time");
        assert!(forfeit.to_string().len() < 20_000);
    }
}

#[test]
fn a_flood_is_no_sign_of_progress() {
    forfeit("flood=lines", "nodes=1", "stall");
}

#[test]
fn slow_or_noisy_engines_within_their_limits_play_on() {
    for (traits, keys) in [
        ("noise at=2", "nodes=1"),
        ("sleep=400 at=2", "movetime=1 margin=60000"),
    ] {
        let scratch = Scratch::new();
        let engines = [fake(traits, keys), mylly("depth=1")].join(" ");
        let ran = scratch.run(&format!("match {engines} --games 1 --json --out m"));
        assert_eq!(
            ran.expect(0).json()["engines"][0]["forfeits"],
            0,
            "{traits}"
        );
    }
}

#[test]
fn a_search_that_shows_progress_may_outlast_the_timeout() {
    with_growing_timeout(|seconds| {
        let slow = fake(
            &format!("progress={} at=2", 2 * seconds),
            &format!("timeout={seconds}"),
        );
        let other = mylly("timeout=60");
        let ran = Scratch::new().run(&format!(
            "match {slow} {other} --depth 1 --games 1 --json --out m"
        ));
        (ran.code == Some(0) && ran.json()["engines"][0]["forfeits"] == 0).then_some(())
    });
}

#[test]
fn misplays_shows_an_engine_s_last_words_line_by_line() {
    let scratch = Scratch::new();
    let suite = include_str!("../../assets/suites/standard.tsv");
    scratch.write("suite", suite);
    let ran = scratch.run(&format!("misplays suite {} --depth 1", fake("crash", "")));
    ran.expect(1)
        .says("\n    > go depth 1\n    ! out of cheese\n");
}

#[test]
fn an_engine_that_never_starts_is_an_error_with_no_score() {
    let program = shlex::try_quote(MYLLY).unwrap();
    for (engine, cause) in [
        (
            "--engine cmd=./no/such/engine name=B".to_owned(),
            "engine B: cannot run \"./no/such/engine\"",
        ),
        (
            format!("--engine cmd={program} args=--no-such-flag"),
            "! error: unexpected argument",
        ),
        (
            fake("mute", "timeout=0.3"),
            "never started: it did not answer 'uci'",
        ),
        (mylly("option.Hush=1"), "unknown option 'Hush'"),
        (
            mylly("'option.Seed=1\nquit'"),
            "cannot be sent as one command",
        ),
    ] {
        let scratch = Scratch::new();
        let ran = scratch.run(&format!(
            "match {} {engine} --games 2 --depth 1 --out m",
            mylly("name=A")
        ));
        assert_eq!(ran.expect(1).says(cause).stdout, "");
        assert!(!scratch.path("m").exists());
    }
}
