//! `mylly sample`.

use std::collections::HashSet;

use mylly::{Game, Position, Rules};
use serde_json::{Value, json};

use crate::common::{MYLLY, Scratch, assert_has, run};
use crate::labels::{probe, rows};

fn assert_playable_and_unlike(positions: &[&str], rules: Rules) {
    let mut keys = HashSet::new();
    for text in positions {
        let position: Position = text.parse().unwrap();
        let game = Game::from_position(position, rules).unwrap();
        assert_eq!(game.outcome(), None, "{text}");
        assert!(keys.insert(position.canonical()), "{text}");
    }
}

#[test]
fn any_positions_are_unlike_and_from_all_phases() {
    let objects = run(&["sample", "--count", "3000", "--json"], "")
        .expect(0)
        .games();
    let positions = Vec::from_iter(objects.iter().map(|it| it["position"].as_str().unwrap()));
    assert_eq!(positions.len(), 3000);
    assert_playable_and_unlike(&positions, Rules::default());
    for phase in ["placing", "sliding", "flying"] {
        let count = objects.iter().filter(|it| it["phase"] == phase).count();
        assert!(count > 100, "{count} {phase}");
    }
    let sample = |flags: &str| {
        Scratch::new()
            .run(&format!("sample --count 500 {flags}"))
            .lines()
    };
    assert_eq!(sample("--threads 1"), positions[..500]);
    assert_eq!(sample("--threads 3"), positions[..500]);
    assert_ne!(sample("--seed 1")[..9], positions[..9]);
}

#[test]
fn every_preset_has_samples() {
    for name in Rules::presets() {
        let ran = run(
            &["sample", "--count", "50", "--rules", name, "--threads", "1"],
            "",
        )
        .expect(0);
        let positions = Vec::from_iter(ran.stdout.lines().filter(|it| !it.starts_with('#')));
        assert_eq!(positions.len(), 50);
        assert_playable_and_unlike(&positions, Rules::preset(name).unwrap());
    }
}

#[test]
fn critical_positions_list_the_few_sound_moves_for_misplays() {
    let scratch = Scratch::new();
    let ran = scratch.run("sample --count 40 --kind critical").expect(0);
    assert_has(&ran.stderr, "one-sided");
    let rows = rows(&ran);
    let positions = Vec::from_iter(rows.iter().map(|row| row[0]));
    assert_playable_and_unlike(&positions, Rules::default());
    for (row, (value, moves)) in rows.iter().zip(probe("standard", &positions)) {
        assert!(value.starts_with(row[2]));
        let sound = Vec::from_iter(moves.iter().filter(|it| it.1 == row[2]).map(|it| &*it.0));
        assert!(2 * sound.len() < moves.len());
        assert_eq!(sound.join(" "), row[3]);
    }
    scratch.write("suite.tsv", &ran.stdout);
    let counted = scratch.run(&format!(
        "misplays suite.tsv --depth 2 --json --engine 'cmd={MYLLY}'"
    ));
    assert_eq!(
        (&*counted.stderr, &counted.json()["positions"]),
        ("", &40.into())
    );
}

#[test]
fn it_says_when_there_are_no_exact_values() {
    let unsolved = run(&["sample", "--kind", "openings", "--count", "1"], "");
    unsolved.refused(1, "no whole tables for standard");
    for kind in ["critical", "openings"] {
        let flags = "--count 5 --rule Men=4 --rule Diagonals=true --rules one-time-mill";
        let ran = Scratch::new().run(&format!("sample --kind {kind} {flags}"));
        assert_eq!(ran.stdout, "");
        ran.refused(1, "needs exact values, and there are none");
    }
}

#[test]
fn the_sharp_book_never_changes_and_yields_to_a_file_of_its_name() {
    let book = Vec::from_iter(include_str!("../../assets/sharp-openings.txt").lines());
    assert_playable_and_unlike(&book, Rules::default());

    let (scratch, engine) = (Scratch::new(), format!("--engine 'cmd={MYLLY}'"));
    let play = |flags: &str| {
        scratch.run(&format!(
            "match {engine} {engine} --depth 1 --games 1 --openings sharp {flags}"
        ))
    };
    play("--out a").expect(0);
    assert_eq!(scratch.games("a")[0]["opening"], book[0]);
    let settings: Value = scratch.read("a/settings.json").parse().unwrap();
    assert_eq!(
        settings["openings"],
        json!({"from": "file", "count": 1000, "crc32": 959294213_u32})
    );
    play("--out b --rules lasker").refused(1, "are for standard, not lasker");

    scratch.write("sharp", "d6 f4");
    play("--out c").expect(0);
    assert_eq!(scratch.games("c")[0]["opening"], "d6 f4");
}

#[test]
fn level_openings_are_drawn_where_that_is_known_and_need_no_tables() {
    let flags = ["sample", "--kind=level", "--count=12", "--no-tables"];
    let openings = run(&flags, "").expect(0).stdout;
    let labels = run(&["label", "-", "--no-tables", "--nodes=30000"], &openings).expect(0);
    let rows = crate::labels::rows(&labels);
    assert!(
        rows.len() == 12 && rows.iter().all(|row| row[1] == "draw"),
        "{rows:?}"
    );
    assert!(rows.iter().any(|row| row[3] == "exact") && rows.iter().any(|row| row[3] != "exact"));
}
