//! No engine outlives its match, however either of them behaves.

use std::process::Child;

use sysinfo::{Pid, ProcessStatus, ProcessesToUpdate, Signal, System};

use crate::common::{MYLLY, Ran, Scratch, wait_until};
use crate::setup::{engine, fake, mylly};

fn with_process<T>(id: u32, use_it: impl FnOnce(&sysinfo::Process) -> T) -> Option<T> {
    let (mut system, id) = (System::new(), Pid::from_u32(id));
    system.refresh_processes(ProcessesToUpdate::Some(&[id]), true);
    system.process(id).map(use_it)
}

/// A match against an engine that ignores `quit` and the end of its input, behind a shell script.
fn start(scratch: &Scratch, script: &str, traits: &str, keys: &str) -> Child {
    let shell = ["sh", "-c", script, "wrapper"].map(str::to_owned);
    let inner = crate::fake::command(&format!("on immortal pid-file=pids {traits}"));
    let wrapped = engine(&[&shell[..], &inner].concat(), keys);
    scratch.spawn(&format!(
        "match {wrapped} {} --games 2 --out m",
        mylly("depth=1")
    ))
}

/// The last command keeps the shell from replacing itself with the engine.
const WRAPPER: &str = "\"$@\"; exit";

fn assert_all_end(scratch: &Scratch, count: usize) {
    let ids: Vec<u32> = scratch
        .read("pids")
        .lines()
        .map(|id| id.parse().unwrap())
        .collect();
    assert_eq!(ids.len(), count);
    let is_gone =
        |&id| with_process(id, |found| found.status() == ProcessStatus::Zombie).unwrap_or(true);
    wait_until(|| ids.iter().all(is_gone));
}

#[test]
fn after_a_match_that_ends_well() {
    let scratch = Scratch::new();
    let script = "sleep 120 & echo $! >> pids; \"$@\"; exit";
    Ran::of(start(&scratch, script, "", "depth=1")).expect(0);
    assert_all_end(&scratch, 2);
}

#[test]
fn after_each_forfeit() {
    let scratch = Scratch::new();
    Ran::of(start(&scratch, WRAPPER, "hang", "movetime=10")).expect(0);
    assert_all_end(&scratch, 2);
}

/// `timeout` moves its command to a process group of its own.
#[test]
#[cfg(target_os = "linux")]
fn after_leaving_the_process_group() {
    let scratch = Scratch::new();
    Ran::of(start(
        &scratch,
        "timeout 120 \"$@\"; exit",
        "hang",
        "movetime=10",
    ))
    .expect(0);
    assert_all_end(&scratch, 2);
}

#[test]
fn after_a_signal_which_costs_nobody_a_game() {
    for (signal, code) in [
        (Signal::Interrupt, Some(130)),
        (Signal::Term, Some(130)),
        (Signal::Kill, None),
    ] {
        let scratch = Scratch::new();
        let running = start(&scratch, WRAPPER, "hang log=log", "movetime=100000");
        wait_until(|| scratch.read("log").contains("go movetime"));
        with_process(running.id(), |found| found.kill_with(signal));
        assert_eq!(Ran::of(running).code, code);
        assert_all_end(&scratch, 1);
        assert_eq!(scratch.read("m/games.jsonl"), "");
    }
}

#[test]
fn a_match_under_nohup_outlasts_its_terminal() {
    let scratch = Scratch::new();
    let engines = [fake("wait-for=gate log=log", "name=A"), mylly("")].join(" ");
    let program = shlex::try_quote(MYLLY).unwrap();
    let command = format!("{program} match {engines} --games 2 --depth 1 --out m");
    let running = scratch.command("nohup", &command).spawn().unwrap();
    wait_until(|| scratch.read("log").contains("go depth"));
    with_process(running.id(), |found| found.kill_with(Signal::Hangup));
    scratch.write("gate", "");
    Ran::of(running).expect(0).says("2 of 2 games");
}

#[test]
fn a_flood_takes_bounded_memory() {
    for kind in ["lines", "one-line", "errors"] {
        let scratch = Scratch::new();
        let traits = format!("flood={kind}");
        let (mut running, mut peak) = (start(&scratch, WRAPPER, &traits, "movetime=200"), 0);
        wait_until(|| {
            peak = peak.max(with_process(running.id(), |found| found.memory()).unwrap_or(0));
            running.try_wait().unwrap().is_some()
        });
        Ran::of(running).expect(0);
        assert!((1..64 << 20).contains(&peak), "{kind}: {peak} bytes");
    }
}
