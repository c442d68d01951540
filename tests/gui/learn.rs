//! Learning from one's own games, and from files of puzzles.

use serde_json::{Value, json};

use crate::common::{fixture, wait_until};
use crate::page::{Page, RACE, new_game, open};

const STORED: &str = "localStorage.getItem('mylly-progress')";

fn cards(page: &mut Page) -> Vec<Value> {
    serde_json::from_value(page.evaluate(&format!("JSON.parse({STORED}).cards"))).unwrap()
}

#[test]
fn mistakes_are_counted_drilled_brought_back_and_exported() {
    let Some((scratch, _served, mut page)) = open("--nodes 200", "#train") else {
        return;
    };
    let stored = std::fs::read_to_string(fixture("board/progress-1.json")).unwrap();
    page.evaluate(&format!(
        "localStorage.setItem('mylly-progress', {})",
        json!(stored)
    ));
    page.click("#train-learn");
    page.says("1 puzzle for today");
    page.see(".findings tr", "Placing9111.1");

    let game =
        format!("[White \"Aino\"]\n[Black \"Eero\"]\n[FEN \"{RACE} 0 30\"]\n30. g4-f4 c3-g1xa7");
    page.drop_files(&[
        ("a.pgn", &game),
        ("copy.pgn", &game),
        ("bad.pgn", "1. d6 d6"),
    ]);
    page.see("#learn-error", "bad.pgn: line 1");
    page.see("#learn-review", "Review 1 game");
    page.click("#learn-review");
    page.says("2 puzzles for today");
    page.see(".findings tr", "Flying11100.0");
    page.see(".findings tr", "g4-f4 c3-g1xa7 (White)111.0");

    page.click("#learn-drill");
    page.says("Find a better move than b4");
    page.play("g1");
    page.accept("Next puzzle");
    page.says("Find a better move than g4-f4");
    page.play("g4 e4");
    page.says("Not g4-e4");
    page.play("g4 g7 a1");
    page.says("comes back tomorrow");
    page.accept("Next puzzle");
    page.says("0 puzzles for today");
    let days = page.with_modules("load('page/progress.js').then(({day}) => [day(7), day(1)])");
    assert_eq!(
        json!(Vec::from_iter(cards(&mut page).iter().map(|it| &it["due"]))),
        days
    );

    page.download_to(&scratch);
    page.click("#learn-export");
    wait_until(|| scratch.read("puzzles.sanmill_puzzles").ends_with("}\n"));
    let before = cards(&mut page);
    page.click("#learn-forget");
    page.click("#learn-forget.danger");
    page.says("Drop your games here");
    let positions = "# critical\nWW./.../.../.....W/..B/.../BB. w 0 0\n";
    page.drop_files(&[
        ("pack", &scratch.read("puzzles.sanmill_puzzles")),
        ("positions.txt", positions),
    ]);
    page.says("3 puzzles for today");
    for (old, new) in before.iter().zip(cards(&mut page)) {
        assert_eq!(
            (&old["position"], &old["lines"]),
            (&new["position"], &new["lines"])
        );
    }
    page.click("#learn-drill");
    for solution in ["g1", "g4 g7 d1", "g4 g7 e3"] {
        page.says("Find the best move");
        page.play(solution);
        page.says("is right");
        page.accept("Next puzzle");
    }

    page.evaluate(r#"localStorage.setItem('mylly-progress', '{"version":2}')"#);
    page.drop_files(&[("positions.txt", positions)]);
    page.see("body", "stored by a newer mylly");
    assert_eq!(page.evaluate(STORED), r#"{"version":2}"#);
}

#[test]
fn games_come_from_the_board_too_and_a_name_in_capitals_is_the_same_player() {
    let Some((_scratch, _served, mut page)) = open("--nodes 200", "#learn") else {
        return;
    };
    page.drop_files(&[
        ("a.pgn", "[White \"Åsa\"]\n[Black \"Jörg\"]\n1. d6 f4"),
        ("Thumbs.db", "\0\0"),
        ("b.pgn", "[White \"JÖRG\"]\n1. d2 b4"),
    ]);
    page.see("#learn-player", "Jörg (2)");
    page.see("#learn-review", "Review 2 games");
    assert_eq!(page.text("#learn-error"), "");

    page.click("#learn-saved");
    page.see("#learn-error", "No game has been finished");
    let mut game = page.ask("begin", new_game(Some(RACE), json!(["person", "person"])));
    for turn in ["g4-f4", "c3-g1xa7"] {
        let action = json!({"version": game["version"], "action": {"move": turn}});
        game = page.ask("act", action);
    }
    page.click("#learn-saved");
    page.see("#learn-player", "Human (1)");
    page.fill("#learn-player", "Human");
    page.click("#learn-review");
    page.says("1 puzzle for today");
}

#[test]
fn a_puzzle_has_no_mistake_that_rests_on_the_past_and_no_easy_way_out_of_a_loss() {
    let Some((scratch, _served, mut page)) = open("--nodes 200", "#learn") else {
        return;
    };
    // Each side dithers, until Black repeats the start for the third time instead of winning.
    let dithering = "g4-f4 c3-c4 f4-g4 c4-c3 ".repeat(2);
    page.drop_files(&[("a.pgn", &format!("[FEN \"{RACE}\"]\n{dithering}"))]);
    page.see("#learn-player", "Black (1)");
    page.fill("#learn-player", "Black");
    page.click("#learn-review");
    page.see(".findings tr", "Flying44100.0");
    let origins = cards(&mut page)
        .into_iter()
        .map(|mut it| it["origin"].take());
    let origins = Vec::from_iter(origins);
    assert_eq!(origins.len(), 2);
    assert!(!json!(origins).to_string().contains("4..."), "{origins:?}");

    // White loses anyway, but at once unless he blocks.
    page.drop_files(&[("lost.txt", ".../B.B/..W/.W..../.../.B./W.. w 0 0")]);
    page.says("3 puzzles for today");
    page.download_to(&scratch);
    page.click("#learn-export");
    wait_until(|| scratch.read("puzzles.sanmill_puzzles").ends_with("}\n"));
    let lines = cards(&mut page)[2]["lines"].take();
    let blocks = |line: &Value| line[0].as_str().unwrap().ends_with("-d6");
    assert!(lines.as_array().unwrap().iter().all(blocks), "{lines}");
}
