//! The analysis board.

use serde_json::json;

use crate::common::{DESKTOP, Scratch, TABLES, wait_until};
use crate::page::{PERSON, RACE, only_file, open, serve};

#[test]
fn a_tree_is_grown_valued_edited_and_kept() {
    let Some((scratch, served, mut page)) = open("", "#analyse") else {
        return;
    };
    page.says("A draw with best play");
    page.play("f4");
    // After f4 and d6, two of White's 22 moves lose.
    page.see(".candidate[data-move=d6]", "2 of 22 replies lose");
    page.see(".badge[data-for=d6] .exact.draw", "2/22");
    // The search's lines come later, and leave equal draws in the order of their names.
    page.see("#advice-lines .line:nth-child(3)", "");
    let harmless = "[...document.querySelectorAll('.candidate')]
        .filter((it) => it.textContent.includes('no reply loses')).map((it) => it.dataset.move)";
    page.wait_until(harmless, |moves| {
        let moves = moves.as_array().unwrap();
        moves.len() > 5 && moves.is_sorted_by_key(|it| it.as_str())
    });
    page.click(".candidate[data-move=d6]");
    page.has_men("black", "d6");
    page.wait_until(
        "document.querySelectorAll('.badge .exact.loss').length",
        |it| it == 2,
    );
    page.press("ArrowLeft");
    page.has_men("black", "");
    page.play("a1 b4");
    page.see(".variation", "1... a12. b4");
    page.fill("#analyse-comment", "worth a look");
    let is_kept = |text| wait_until(|| only_file(&scratch, "games/analyses").contains(text));
    is_kept("1. f4 d6 (1... a1 2. b4 { worth a look }) *");
    page.click("#analyse-promote");
    is_kept("1. f4 a1 (1... d6) 2. b4 { worth a look } *");
    page.reload();
    page.has_men("white", "b4 f4");
    page.click("#analyse-delete");
    page.has_men("white", "f4");
    page.press("ArrowDown");
    page.has_men("black", "d6");

    drop(served);
    let served = serve(&scratch, "");
    page.show(&served, "#analyse", DESKTOP);
    page.see(".variation", "1... d6");
}

#[test]
fn a_position_is_set_up_pasted_copied_and_played_from() {
    let Some((_scratch, _served, mut page)) = open("", "#analyse") else {
        return;
    };
    page.click("#analyse-setup");
    page.click("#setup-clear");
    page.says("Both sides have fewer");
    for (colour, points) in [("white", ["a7", "d7", "g4"]), ("black", ["a1", "d1", "c3"])] {
        page.click(&format!("[name=brush][value={colour}] + span"));
        for point in points {
            page.click(&format!("[data-at={point}]"));
        }
    }
    page.has_men("black", "a1 c3 d1");
    page.click("#setup-done:enabled");
    page.says("White wins in 1");
    page.see(".badge[data-for=g4] .exact.win", "W1");
    page.play("g4");
    page.see(".badge[data-for=f4] .exact.loss", "L1");
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }");
    page.click("#analyse-position");
    page.wait_until("window.copied", |it| *it == format!("{RACE} 0 1"));

    page.paste("WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0");
    page.says("mylly solve makes every value exact");
    page.see(".badge .estimate", "");
    page.see("#advice-lines .pv", "-");
    page.paste("1. d6 d6");
    page.see("#toast", "d6 is occupied");
    page.paste("1. a7 b6 2. d7 d6 3. g7");
    page.lights("take", "b6 d6");
    page.has(".badge", "data-for", "b6 d6");
    page.play("d6");
    page.see("#analyse-moves", "g7xd6");
    page.click("#analyse-game");
    page.wait_until("window.copied", |it| it.to_string().contains("3. g7xd6 *"));
    page.click("#analyse-play");
    page.seat(PERSON, PERSON);
    page.says("Black to move");
    page.has_men("black", "b6");
}

#[test]
fn a_move_that_draws_by_rule_has_that_value_whatever_the_tables_say() {
    let scratch = Scratch::new();
    let served = serve(
        &scratch,
        &format!("--tables {}", shlex::try_quote(TABLES).unwrap()),
    );
    let line = json!({"rules": "standard", "start": format!("{RACE} 99 60"), "moves": []});
    let advice = served.ask("advise", json!({"line": line, "brief": true}));
    assert_eq!(advice["solved"], true);
    for candidate in advice["moves"].as_array().unwrap() {
        let takes = candidate["move"].as_str().unwrap().contains('x');
        assert_eq!(candidate["text"], if takes { "win in 1" } else { "draw" });
    }
}

#[test]
fn a_barred_point_says_so_and_outlasts_setting_up() {
    let Some((_scratch, _served, mut page)) = open("--rules zhi-qi", "#analyse") else {
        return;
    };
    let position = "WWW/.../.../....../.../.../.B. b 9 10 0 1 marks=a1";
    page.paste(position);
    page.has("#board", "data-position", position);
    page.click("[data-at=a1]");
    page.see("#toast", "barred until placing ends");
    page.click("#analyse-setup");
    page.see("#setup-done:enabled", "");
    page.has("#board.editing", "data-position", position);
}
