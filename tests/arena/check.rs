//! The conformance check, on mylly and on fakes.

use serde_json::Value;

use crate::common::{MYLLY, Ran, Scratch};
use crate::setup::with_growing_timeout;

fn check(flags: &str, command: &[String]) -> Ran {
    let command = shlex::try_join(command.iter().map(String::as_str)).unwrap();
    Scratch::new().run(&format!("check {flags} -- {command}"))
}

fn check_fake(flags: &str, traits: &str) -> Ran {
    check(flags, &crate::fake::command(&format!("on {traits}")))
}

fn named(summary: &Value, status: &str) -> String {
    let steps = summary["steps"].as_array().unwrap().iter();
    let found = steps.filter(|step| step["status"] == status);
    Vec::from_iter(found.map(|step| step["name"].as_str().unwrap())).join(" ")
}

#[test]
fn mylly_passes_in_every_dialect_and_skips_what_each_lacks() {
    let sanmill = "game-end queries finished-two-men finished-blocked finished-repetition \
                   finished-quiet-limit nodes infinite idle-stop";
    for (proto, skipped) in [
        ("uci", "queries"),
        ("ugi", "set-up game-end"),
        ("gbgp", "queries infinite"),
        ("sanmill", sanmill),
    ] {
        let flags = format!("--proto {proto} --json --margin 10000 --timeout 30");
        let summary = check(&flags, &[MYLLY.to_owned()]).expect(0).json();
        assert_eq!(named(&summary, "skipped"), skipped);
    }
}

/// The plain fake answers every `go` at once. On a busy machine that answer can come after the
/// `stop`, and then rightly passes the steps `stop` and `infinite`.
#[test]
fn the_check_goes_on_after_a_failure() {
    let summary = check_fake("--json --margin 60000 --timeout 60", "")
        .expect(1)
        .json();
    let failed = named(&summary, "failed");
    assert_eq!(
        failed.replace(" stop", "").replace(" infinite", ""),
        "isready-in-search"
    );
    assert!(named(&summary, "passed").ends_with("quit end-of-input end-of-input-in-search"));
}

#[test]
fn each_fault_fails_its_step_and_shows_the_exchange() {
    for (traits, step, shown) in [
        ("answer=d6", "placing", "> position startpos moves d6\n"),
        ("answer=d6", "sliding", "illegal move d6"),
        ("answer=none", "flying", "it had no move"),
        ("split", "captures", "must take a man"),
        ("answer=none", "roads", " 30: it had no move"),
        (
            "answer=d6",
            "game-end",
            "it played d6, though the game is over",
        ),
        ("answer=d6", "finished-blocked", "should be bestmove none"),
        ("answer=d6", "finished-repetition", "< bestmove d6"),
        ("answer=a7-d7", "nodes", "illegal move a7-d7"),
        ("crash", "depth", "! out of cheese"),
        ("sleep=2000", "movetime", "400 ms"),
        ("sleep=2000", "clock", "700 ms"),
        ("hang", "isready-in-search", "no readyok came"),
        ("ignore-go", "stop", "no move came"),
        ("answer=a7-d7", "stop", "> go infinite"),
    ] {
        let ran = check_fake(&format!("--step {step} --timeout 60"), traits).expect(1);
        ran.says(&format!("FAIL  {step}"))
            .says(shown)
            .says("0 passed, 1 failed");
    }
}

#[test]
fn an_engine_that_will_not_exit_fails() {
    let ran = with_growing_timeout(|seconds| {
        let flags = format!("--step quit --step end-of-input --timeout {seconds}");
        Some(check_fake(&flags, "immortal")).filter(|ran| !ran.stdout.contains("did not answer"))
    });
    ran.expect(1).says("it kept running").says("2 failed");
}

#[test]
fn a_missing_greeting_spoils_no_other_step() {
    with_growing_timeout(|seconds| {
        let flags =
            format!("--json --timeout {seconds} --step greeting --step isready --step placing");
        let summary = check_fake(&flags, "no-greeting").expect(1).json();
        (named(&summary, "passed") == "isready placing").then_some(())
    });
}

#[test]
fn an_engine_that_is_mute_or_absent_passes_nothing() {
    check_fake("--timeout 0.2", "mute")
        .expect(1)
        .says("\n0 passed");
    let absent = check("", &["./no/such/engine".to_owned()]);
    absent.expect(1).says("cannot run").says("\n0 passed");
}

#[test]
fn a_match_needs_fewer_steps_than_a_gui() {
    let needed = "greeting isready placing sliding flying captures set-up roads flights mills \
                  victims hands game-end depth nodes movetime clock quit";
    let flags = "--for match --json --margin 60000 --timeout 60";
    let summary = check_fake(flags, "").expect(0).json();
    assert_eq!(named(&summary, "passed"), needed);
    (check_fake("--step isready-in-search --step depth --timeout 60", "").expect(1))
        .says("pass  depth                   match  ")
        .says("FAIL  isready-in-search       gui    ")
        .says("Only a GUI needs the steps that failed");
    let crashed = check_fake("--step depth --step stop --timeout 60", "crash").expect(1);
    assert!(!crashed.stdout.contains("Only a GUI"));
    // A match stops Sanmill's engine when its time is up.
    for (proto, purpose) in [("uci", "gui"), ("sanmill", "match")] {
        let flags = format!("--proto {proto} --step stop --json --timeout 60");
        assert_eq!(
            check(&flags, &[MYLLY.to_owned()]).json()["steps"][0]["for"],
            purpose
        );
    }
}
