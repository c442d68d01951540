//! Clients that were written for other engines, or that run on odd machines.

use crate::common::engine::{Engine, errors, field, last_info, run, run_bytes, starting};

const MILL: &str = "position startpos moves a7 b6 d7 d6; go depth 3 searchmoves g7xb6";

#[test]
fn an_option_that_other_engines_have_chooses_no_dialect() {
    for option in [
        "Slow Mover",
        "SlowMover",
        "nodestime",
        "Move Time",
        "SkillLevel",
    ] {
        let output = run(&format!("setoption name {option} value 10; {MILL}"));
        assert!(
            output.last().unwrap().starts_with("bestmove g7xb6"),
            "{option}"
        );
    }
    let output = run(&format!("setoption name MoveTimeMs value 10; {MILL}"));
    assert_eq!(output.last().unwrap(), "bestmove g7");
}

#[test]
fn a_dialect_sets_only_what_the_user_has_not() {
    let late = "position fen WW./.../.../.....W/.../.../BBB w 0 0 10 30; status";
    for switch in [
        "setoption name MoveTimeMs value 50",
        "gbgp",
        "setoption name Dialect value ugi",
    ] {
        let output = run(&format!(
            "setoption name EndgameQuietLimit value 10; {switch}; {late}"
        ));
        assert_eq!(
            output.last().unwrap(),
            "status draw quiet-limit",
            "{switch}"
        );
    }
    let blocked = "position fen WBW/.B./.../B....B/.../.../WBW w 0 0 100 70; status";
    let sanmill = "setoption name MoveTimeMs value 50";
    assert_eq!(
        run(&format!("{sanmill}; {blocked}")),
        ["status draw quiet-limit"]
    );
    let own = "setoption name QuietLimitFirst value false";
    assert_eq!(
        run(&format!("{own}; {sanmill}; {blocked}")),
        ["status black blocked"]
    );
}

#[test]
fn the_limits_that_can_be_read_are_obeyed() {
    for limits in [
        "foo depth 7",
        "depth 7 foo bar",
        "nodes many depth 7",
        "depth 7 searchmoves",
    ] {
        let output = run(&format!("go {limits}"));
        assert_eq!(errors(&output).len(), 1, "{limits}");
        assert_eq!(field(last_info(&output), "depth"), "7", "{limits}");
    }
    for bad in ["zz", "d6"] {
        let output = run(&format!(
            "position startpos moves d6; go searchmoves {bad} a1 depth 2"
        ));
        assert_eq!(errors(&output).len(), 1);
        assert_eq!(field(output.last().unwrap(), "bestmove"), "a1");
    }
    let mut engine = Engine::start();
    assert!(
        engine
            .ask("go infinite foo", "info string error")
            .contains("'foo'")
    );
    engine.assert_still_searching();
    assert_eq!(engine.best_move("stop").len(), 2);
}

#[test]
fn utf16_gets_one_error_that_names_it() {
    for text in [
        "\u{feff}uci\r\ngo depth 3\r\nd\r\n",
        "isready\nposition startpos\n",
    ] {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let output = run_bytes(&Vec::from_iter(text.encode_utf16().flat_map(bytes_of)));
            assert!(
                matches!(&output[..], [error] if error.contains("UTF-16")),
                "{output:?}"
            );
        }
    }
}

#[test]
fn moves_may_be_pairs_of_ring_and_place() {
    let start = "position fen ********/********/******** w p p 0 9 0 9 0 0 0 1";
    for (pairs, names) in [
        ("(2,1) (2,3)", "d6 f4"),
        ("(3,8) (2,8) (3,1) (2,1) (3,2) -(2,8)", "a7 b6 d7 d6 g7xb6"),
    ] {
        let expected = run(&format!("position startpos moves {names}; fen"));
        assert_eq!(run(&format!("{start} moves {pairs}; fen")), expected);
        assert_eq!(run(&format!("moves {pairs}; fen")), expected);
    }
}

#[test]
fn a_list_with_an_illegal_move_plays_none_and_counts_no_repetition() {
    let start = "position fen W.W/.../.../W....W/B.B/.../B.B w 0 0";
    let round = "a7-d7 a1-d1 d7-a7 d1-a1";
    let output = run(&format!(
        "{start}; moves {round} a1; moves {round}; status; moves {round}; status"
    ));
    assert_eq!(output[1..], ["status ongoing", "status draw repetition"]);
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_be_had_do_not_end_the_engine() {
    let input = "setoption name Threads value 256\ngo depth 9\n";
    let ran = crate::common::shell(".".as_ref(), "ulimit -v 150000; mylly", input);
    let lines = ran.expect(0).lines();
    assert_eq!(field(last_info(&lines), "depth"), "9");
    let has_cores = std::thread::available_parallelism().unwrap().get() > 1;
    assert_eq!(
        errors(&lines).iter().any(|it| it.contains("Threads")),
        has_cores
    );
}

#[test]
fn a_short_count_is_waited_for_and_a_long_one_is_not() {
    let output = run("perft 6; isready; perft 5; stop; quit");
    assert_eq!(
        starting(&output, "nodes"),
        ["nodes 99274176", "nodes 5140800"]
    );
    assert_eq!(output[25], "readyok");
    assert_eq!(
        run("perft 12; quit"),
        ["info string error: perft was stopped"]
    );
}

#[cfg(unix)]
#[test]
fn work_ends_when_nobody_listens() {
    use std::io::{Read, Write};

    for (arguments, input) in [(&[][..], "isready\nperft 14\n"), (&["perft", "14"], "")] {
        let mut child = crate::common::mylly(".".as_ref(), arguments)
            .spawn()
            .unwrap();
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        stdin.write_all(input.as_bytes()).unwrap();
        stdout
            .read_exact(&mut vec![0; input.len().min("readyok\n".len())])
            .unwrap();
        drop(stdout);
        assert!(child.wait().unwrap().success());
    }
}
