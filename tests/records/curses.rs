//! Wins that the quiet limit turns into draws, as `label`, `analyse` and the library name them.

use mylly::{Analyst, Assessment, Curse, Engine, Game, Limits, Rules, Value};
use serde_json::json;

use crate::common::{TABLES, assert_has, run};
use crate::labels::rows;

/// White loses in 26 plies, so he is saved by 75 quiet ones, if he plays c3-g4.
const BLESSED: &str = "BWB/.../.../....../W../.../.WB w 0 0 75 60";
const LOST: &str = "BWB/.../.../....../W../.../.WB w 0 0 74 60";
const CURSED: &str = "BWB/.../.../.....W/.../.../.WB b 0 0 76 60";
const DRAWN: &str = "W.W/B.B/.../W...B./.../.B./W.. w 0 0 75 60";

#[test]
fn label_names_them_and_keeps_its_columns() {
    let text = [LOST, BLESSED, CURSED, DRAWN].join("\n");
    for tables in [&["--no-tables"][..], &["--tables", TABLES]] {
        let label = |more: &[&str]| run(&[&["label", "-"], tables, more].concat(), &text).expect(0);
        let plain = label(&[]);
        assert_eq!(rows(&plain)[1], [BLESSED, "draw", "-", "exact"]);
        assert_has(&plain.stderr, "line 2: this draw is a blessed loss");
        assert_eq!(plain.stderr.lines().count(), 1);

        let named = label(&["--curse", "--moves"]);
        let words = Vec::from_iter(rows(&named).iter().map(|it| [it[1], it[5]].join(" ")));
        assert_eq!(
            words,
            ["loss -", "draw blessed-loss", "draw cursed-win", "draw -"]
        );
        let objects = label(&["--json", "--no-plies"]).games();
        let curses = Vec::from_iter(objects.iter().map(|it| it["curse"].as_str()));
        assert_eq!(
            curses,
            [None, Some("blessed-loss"), Some("cursed-win"), None]
        );
    }
}

#[test]
fn a_cursed_win_at_the_edge_of_a_book_is_named() {
    let opening = ".../BWB/.../B...../.../W../W.. w 6 6 0 4";
    let label = run(
        &["label", "-", "--rules=noflying", "--curse", "--no-tables"],
        opening,
    );
    assert_eq!(
        rows(&label.expect(0))[0],
        [opening, "draw", "-", "exact", "cursed-win"]
    );
}

#[test]
fn analyse_names_them_and_keeps_its_values() {
    let text = format!("{BLESSED}\n60. c3-g4");
    let game = &run(&["analyse", "-", "--json", "--nodes=500"], &text).games()[0];
    let draw = |curse| json!({"value": "draw", "exact": true, "curse": curse});
    let (turn, blessed) = (&game["moves"][0], draw("blessed-loss"));
    assert_eq!([&turn["before"], &turn["after"]], [&blessed; 2]);
    assert_eq!(game["next"]["before"], draw("cursed-win"));
    run(&["analyse", "-", "--nodes=500"], &text)
        .says("blessed loss blessed loss")
        .says("(cursed win).");
}

#[test]
fn the_library_names_them_and_puts_a_cursed_win_before_a_plain_draw() {
    let mut analyst = Analyst::new(Engine::new());
    let mut analyse = |position: &str| {
        let game = Game::from_position(position.parse().unwrap(), Rules::default()).unwrap();
        analyst.analyse(&game, &Limits::default().depth(2))
    };
    let curses = [LOST, BLESSED, CURSED, DRAWN].map(|it| analyse(it).curse());
    assert_eq!(
        curses,
        [None, Some(Curse::BlessedLoss), Some(Curse::CursedWin), None]
    );
    let analysis = analyse("..B/.../B../WB..B./.W./.W./... w 0 0 97 60");
    assert_eq!(analysis.assessment(), Assessment::Exact(Value::Draw));
    assert_eq!(
        analysis.curse_of(analysis.line()[0]),
        Some(Curse::CursedWin)
    );
    let is_plain_draw = |&(turn, it): &(_, Assessment)| {
        it.value() == Some(Value::Draw) && analysis.curse_of(turn).is_none()
    };
    assert!(analysis.moves().iter().any(is_plain_draw));
}
