//! No engine outlives its match, however either of them behaves.

use std::process::Child;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessStatus, ProcessesToUpdate, System};

use crate::common::{Ran, Scratch, wait_until};
use crate::setup::{fake, mylly};

fn with_process<T>(id: u32, use_it: impl FnOnce(&sysinfo::Process) -> T) -> Option<T> {
    let (mut system, id) = (System::new(), Pid::from_u32(id));
    system.refresh_processes(ProcessesToUpdate::Some(&[id]), true);
    system.process(id).map(use_it)
}

fn start_match(scratch: &Scratch, engine: &str) -> Child {
    let other = mylly("depth=1");
    scratch.spawn(&format!("match {engine} {other} --games 2 --out m"))
}

/// A match against an engine that ignores `quit` and the end of its input, behind a wrapper.
fn start(scratch: &Scratch, traits: &str, keys: &str) -> Child {
    let wrapped = fake(&format!("immortal wrapped pid-file=pids {traits}"), keys);
    start_match(scratch, &wrapped)
}

/// The same behind a shell script, whose last command must keep the shell from replacing itself.
#[cfg(unix)]
fn start_by_script(scratch: &Scratch, script: &str, traits: &str, keys: &str) -> Child {
    let shell = ["sh", "-c", script, "wrapper"].map(str::to_owned);
    let inner = crate::fake::command(&format!("on immortal pid-file=pids {traits}"));
    let wrapped = crate::setup::engine(&[&shell[..], &inner].concat(), keys);
    start_match(scratch, &wrapped)
}

/// Whether each of the processes that the engines have named is still running.
fn running_engines(scratch: &Scratch) -> Vec<bool> {
    let is_running = |id: &str| {
        let status = with_process(id.parse().unwrap(), sysinfo::Process::status);
        status.is_some_and(|status| status != ProcessStatus::Zombie)
    };
    scratch.read("pids").lines().map(is_running).collect()
}

fn assert_all_end(scratch: &Scratch, count: usize) {
    assert_eq!(running_engines(scratch).len(), count);
    // An engine that was left behind ends by itself after two minutes.
    let since = Instant::now();
    wait_until(|| !running_engines(scratch).contains(&true));
    assert!(since.elapsed() < Duration::from_secs(100));
}

#[test]
fn after_a_match_that_ends_well() {
    let scratch = Scratch::new();
    Ran::of(start(&scratch, "", "depth=1")).expect(0);
    assert_all_end(&scratch, 2);
}

#[test]
#[cfg(unix)]
fn after_its_script_has_left_a_job_in_the_background() {
    let scratch = Scratch::new();
    let script = "sleep 120 & echo $! >> pids; \"$@\"; exit";
    Ran::of(start_by_script(&scratch, script, "", "depth=1")).expect(0);
    assert_all_end(&scratch, 2);
}

#[test]
fn after_each_forfeit() {
    let scratch = Scratch::new();
    Ran::of(start(&scratch, "hang", "movetime=10")).expect(0);
    assert_all_end(&scratch, 4);
}

#[test]
fn after_a_kill_from_which_the_match_resumes() {
    let scratch = Scratch::new();
    let play = || start(&scratch, "wait-for=gate log=log", "movetime=100000");
    let mut killed = play();
    wait_until(|| scratch.read("log").contains("go movetime"));
    assert_eq!(running_engines(&scratch), [true; 2]);
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_all_end(&scratch, 2);
    scratch.write("gate", "");
    Ran::of(play()).expect(0).says("2 of 2 games");
    assert!(!scratch.read("m/games.jsonl").contains("forfeit"));
    assert_all_end(&scratch, 4);
}

/// `timeout` moves its command to a process group of its own.
#[test]
#[cfg(target_os = "linux")]
fn after_leaving_the_process_group() {
    let scratch = Scratch::new();
    Ran::of(start_by_script(
        &scratch,
        "timeout 120 \"$@\"; exit",
        "hang",
        "movetime=10",
    ))
    .expect(0);
    assert_all_end(&scratch, 2);
}

#[test]
#[cfg(unix)]
fn after_a_signal_which_costs_nobody_a_game() {
    use sysinfo::Signal;

    for (signal, code) in [
        (Signal::Interrupt, Some(130)),
        (Signal::Term, Some(130)),
        (Signal::Kill, None),
    ] {
        let scratch = Scratch::new();
        let running = start(&scratch, "hang log=log", "movetime=100000");
        wait_until(|| scratch.read("log").contains("go movetime"));
        with_process(running.id(), |found| found.kill_with(signal));
        assert_eq!(Ran::of(running).code, code);
        assert_all_end(&scratch, 2);
        assert_eq!(scratch.read("m/games.jsonl"), "");
    }
}

#[test]
#[cfg(unix)]
fn a_match_under_nohup_outlasts_its_terminal() {
    let scratch = Scratch::new();
    let engines = [fake("wait-for=gate log=log", "name=A"), mylly("")].join(" ");
    let program = shlex::try_quote(crate::common::MYLLY).unwrap();
    let command = format!("{program} match {engines} --games 2 --depth 1 --out m");
    let running = scratch.command("nohup", &command).spawn().unwrap();
    wait_until(|| scratch.read("log").contains("go depth"));
    with_process(running.id(), |found| {
        found.kill_with(sysinfo::Signal::Hangup)
    });
    scratch.write("gate", "");
    Ran::of(running).expect(0).says("2 of 2 games");
}

/// Wine counts the whole of the program's file as its memory.
#[test]
#[cfg(unix)]
fn a_flood_takes_bounded_memory() {
    for kind in ["lines", "one-line", "errors"] {
        let scratch = Scratch::new();
        let traits = format!("flood={kind}");
        let (mut running, mut peak) = (start(&scratch, &traits, "movetime=200"), 0);
        wait_until(|| {
            peak = peak.max(with_process(running.id(), |found| found.memory()).unwrap_or(0));
            running.try_wait().unwrap().is_some()
        });
        Ran::of(running).expect(0);
        assert!((1..64 << 20).contains(&peak), "{kind}: {peak} bytes");
    }
}
