//! What `go` promises.

use std::collections::BTreeSet;

use crate::common::engine::{Engine, OPEN, errors, field, last_info, run, starting};

/// The lines without the fields that depend on the machine.
fn untimed(lines: &[String]) -> Vec<String> {
    let strip = |line: &String| match line.starts_with("info depth") {
        true => ["nps", "time"].iter().fold(line.clone(), |kept, name| {
            kept.replace(&format!(" {name} {} ", field(line, name)), " ")
        }),
        false => line.clone(),
    };
    lines.iter().map(strip).collect()
}

#[test]
fn one_thread_repeats_exactly_and_a_new_game_forgets() {
    let searches = format!("go nodes 30000; position startpos moves {OPEN}; go depth 9");
    let once = untimed(&run(&searches));
    let twice = untimed(&run(&format!("{searches}; ucinewgame; {searches}")));
    assert_eq!(twice, [once.clone(), once].concat());
}

#[test]
fn a_node_limit_is_kept() {
    let nodes: u64 = field(last_info(&run("go nodes 5000")), "nodes")
        .parse()
        .unwrap();
    assert!((5000..5050).contains(&nodes), "{nodes}");
}

#[test]
fn several_lines_are_distinct_sorted_and_legal() {
    for threads in [1, 3] {
        let setup =
            format!("setoption name Threads value {threads}; setoption name MultiPV value 4");
        let output = run(&format!("{setup}; moves d6 f4 d2; go depth 8"));
        let lines = starting(&output, "info depth 8 ");
        let ranks: Vec<_> = lines.iter().map(|line| field(line, "multipv")).collect();
        assert_eq!(ranks, ["1", "2", "3", "4"]);
        assert!(lines.is_sorted_by_key(|line| -field(line, "cp").parse::<i32>().unwrap()));
        assert_eq!(
            BTreeSet::from_iter(lines.iter().map(|line| field(line, "pv"))).len(),
            4
        );
        assert_eq!(
            field(output.last().unwrap(), "bestmove"),
            field(lines[0], "pv")
        );
        let replay = |line: &&str| {
            format!(
                "position startpos moves d6 f4 d2 {}",
                line.split_once(" pv ").unwrap().1
            )
        };
        let replays: Vec<_> = starting(&output, "info depth").iter().map(replay).collect();
        assert_eq!(errors(&run(&replays.join("; "))), [""; 0]);
    }
}

#[test]
fn the_quiet_limit_holds_inside_the_tree() {
    // White opens his mill and closes it again, which takes three plies.
    let search =
        |quiet| format!("position fen WWW/.../..W/....../B../.B./..B w 0 0 {quiet} 40; go depth 8");
    let setup = "setoption name Flying value false";
    assert!(last_info(&run(&format!("{setup}; {}", search(97)))).contains("score mate 2 "));
    let output = run(&format!("{setup}; {}; {}", search(0), search(98)));
    assert!(last_info(&output).contains("score cp 0 "), "{output:?}");
}

#[test]
fn mills_are_called_out_before_the_move() {
    for (position, turn, call) in [
        ("startpos moves a7 b6 d7 d6", "g7xb6", "info string mill"),
        (
            "fen WWW/W.W/.../....../B.B/B.B/.B. w 0 0",
            "d7-d6xd1",
            "info string double mill",
        ),
    ] {
        let output = run(&format!(
            "position {position}; go depth 2 searchmoves {turn}"
        ));
        assert_eq!(output[output.len() - 2], call);
    }
    assert_eq!(starting(&run("go depth 2"), "info string"), [""; 0]);
}

#[test]
fn many_threads_stop_and_answer() {
    let mut engine = Engine::start();
    engine.send("setoption name Threads value 16");
    for go in [
        "go infinite; stop",
        "go movetime 20",
        "go nodes 20000",
        "go depth 6",
    ] {
        assert_eq!(engine.best_move(go).len(), 2);
    }
}
