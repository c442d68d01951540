//! Inputs that have broken other engines.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::common::engine::{
    Engine, OPEN, PRESETS, errors, field, last_info, run, run_bytes, starting,
};

#[test]
fn capture_when_all_stand_in_mills() {
    let script = "position startpos moves a7 b6 d7 d6 a1 f6xa1; moves";
    let on_g7 = |output: Vec<String>| {
        let moves = output[0].split(' ').filter(|turn| turn.starts_with("g7"));
        moves.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(on_g7(run(script)), "g7xb6 g7xd6 g7xf6");
    assert_eq!(
        on_g7(run(&format!("setoption name Rules value mylly; {script}"))),
        "g7"
    );
}

#[test]
fn blocked_side() {
    let output =
        run("position fen WBW/.B./.../B....B/.../.../WBW w 0 0; status; moves; go depth 3");
    assert_eq!(output, ["status black blocked", "moves", "bestmove none"]);
}

#[test]
fn full_board() {
    for (rules, status) in [
        ("morabaraba", "status draw full-board"),
        ("twelve", "status black blocked"),
    ] {
        let position = "position fen WBW/BWB/WBW/BWBWBW/BWB/WBW/BWB w 0 0";
        assert_eq!(
            run(&format!(
                "setoption name Rules value {rules}; {position}; status"
            )),
            [status]
        );
    }
}

#[test]
fn impossible_states_are_refused_with_their_cause() {
    let empty = "fen .../.../.../....../.../.../...";
    for (position, cause) in [
        (
            format!("startpos moves {OPEN} e4"),
            "e4: White has no men in hand",
        ),
        (
            format!("startpos moves {OPEN} c3-e5"),
            "c3 is not next to e5",
        ),
        (
            format!("startpos moves {OPEN} f4-g4"),
            "White has no man on f4",
        ),
        (
            format!("startpos moves {OPEN} c3-c4xf4"),
            "no mill is closed",
        ),
        (
            format!("{empty} w -6 9"),
            "White's hand must be from 0 to 12, not '-6'",
        ),
        (format!("{empty} w 9 10"), "Black has 10"),
        (format!("{empty} w 2 2"), "both sides have fewer than three"),
        (format!("{empty} x 9 9"), "'x'"),
        (format!("{empty} w 9"), "Black's hand is missing"),
        (format!("{empty} w 9 9 0 1 more"), "'more'"),
        ("fen .../... w 9 9".into(), "seven ranks"),
        ("startpos d6".into(), "'d6'"),
        ("startpos moves d4".into(), "d4 is not a point"),
        ("startpos moves d6 f4 d6-d5".into(), "must place"),
        (
            "startpos moves a7 b6 d7 d6 g7".into(),
            "must take a man, as in g7xb6",
        ),
        (
            "startpos moves a7 b6 d7 d6 g7xb6xd6".into(),
            "before it takes d6",
        ),
        (
            "startpos moves a7 b6 d7 d6 a1 f6xa1 g1 c3 g7xb6".into(),
            "b6 stands in a mill",
        ),
        (String::new(), "startpos or fen"),
    ] {
        let output = run(&format!("moves d6; position {position}; fen"));
        assert!(errors(&output)[0].contains(cause), "{output:?}");
        assert_eq!(
            output[1..],
            ["fen .../.W./.../....../.../.../... b 8 9 0 1"]
        );
    }
}

#[test]
fn history_in_the_search() {
    let history = "c3-c4 f4-g4 c4-c3 g4-f4 c3-c4 f4-g4 c4-c3";
    let output = run(&format!(
        "position startpos moves {OPEN} {history}; go depth 8 searchmoves g4-f4"
    ));
    assert!(last_info(&output).contains("score cp 0 ") && last_info(&output).ends_with("pv g4-f4"));
}

#[test]
fn a_live_game_always_gets_a_legal_move() {
    for rules in PRESETS {
        let mut engine = Engine::start();
        engine.send(&format!("setoption name Rules value {rules}"));
        while engine.ask("status", "status") == "ongoing" {
            let (legal, turn) = (engine.ask("moves", "moves"), engine.best_move("go nodes 1"));
            assert!(
                legal.split(' ').any(|listed| listed == turn),
                "{rules}: {turn}"
            );
            engine.send(&format!("moves {turn}"));
        }
        assert_eq!(engine.best_move("go nodes 1"), "none");
    }
}

#[test]
fn a_search_among_flying_men_returns() {
    let position = "position fen W../.W./..W/....../B../.B./..B w 0 0";
    assert!(
        Engine::start()
            .best_move(&format!("{position}; go movetime 100"))
            .contains('-')
    );
}

#[test]
fn an_endless_search_is_ready_and_waits_for_stop() {
    let certain_win = "position fen WW./.../.../.....W/.../.../BBB w 0 0";
    for script in [
        "go infinite",
        "go",
        "go infinite depth 2",
        "go ponder movetime 1",
    ] {
        for position in ["position startpos", certain_win] {
            let mut engine = Engine::start();
            engine.send(&format!("{position}; {script}"));
            engine.assert_still_searching();
            let turn = engine.best_move("stop");
            assert_eq!(turn.starts_with("g4-g7x"), position == certain_win);
            assert_eq!(engine.finish(), [""; 0]);
        }
    }
}

#[test]
fn racing_commands_keep_their_order() {
    let race =
        format!("position startpos; go infinite; stop; position startpos moves {OPEN}; go depth 2");
    let mut engine = Engine::start();
    for _ in 0..200 {
        assert!(!engine.best_move(&race).contains('-'));
        assert!(field(engine.until("bestmove").last().unwrap(), "bestmove").contains('-'));
    }
}

#[test]
fn the_end_of_input_lets_a_bounded_search_finish_and_stops_an_endless_one() {
    let started = Instant::now();
    let output = run("position startpos; go movetime 500");
    assert!(started.elapsed() >= Duration::from_millis(500));
    assert_eq!(starting(&output, "bestmove").len(), 1);
    let output = run("go infinite; go ponder wtime 5 btime 5; go; go depth 7");
    assert_eq!(starting(&output, "bestmove").len(), 4);
    assert_eq!(field(last_info(&output), "depth"), "7");
}

#[test]
fn odd_clocks_get_a_move_after_one_iteration() {
    for limits in [
        "wtime -50 btime 1000",
        "wtime 0 btime 0 winc 9000",
        "btime 0",
        "movetime 0",
        "depth 0",
        "nodes 0",
    ] {
        let output = run(&format!("go {limits}"));
        assert_eq!(field(last_info(&output), "depth"), "1", "{limits}");
        assert_eq!(field(output.last().unwrap(), "bestmove").len(), 2);
    }
    let huge = "9".repeat(30);
    let output = run(&format!(
        "go wtime {huge} winc {huge} movetime {huge} movestogo {huge} mate {huge} depth 3"
    ));
    assert_eq!(field(last_info(&output), "depth"), "3");
}

/// How much of a clock a move may take is checked without a real one, in `src/search/clock.rs`.
#[test]
fn the_clock_of_the_side_to_move_ends_the_search() {
    let years = 1_u64 << 40;
    for (position, white, black) in [("startpos", 0, years), ("startpos moves d6", years, 0)] {
        let search = |white, black| {
            let go = format!("go wtime {white} btime {black} depth 6");
            let output = run(&format!("position {position}; {go}"));
            field(last_info(&output), "depth").to_owned()
        };
        assert_eq!([search(white, black), search(black, white)], ["1", "6"]);
    }
    // Nothing but the clock can end this one.
    assert_eq!(
        Engine::start()
            .best_move("go wtime 1000 btime 1000 winc 10 binc 10")
            .len(),
        2
    );
}

#[test]
fn a_bad_limit_gets_an_error_and_one_legal_move() {
    for (limits, cause) in [
        ("depth 3 searchmoves d6", "d6 is occupied"),
        ("searchmoves", "needs a move"),
        ("searchmoves zz", "'zz'"),
        ("depth", "depth needs a whole number"),
        ("depth -1", "'-1'"),
        ("movetime soon", "'soon'"),
        ("fast", "'fast'"),
    ] {
        let mut engine = Engine::start();
        engine.send(&format!("position startpos moves d6; go {limits}"));
        let output = engine.until("bestmove");
        assert!(
            matches!(errors(&output)[..], [error] if error.contains(cause)),
            "{output:?}"
        );
        assert!(!["none", "d6"].contains(&field(output.last().unwrap(), "bestmove")));
        assert_eq!(engine.finish(), [""; 0]);
    }
}

#[test]
fn options_during_a_search_wait_for_it() {
    let mut engine = Engine::start();
    engine.send(
        "go infinite; setoption name Hash value 64; setoption name Men value 5; isready; stop; fen",
    );
    let mut output = engine.until("fen");
    output.retain(|line| !line.starts_with("info depth"));
    assert_eq!(output[0], "readyok");
    assert!(
        output[1].starts_with("bestmove") && output[2].ends_with(" w 5 5 0 1"),
        "{output:?}"
    );
}

#[test]
fn an_illegal_history_gets_no_move_until_a_valid_position() {
    for remedy in ["position startpos", "ucinewgame"] {
        let output = run(&format!(
            "position startpos moves d6 d6; go depth 3; go; {remedy}; go depth 1"
        ));
        assert!(output[0].contains("d6 is occupied"));
        assert_eq!(errors(&output).len(), 3);
        assert_eq!([&output[2], &output[4]], ["bestmove none"; 2]);
        assert_ne!(output.last().unwrap(), "bestmove none");
    }
}

#[test]
fn encodings_read_like_clean_input() {
    let clean = run("position startpos moves a7 b6 d7 d6 g7xb6; fen; status");
    assert_eq!(clean.len(), 2);
    for input in [
        "\u{feff}position startpos moves a7 b6 d7 d6 g7xb6\r\nfen\r\nstatus\r\n",
        "\n \t\n\tposition   startpos\tmoves a7 b6 d7 d6 g7 xb6 \n\n\u{feff}fen\nstatus",
        "POSITION STARTPOS MOVES A7 B6 D7 D6 G7XB6\nFEN\nStatus\n",
    ] {
        assert_eq!(run_bytes(input.as_bytes()), clean);
    }
}

#[test]
fn seeds_vary_the_opening_and_repeat() {
    for rules in PRESETS {
        let openings = || {
            let mut engine = Engine::start();
            engine.send(&format!("setoption name Rules value {rules}"));
            let opening = |seed| {
                engine.best_move(&format!(
                    "setoption name Seed value {seed}; ucinewgame; go depth 6"
                ))
            };
            (0..20).map(opening).collect::<Vec<_>>()
        };
        let first = openings();
        assert!(BTreeSet::from_iter(&first).len() >= 4, "{rules}: {first:?}");
        assert_eq!(openings(), first);
    }
}

#[test]
fn contempt_leaves_a_position_that_has_stood_before() {
    let position = "position fen .BW/B.W/.WB/BWBW.B/WWB/.B./WBW w 0 0";
    let repeats = |contempt, moves| {
        let script = format!("setoption name Contempt value {contempt}; {position} {moves}");
        Engine::start().best_move(&format!("{script}; go depth 6")) == "f6-f4"
    };
    let there_and_back = "moves f6-f4 b6-d6 f4-f6 d6-b6";
    assert!(repeats(100, "") && repeats(0, there_and_back));
    assert!(!repeats(100, there_and_back));
}

#[test]
fn the_lowest_level_loses_some_games_to_depth_one() {
    let mut losses = 0;
    for seed in 0..6 {
        let mut players = [Engine::start(), Engine::start()];
        players[0].send(&format!(
            "setoption name Skill Level value 0; setoption name Seed value {seed}"
        ));
        for (side, go) in [(0, "go movetime 600000"), (1, "go depth 1")]
            .into_iter()
            .cycle()
        {
            let turn = players[side].best_move(go);
            if turn == "none" {
                break;
            }
            players
                .iter_mut()
                .for_each(|player| player.send(&format!("moves {turn}")));
        }
        losses += u32::from(players[0].ask("status", "status").starts_with("black"));
    }
    assert!(losses >= 3, "{losses}");
}
