//! What is built in shows wherever values do, and no `mate` is claimed that the rules take away.

use crate::common::engine::{Engine, errors, field, last_info, run, starting};

/// Black wins in 23 plies.
const WON: &str = "position fen .../W.W/.../..B.B./.../B.W/... b 0 0";
/// Black's six men beat four in 35 plies.
const BLOCKADE: &str = "position fen WW./.B./..B/BB..../.W./B.W/..B b 0 0";
const OPENING: &str = "position startpos moves a7 g1 d7 g4";

fn score(info: &str) -> &str {
    let rest = info.split(" score ").nth(1).unwrap();
    rest.split(" nodes ").next().unwrap()
}

#[test]
fn built_in_values_are_shown_unless_the_book_is_off() {
    for (position, limit, expected, value) in [
        (WON, "movetime 200", "mate 12", "win 23"),
        (WON, "depth 3", "mate 12", "win 23"),
        (WON, "mate 12", "mate 12", "win 23"),
        (BLOCKADE, "nodes 500", "mate 18", "win"),
        ("position startpos moves d6 f4", "depth 5", "cp 0", "draw"),
        (OPENING, "depth 2", "", ""),
    ] {
        let mut engine = Engine::start();
        engine.send(&format!("{position}; go {limit}"));
        let output = engine.until("bestmove");
        let shown = engine.ask("probe", "value");
        assert_eq!(field(last_info(&output), "tbhits"), "0");
        if expected.is_empty() {
            let by_value = [("win", "cp 20000"), ("draw", "cp 0"), ("loss", "cp -20000")];
            assert!(
                by_value.contains(&(&shown, score(last_info(&output)))),
                "{output:?}"
            );
        } else {
            assert_eq!(score(last_info(&output)), expected, "{position}");
            assert!(shown.starts_with(value), "{position}: {shown}");
        }
    }
    let output = run(&format!(
        "setoption name OwnBook value false; {WON}; go depth 3; probe"
    ));
    assert!(score(last_info(&output)).starts_with("cp"));
    assert_eq!(output.last().unwrap(), "value unknown");
}

#[test]
fn several_lines_stand_in_the_order_of_their_known_values() {
    let output = run(&format!(
        "setoption name MultiPV value 500; {WON}; probe; go depth 1"
    ));
    let lines = starting(&output, "info depth");
    assert_eq!((score(lines[0]), score(lines[53])), ("mate 12", "mate -1"));
    for line in lines {
        let value = starting(&output, &format!("move {} ", field(line, "pv")))[0];
        let expected = match value.split(' ').skip(2).collect::<Vec<_>>()[..] {
            ["win", plies] => format!("mate {}", plies.parse::<u32>().unwrap().div_ceil(2)),
            ["loss", plies] => format!("mate -{}", plies.parse::<u32>().unwrap() / 2),
            _ => "cp 0".to_owned(),
        };
        assert_eq!(score(line), expected);
    }
}

#[test]
fn no_move_of_an_opening_line_is_known_to_lose() {
    let mut engine = Engine::start();
    engine.send("setoption name QuietLimit value 0");
    for opening in ["", "d6 e4", "d6 e4 d2 b2 f4", "a1 d2 g7 b4"] {
        for depth in [3, 6, 9] {
            engine.send(&format!(
                "position startpos moves {opening}; go depth {depth}"
            ));
            let output = engine.until("bestmove");
            for turn in last_info(&output).split(" pv ").nth(1).unwrap().split(' ') {
                engine.send(&format!("probe; moves {turn}"));
                let values = engine.until("value");
                let loses = values.contains(&format!("move {turn} loss"));
                assert!(
                    !loses || values.last().unwrap() == "value loss",
                    "{output:?}"
                );
            }
        }
    }
}

#[test]
fn no_mate_is_claimed_that_the_quiet_limit_takes_away() {
    let rows = include_str!("../../fixtures/quiet-limit.tsv").lines();
    let mut engine = Engine::start();
    let endings = tempfile::tempdir().unwrap();
    for (stored, _) in mylly_data_books::FILES {
        let name = stored.trim_end_matches(".gz");
        if let Some(file) = name.strip_prefix("endings/") {
            let bytes = mylly_host::assets::read(name).unwrap();
            std::fs::write(endings.path().join(file), bytes).unwrap();
        }
    }
    for tables in ["<empty>", endings.path().to_str().unwrap()] {
        engine.send(&format!("setoption name TablePath value {tables}"));
        for row in rows.clone().filter(|row| !row.starts_with('#')) {
            let [position, value, winning] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("bad row {row}");
            };
            engine.send(&format!("position fen {position}; go depth 8"));
            let output = engine.until("bestmove");
            assert_eq!(errors(&output), [""; 0]);
            if value == "draw" {
                let claims = starting(&output, "info depth").into_iter().map(score);
                assert_eq!(
                    claims.filter(|it| it.starts_with("mate")).count(),
                    0,
                    "{row}"
                );
            } else {
                let best = field(output.last().unwrap(), "bestmove");
                assert!(winning.split([' ', ',']).any(|turn| turn == best), "{row}");
            }
        }
    }
}

