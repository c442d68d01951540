//! The engine with tables: the sample of three men a side, whole and damaged.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::engine::{Dice, Engine, errors, field, last_info, run, starting};
use crate::common::{Ran, TABLES, copy_of, mylly};

/// White loses in 26 plies.
const LOST: &str = "position fen BWB/.../.../....../W../.../.WB w 0 0";
/// Black wins in 23.
const WON: &str = "position fen .../W.W/.../..B.B./.../B.W/... b 0 0";

fn sample() -> PathBuf {
    TABLES.into()
}

fn using(folder: &Path) -> String {
    format!("setoption name TablePath value {}", folder.display())
}

#[test]
fn probe_lists_every_move_and_then_the_value() {
    let output = run(&format!("{}; {WON}; moves; probe", using(&sample())));
    let listed: Vec<_> = starting(&output, "move ")
        .iter()
        .map(|line| field(line, "move"))
        .collect();
    assert_eq!(format!("moves {}", listed.join(" ")), output[0]);
    assert!(
        output
            .iter()
            .any(|line| line.starts_with("move ") && line.ends_with(" win 23"))
    );
    assert_eq!(output.last().unwrap(), "value win 23");
}

#[test]
fn probe_knows_nothing_without_tables_or_under_other_rules() {
    let tables = using(&sample());
    for setup in [
        "",
        "setoption name TablePath value <empty>",
        "setoption name Rules value noflying",
    ] {
        let setup = if setup.is_empty() {
            String::new()
        } else {
            format!("{tables}; {setup}")
        };
        assert_eq!(
            run(&format!(
                "{setup}; setoption name OwnBook value false; {WON}; probe"
            )),
            ["value unknown"]
        );
    }
    assert_eq!(
        run("position fen WBW/.B./.../B....B/.../.../WBW w 0 0; probe"),
        ["value loss 0"]
    );
}

#[test]
fn a_game_from_the_tables_lasts_exactly_as_long_as_they_say() {
    let mut engine = Engine::start();
    engine.send(&format!("{}; {LOST}", using(&sample())));
    for plies in (1..=26).rev() {
        engine.send("go movetime 60000");
        let output = engine.until("bestmove");
        let moves = if plies % 2 == 0 {
            -plies / 2
        } else {
            (plies + 1) / 2
        };
        assert_eq!(field(last_info(&output), "mate"), moves.to_string());
        engine.send(&format!(
            "moves {}",
            field(output.last().unwrap(), "bestmove")
        ));
    }
    assert_eq!(engine.ask("status", "status"), "black two-men");
}

#[test]
fn several_lines_come_from_the_tables_in_order_and_infinite_still_waits() {
    let mut engine = Engine::start();
    engine.send(&format!(
        "{}; setoption name MultiPV value 500; {WON}; go depth 1",
        using(&sample())
    ));
    let output = engine.until("bestmove");
    let lines = starting(&output, "info depth");
    assert_eq!(
        (
            lines.len(),
            field(lines[0], "mate"),
            field(lines[53], "mate")
        ),
        (54, "12", "-1")
    );
    engine.send("go infinite");
    engine.assert_still_searching();
}

#[test]
fn partial_tables_are_probed_inside_the_search() {
    let four_men = "position fen WW./.../B../.....W/B../..B/.B. w 0 0";
    let output = run(&format!("{}; {four_men}; go depth 6", using(&sample())));
    assert_ne!(field(last_info(&output), "tbhits"), "0");
    assert_eq!(
        field(
            last_info(&run(&format!("{four_men}; go depth 6"))),
            "tbhits"
        ),
        "0"
    );
}

#[test]
fn the_default_folder_is_found_but_not_by_bench() {
    let with = |tables: &str, args: &[&str], input: &str| {
        let mut command = mylly(".".as_ref(), args);
        command.env("MYLLY_TABLES", tables);
        Ran::fed(command, input).expect(0).lines().pop().unwrap()
    };
    assert_eq!(
        with(TABLES, &[], &format!("{LOST}\nprobe\n")),
        "value loss 26"
    );
    let [found, without] = [TABLES, ""].map(|tables| with(tables, &["bench", "--depth", "8"], ""));
    assert_eq!(found.split(' ').next(), without.split(' ').next());
}

#[test]
fn a_file_that_goes_bad_is_named_and_the_engine_plays_on() {
    let damages: [fn(&Path); 3] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::write(path, &fs::read(path).unwrap()[..20]).unwrap(),
        |path| {
            fs::write(
                path,
                Vec::from_iter(fs::read(path).unwrap().iter().skip(1).map(|byte| byte ^ 1)),
            )
            .unwrap()
        },
    ];
    for (damage, name) in damages
        .into_iter()
        .flat_map(|damage| ["index.mtb", "wins-00-3.mtb"].map(|name| (damage, name)))
    {
        let (folder, mut engine) = (copy_of(TABLES), Engine::start());
        // Windows does not let a mapped file be changed, so there it is damaged before its first use.
        let first_use = if cfg!(windows) {
            "isready"
        } else {
            "probe; isready"
        };
        engine.ask(
            &format!("{}; {WON}; {first_use}", using(folder.path())),
            "readyok",
        );
        damage(&folder.path().join(name));
        engine.send("probe; go depth 3");
        let output = engine.finish();
        assert!(
            matches!(errors(&output)[..], [first, second] if first.contains(name) && second.contains(name)),
            "{output:?}"
        );
        assert_eq!(starting(&output, "value"), ["value unknown"]);
        assert!(field(output.last().unwrap(), "bestmove").contains('-'));
    }
}

#[test]
fn a_folder_that_is_not_there_is_refused() {
    let output = run(&format!("{}; go depth 1", using(&sample().join("nowhere"))));
    assert!(
        matches!(errors(&output)[..], [error] if error.contains("nowhere")),
        "{output:?}"
    );
}

#[test]
fn every_move_of_a_line_from_the_tables_is_a_best_one() {
    let mut engine = Engine::start();
    engine.send(&using(&sample()));
    let (mut dice, mut compared) = (Dice(1), 0);
    while compared < 100 {
        let mut board = *b"WWWBBB..................";
        (0..24).for_each(|point| board.swap(point, dice.below(24)));
        let ranks = [0..3, 3..6, 6..9, 9..15, 15..18, 18..21, 21..24];
        let ranks = ranks.map(|rank| str::from_utf8(&board[rank]).unwrap());
        engine.send(&format!(
            "position fen {} w 0 0; go depth 1",
            ranks.join("/")
        ));
        let output = engine.until("bestmove");
        for turn in last_info(&output).split(" pv ").nth(1).unwrap().split(' ') {
            engine.send("probe");
            let values = engine.until("value");
            let value = &values.last().unwrap()["value ".len()..];
            assert!(
                values.contains(&format!("move {turn} {value}")),
                "{output:?}"
            );
            engine.send(&format!("moves {turn}"));
            compared += 1;
        }
    }
}
