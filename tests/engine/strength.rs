//! What makes the engine strong, and the command that counts mistakes.

use std::fs;

use crate::common::engine::PRESETS;
use crate::common::{MYLLY, Ran, Scratch, TABLES, mylly};

fn misplays(positions: &[u8], options: &[&str], flags: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("positions"), positions).unwrap();
    let mut command = mylly(folder.path(), &["misplays", "positions", "--json"]);
    command.args(flags);
    command.args(["--engine", &format!("cmd={MYLLY}"), "option.Hash=1"]);
    command.args(options.iter().map(|option| format!("option.{option}")));
    Ran::fed(command, "")
}

fn count(ran: &Ran, name: &str) -> u64 {
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.json()[name].as_u64().unwrap()
}

#[test]
fn each_source_of_strength_cuts_the_misplays() {
    let rows: Vec<_> = include_str!("../../assets/suites/standard.tsv")
        .lines()
        .take(201)
        .collect();
    let players: [&[&str]; 4] = [
        &["Skill Level=0"],
        &["EvalFile=<empty>", "OwnBook=false"],
        &["OwnBook=false"],
        &[],
    ];
    let counts = players.map(|options| {
        count(
            &misplays(rows.join("\n").as_bytes(), options, &["--nodes", "2000"]),
            "misplayed",
        )
    });
    assert!(
        counts.is_sorted_by(|worse, better| worse > better) && counts[3] <= 20,
        "{counts:?}"
    );
}

#[test]
fn each_other_network_halves_the_misplays_under_its_rules() {
    for rules in PRESETS.into_iter().filter(|&rules| rules != "standard") {
        let suite = fs::read_to_string(format!("assets/suites/{rules}.tsv")).unwrap();
        let rows = Vec::from_iter(suite.lines().step_by(8)).join("\n");
        let [classical, network] = ["EvalFile=<empty>", "EvalFile=<built-in>"].map(|evaluation| {
            let flags = ["--rules", rules, "--nodes", "2000"];
            count(
                &misplays(rows.as_bytes(), &[evaluation, "OwnBook=false"], &flags),
                "misplayed",
            )
        });
        assert!(2 * network < classical, "{rules}: {network}, {classical}");
    }
}

#[test]
fn positions_are_judged_by_their_column_or_by_the_tables() {
    let mate = "WW./.../.../.....W/.../.../BBB w 0 0";
    let text = format!(
        "My positions\r\n\r\n{mate}\r\nG4-F4;win;\"{mate}\"\r\n{mate}\tg4-g7xa1 g4-g7xd1 g4-g7xg1 # any\r\n"
    );
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.as_bytes(), &utf16] {
        let output = misplays(bytes, &[], &["--depth", "2", "--tables", TABLES]);
        assert_eq!(
            [count(&output, "positions"), count(&output, "misplayed")],
            [3, 1]
        );
    }
    for (text, cause) in [
        (mate.to_owned(), "line 1 lists no moves"),
        (format!("{mate}\ta7-a1"), "line 1: illegal move a7-a1"),
        (format!("{mate}\tg4-f4\nthe end"), "line 2: bad position"),
        ("# nothing".to_owned(), "holds no position"),
    ] {
        misplays(text.as_bytes(), &[], &["--depth", "2"]).refused(1, cause);
    }
}

#[test]
fn each_classic_set_has_a_suite_built_in_and_other_rules_are_refused() {
    let run = |rules: &str| {
        let flags = format!("--suite --rules {rules} --depth 1 --json");
        Scratch::new().run(&format!(
            "misplays {flags} --engine 'cmd={MYLLY}' option.Hash=1"
        ))
    };
    for rules in PRESETS {
        let ran = run(rules);
        assert_eq!((count(&ran, "positions"), &*ran.stderr), (1000, ""));
        assert!((1..400).contains(&count(&ran, "misplayed")), "{rules}");
    }
    run("dooz").refused(1, "no built-in suite for dooz, only for standard, mylly");
    run("noflying --rule QuietLimit=0").refused(1, "default rules for draws");
}
