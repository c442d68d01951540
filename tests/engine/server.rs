//! The loop round the engine: odd input, long queues, and closed pipes.

use std::io::Write;

use crate::common::engine::{Engine, errors, field, run, run_bytes, starting};
use crate::common::{MYLLY, Ran, command};

#[test]
fn unreadable_lines_are_refused_as_what_they_were_meant_to_be() {
    let overlong = vec![b'x'; 3 << 20];
    for (junk, cause) in [(&overlong[..], "longer than 1 MiB"), (b"\xff\xfe", "UTF-8")] {
        let input = [
            junk,
            b"\ngo depth ",
            junk,
            b"\nposition startpos moves ",
            junk,
            b"\ngo depth 1\n",
        ];
        let output = run_bytes(&input.concat());
        assert_eq!(
            errors(&output)
                .iter()
                .filter(|error| error.contains(cause))
                .count(),
            3
        );
        let answers = starting(&output, "bestmove");
        assert!(matches!(answers[..], [first, "bestmove none"] if first != "bestmove none"));
    }
}

#[test]
fn an_echoed_word_stays_short_and_on_its_line() {
    let output = run(&format!("\u{1b}[2J{}; a\u{0}b", "é".repeat(5000)));
    assert_eq!(errors(&output).len(), 2);
    assert!(
        output
            .iter()
            .all(|line| line.len() < 200 && !line.contains(char::is_control))
    );
}

#[test]
fn refused_options_name_their_cause_and_change_nothing() {
    for (option, cause) in [
        ("name Hash value 0", "'0'"),
        ("name Hash value 1048576", "Hash"),
        ("name Threads value many", "'many'"),
        ("name Rules value chess", "'chess'"),
        ("name Men", "needs a value"),
        ("name Flying value maybe", "'maybe'"),
        ("name Colour value red", "'Colour'"),
        ("name Log File value /", "cannot log"),
        ("Hash 16", "'Hash'"),
    ] {
        let output = run(&format!("moves d6; setoption {option}; fen; go depth 1"));
        assert!(
            matches!(errors(&output)[..], [error] if error.contains(cause)),
            "{output:?}"
        );
        assert!(output[1].ends_with(" b 8 9 0 1") && starting(&output, "bestmove").len() == 1);
    }
}

#[test]
fn stop_ends_queued_searches_and_is_silent_when_idle() {
    let mut engine = Engine::start();
    engine.send(
        "stop; ponderhit; go depth 99; go infinite; go ponder; stop; stop; ponderhit; isready",
    );
    assert_eq!(starting(&engine.until("readyok"), "bestmove").len(), 3);
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut engine = Engine::start();
    engine.send("go ponder wtime 100 btime 100");
    engine.assert_still_searching();
    assert_ne!(engine.best_move("ponderhit"), "none");
    engine.send("go depth 8; go ponder depth 2; ponderhit");
    engine.until("bestmove");
    engine.until("bestmove");
}

#[test]
fn quit_is_heard_during_a_search_and_a_long_count() {
    for (job, last_line) in [
        ("go infinite", "bestmove"),
        ("perft 30", "info string error: perft was stopped"),
    ] {
        let mut engine = Engine::start();
        engine.send(&format!("{job}; isready"));
        engine.until("readyok");
        engine.send("quit");
        engine.until(last_line);
        assert_eq!(engine.finish(), [""; 0]);
    }
}

#[test]
fn questions_are_answered_during_an_endless_search() {
    let mut engine = Engine::start();
    assert_eq!(engine.ask("go infinite; status", "status"), "ongoing");
    engine.assert_still_searching();
}

#[test]
fn a_flood_of_waiting_commands_loses_none() {
    let padded = format!(
        "moves{}d6\nposition startpos\nstatus\n",
        " ".repeat(100_000)
    );
    let output = run_bytes(format!("go infinite\n{}", padded.repeat(100)).as_bytes());
    assert!(matches!(errors(&output)[..], [error] if error.contains("8 MiB")));
    assert_eq!(
        (
            starting(&output, "bestmove").len(),
            starting(&output, "status").len()
        ),
        (1, 100)
    );
}

#[test]
fn closed_output_ends_the_program_quietly() {
    let mut child = command(MYLLY).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    // Another test's child may hold the pipe for a moment, so ask until the engine has gone.
    while input.write_all(b"go infinite\nisready\nstop\n").is_ok() {}
    assert_eq!(Ran::of(child).expect(0).stderr, "");
}

#[test]
fn the_log_file_gets_both_sides_of_the_conversation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a  log.txt");
    let output = run(&format!(
        "setoption name Log File value {}; go depth 1",
        path.display()
    ));
    let log = std::fs::read_to_string(path).unwrap();
    let answer = field(output.last().unwrap(), "bestmove");
    assert!(
        log.contains("< go depth 1") && log.contains(&format!("> bestmove {answer}")),
        "{log}"
    );
}
