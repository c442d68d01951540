//! `state`, `undo`, `UCI_ShowWDL` and `topn`.

use serde_json::{Value, json};

use crate::common::engine::{Dice, Engine, errors, field, run, starting};

fn state(engine: &mut Engine, lines: &str) -> Value {
    engine
        .ask(&format!("{lines}; state"), "state ")
        .parse()
        .unwrap()
}

fn words(list: &Value, key: &str) -> String {
    let items = list.as_array().unwrap().iter();
    Vec::from_iter(items.map(|it| it[key].as_str().unwrap())).join(" ")
}

#[test]
fn the_state_agrees_with_the_other_commands_and_undo_brings_each_back() {
    let (mut engine, mut dice) = (Engine::start(), Dice(5));
    for rules in mylly::Rules::presets() {
        let mut states = vec![state(
            &mut engine,
            &format!("setoption name Rules value {rules}"),
        )];
        assert_eq!(states[0]["rules"]["preset"], rules);
        loop {
            let now = &states[states.len() - 1];
            assert_eq!(now["position"], engine.ask("fen", "fen"));
            assert_eq!(now["status"], engine.ask("status", "status"));
            assert_eq!(words(&now["moves"], "move"), engine.ask("moves", "moves"));
            let moves = now["moves"].as_array().unwrap();
            if moves.is_empty() || states.len() > 40 {
                break;
            }
            let turn = dice.pick(moves);
            let next = state(
                &mut engine,
                &format!("moves {}", turn["move"].as_str().unwrap()),
            );
            let last = &next["history"][states.len() - 1];
            assert_eq!(
                (&last["move"], &last["side"]),
                (&turn["move"], &now["turn"])
            );
            states.push(next);
        }
        states.pop();
        assert_eq!(Some(state(&mut engine, "undo")), states.pop());
        assert_eq!(
            state(&mut engine, &format!("undo {}", states.len())),
            states[0]
        );
    }
}

#[test]
fn the_state_names_points_mills_and_counts() {
    let mut engine = Engine::start();
    let now = state(
        &mut engine,
        "position fen WWW/W.W/.../....../B.B/B.B/.B. w 0 0 7 20",
    );
    let white = json!({
        "men": ["a7", "d7", "g7", "b6", "f6"], "hand": 0, "phase": "sliding", "mills": [["a7", "d7", "g7"]],
        "double_mills": [{"source": "d7", "target": "d6", "points": ["a7", "d7", "g7", "b6", "d6", "f6"]}],
    });
    assert_eq!(now["white"], white);
    let draws =
        json!({"repetitions": 1, "repetition_limit": 3, "quiet_plies": 7, "quiet_limit": 100});
    assert_eq!(now["draws"], draws);
    let turn = json!({"move": "d7-d6xb2", "source": "d7", "target": "d6", "captures": ["b2"]});
    assert!(now["moves"].as_array().unwrap().contains(&turn));
    assert_eq!(
        now["board"]["points"][0],
        json!({"name": "a7", "x": 0, "y": 6})
    );
    assert_eq!(now["board"]["lines"].as_array().unwrap().len(), 16);

    let setup = "setoption name Dialect value sanmill; setoption name Rules value zhi-qi";
    let now = state(
        &mut engine,
        &format!("{setup}; position startpos moves a7 b6 d7 d6 g7"),
    );
    assert_eq!(now["removals"], json!({"count": 1, "cause": "step"}));
    assert_eq!(now["parts"], json!(["xb6", "xd6"]));
    assert_eq!(now["rules"]["preset"], "zhi-qi");
    assert_eq!(now["board"]["lines"].as_array().unwrap().len(), 20);
    assert_eq!(state(&mut engine, "moves xb6")["marks"], json!(["b6"]));
}

#[test]
fn a_bad_undo_changes_nothing() {
    for bad in [
        "undo 3",
        "undo -1",
        "undo x",
        "undo 1 1",
        "undo 99999999999999999999999",
    ] {
        let lines = run(&format!("position startpos moves d6 f4; fen; {bad}; fen"));
        assert_eq!((errors(&lines).len(), &lines[0]), (1, &lines[2]), "{bad}");
    }
    assert_eq!(
        errors(&run("moves d6; position startpos moves d6 d6; undo")).len(),
        2
    );
}

#[test]
fn only_a_known_value_gets_all_of_the_chances() {
    let chances = |position: &str| {
        let lines = run(&format!(
            "setoption name UCI_ShowWDL value true; position {position}; go depth 4"
        ));
        let line = starting(&lines, "info depth").pop().unwrap().to_owned();
        let shares = line
            .split(' ')
            .skip_while(|&word| word != "wdl")
            .skip(1)
            .take(3);
        Vec::from_iter(shares.map(|it| it.parse::<u32>().unwrap()))
    };
    assert_eq!(chances("startpos"), [0, 1000, 0]);
    assert_eq!(
        chances("fen WW./.../.../.....W/.../.../BBB w 0 0"),
        [1000, 0, 0]
    );
    let behind = chances("fen WWW/W.W/W.W/W....W/B../.B./B.B b 0 0");
    assert!(
        behind[2] > 900 && behind.iter().sum::<u32>() == 1000,
        "{behind:?}"
    );
    assert!(!run("go depth 2").concat().contains("wdl"));
}

#[test]
fn topn_lists_different_moves_from_white_s_side_before_the_best() {
    let position = "position fen BB./W.W/B../W....B/B.W/.B./W.B b 0 0";
    for dialect in ["sanmill", "uci"] {
        let lines = run(&format!(
            "setoption name Dialect value {dialect}; {position}; go depth 2 topn 3; go depth 1"
        ));
        let ranked = starting(&lines, "info topn");
        let mut moves = Vec::from_iter(ranked.iter().map(|line| field(line, "move")));
        assert_eq!(
            Vec::from_iter(ranked.iter().map(|it| field(it, "rank"))),
            ["1", "2", "3"]
        );
        assert_eq!(field(starting(&lines, "bestmove")[0], "bestmove"), moves[0]);
        let score = |line| field(line, "cp").parse::<i32>().unwrap();
        assert_eq!(
            score(ranked[0]),
            -score(starting(&lines, "info depth 2")[0])
        );
        assert!(score(ranked[0]) < -100, "{lines:?}");
        moves.sort_unstable();
        moves.dedup();
        assert_eq!(moves.len(), 3);
        assert!(!lines.concat().contains("multipv 2"));
    }
    // A step that closes a mill begins several turns, and is listed once.
    let lines = run(&format!(
        "setoption name Dialect value sanmill; {position}; go depth 1 topn 99; moves"
    ));
    let mut ranked = Vec::from_iter(
        starting(&lines, "info topn")
            .iter()
            .map(|it| field(it, "move")),
    );
    ranked.sort_unstable();
    assert_eq!(
        lines[lines.len() - 1],
        format!("moves {}", ranked.join(" "))
    );
}