#[test]
fn a_lower_limit_takes_a_mate_away_and_the_probed_value_too() {
    for limit in ["QuietLimit", "EndgameQuietLimit"] {
        for (plies, is_mate) in [(10, false), (22, false), (23, true)] {
            let output = run(&format!(
                "setoption name {limit} value {plies}; {WON}; go depth 2; probe"
            ));
            assert_eq!(
                score(last_info(&output)) == "mate 12",
                is_mate,
                "{limit} {plies}"
            );
            let value = output.last().unwrap().as_str();
            let expected: &[_] = match (is_mate, limit) {
                (true, _) => &["value win 23"],
                (false, "QuietLimit") => &["value draw"],
                // The distances know only one limit.
                _ => &["value draw", "value unknown"],
            };
            assert!(expected.contains(&value), "{limit} {plies}: {value}");
        }
    }
}

#[test]
fn a_loss_in_the_opening_is_avoided_but_not_called_exact_under_a_lower_quiet_limit() {
    let start = "position startpos moves d6 e4 d2 b2 f4; probe";
    let stored = run(&format!("setoption name QuietLimit value 0; {start}"));
    let draws = Vec::from_iter(stored.iter().filter(|it| it.ends_with(" draw")).cloned());
    assert!(draws.len() > 1 && draws.len() < stored.len(), "{stored:?}");
    assert_eq!(run(start), stored);
    let lower = format!("setoption name QuietLimit value 60; {start}");
    assert_eq!(run(&lower), draws);
    let best = Engine::start().best_move(&lower.replace("probe", "go depth 1"));
    assert!(draws.contains(&format!("move {best} draw")));
}

#[test]
fn from_level_five_a_win_in_one_is_always_taken() {
    let mut engine = Engine::start();
    for level in 5..20 {
        engine.send(&format!("setoption name Skill Level value {level}"));
        for seed in 0..12 {
            engine.send(&format!("setoption name Seed value {seed}"));
            let go = "position fen WW./W../.W./W....W/B../B.B/W.. w 0 0; go depth 4";
            assert!(
                engine.best_move(go).contains('x'),
                "level {level}, seed {seed}"
            );
        }
    }
}

#[test]
fn a_refused_position_has_no_value() {
    for refused in [
        "position startpos moves d6 d6",
        "position fen nonsense",
        "position",
    ] {
        let output = run(&format!("{WON}; {refused}; probe; eval; {WON}; probe"));
        assert_eq!(errors(&output).len(), 3);
        assert_eq!([&output[2], &output[4]], ["value unknown", "eval unknown"]);
        assert_eq!(output.last().unwrap(), "value win 23");
    }
}

#[test]
fn a_search_for_a_mate_that_finds_none_keeps_the_known_value() {
    let mut engine = Engine::start();
    let held = "position fen .B./WBW/.B./....../.../.../W.. w 0 0";
    assert_eq!(engine.best_move(&format!("{held}; go mate 2")), "f6-a7");
    for position in [held, WON, BLOCKADE, OPENING] {
        engine.send(&format!("{position}; probe"));
        let values = engine.until("value");
        let value = field(values.last().unwrap(), "value");
        for limits in ["mate 1", "mate 2", "mate 3 nodes 50", "mate 3 movetime 0"] {
            engine.send(&format!("go {limits}"));
            let output = engine.until("bestmove");
            let best = field(output.last().unwrap(), "bestmove");
            assert_eq!(field(last_info(&output), "pv"), best);
            let kept = starting(&values, &format!("move {best} {value}"));
            assert_eq!(kept.len(), 1, "{position}; go {limits}: {best}");
        }
    }
}

#[test]
fn a_weak_level_ranks_its_moves_by_the_scores_that_it_prints() {
    for level in [0, 3, 14] {
        let output = run(&format!(
            "setoption name Skill Level value {level}; setoption name MultiPV value 8; \
             position startpos moves d6 f4 d2 b4; go depth 1 topn 8"
        ));
        for start in ["info topn", "info depth"] {
            let lines = starting(&output, start);
            let scores = lines.iter().map(|it| field(it, "cp").parse().unwrap());
            let scores: Vec<i32> = scores.collect();
            assert!(scores.len() == 8 && scores[0] > scores[7], "{output:?}");
            assert!(scores.is_sorted_by(|a, b| a >= b), "{output:?}");
        }
    }
}
