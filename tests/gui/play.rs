//! Playing a game.

use serde_json::json;

use crate::common::{PHONE, assert_has};
use crate::page::{PERSON, RACE, address, new_game, open};

#[test]
fn a_newcomer_moves_at_once_and_is_answered_hinted_and_warned() {
    let Some((_scratch, served, mut page)) = open("", "") else {
        return;
    };
    page.press("Home");
    page.says("Your move");
    page.play("d6");
    page.see("#play-moves .blacks", "");
    page.see("#black-seat", "8 in hand");
    page.click("#play-undo");
    page.has(".man", "data-point", "");
    page.click("#rules");
    page.see("#rules-dialog[open]", "Three of your men in a row");
    page.click("#rules-dialog .close");

    page.ask(
        "begin",
        new_game(Some(RACE), json!(["person", {"level": 20}])),
    );
    page.has_men("white", "a7 d7 g4");
    page.click("#play-hint");
    page.says("Try g4-g7x");
    page.see("#board .move.best", "");
    page.click("#play-resign");
    page.says("Resign this game for White?");
    page.accept("Resign");
    page.says("Black wins: White has resigned");
    let second_click = "document.querySelector('#offers button').dispatchEvent(new MouseEvent('click', {detail: 2}))";
    page.evaluate(second_click);
    assert_eq!(page.ask("played", json!(null))["result"], "0-1");

    page.ask("begin", new_game(Some(RACE), json!(["person", "person"])));
    page.says("White to move");
    page.click("#play-warn");
    page.play("g4 f4");
    page.says("g4-f4 loses");
    page.accept("Take it back");
    page.play("g4 g7 a1");
    page.says("White wins: Black has two men left");
    page.see(".centre", "1–0");

    // The result is later news than the warning.
    page.ask("begin", new_game(Some(RACE), json!(["person", "person"])));
    page.says("White to move");
    page.play("g4 f4");
    page.says("g4-f4 loses");
    page.ask("act", json!({"version": 0, "action": "resign"}));
    page.says("White wins: Black has resigned");

    page.click("#play-new");
    page.fill("#new-preset", "el-filja");
    page.click("#new-read");
    page.see(
        "#rules-dialog[open]",
        "A mill closed by a placement takes nothing",
    );
    page.click("#rules-dialog .close");
    page.seat(PERSON, PERSON);
    page.says("The rules say what it earns");

    for request in page.events("Network.requestWillBeSent") {
        let asked = request["request"]["url"].as_str().unwrap();
        assert!(asked.starts_with(&address(&served)), "{asked}");
    }
}

#[test]
fn men_are_clicked_dragged_and_typed_and_a_mill_is_called() {
    let Some((scratch, _served, mut page)) = open("", "") else {
        return;
    };
    page.new_game(PERSON, PERSON, "lasker");
    page.drag("#white-seat .hand", "[data-at=a7]");
    page.says("Black to move");
    page.press("b");
    page.press("6");
    page.says("White to move");
    page.evaluate("document.querySelector('[data-at=a7]').focus()");
    page.press("ArrowRight");
    page.press("Enter");
    page.play("d6 g4 a1");
    page.has_men("white", "a7 d7 g4");
    page.play("g4");
    page.lights("reach", "f4 g1 g7");
    page.drag("[data-at=g4]", "[data-at=g7]");
    page.says("Mill! Take one");
    page.has(".mill", "data-mill", "a7 d7 g7");
    page.lights("take", "a1 b6 d6");
    page.has("[data-at=b6]", "aria-label", "b6, black, take him");
    page.click("[data-at=a7]");
    page.see("#toast", "Choose one of Black's men: there is none on a7");
    page.play("b6");
    page.see("#spoken", "White moves g4 to g7 and takes b6");
    page.click("#play-moves .blacks");
    page.has_men("black", "b6");
    page.lights("place", "");
    page.accept("Back to the game");
    page.has_men("black", "a1 d6");
    assert_has(
        &page.only_game(&scratch),
        "1. a7 b6 2. d7 d6 3. g4 a1 4. g4-g7xb6 *",
    );
}

#[test]
fn regional_rules_have_their_diagonals_marks_and_several_removals() {
    let Some((scratch, _served, mut page)) = open("--nodes 200", "") else {
        return;
    };
    page.new_game(PERSON, PERSON, "da-san-qi");
    assert_eq!(page.attributes(".roads", "d").matches('M').count(), 20);
    page.play("d7 a1 g7 d1 b6 e3 c5 f4 a7");
    page.says("Double mill! Take 2 men");
    page.has(".mill", "data-mill", "a7 b6 c5 a7 d7 g7");
    page.play("a1");
    page.lights("take", "d1 e3 f4");
    page.play("f4");
    page.says("Black to move");
    page.has(".mark", "data-point", "a1 f4");
    page.has("[data-at=f4]", "aria-label", "f4, barred");
    page.click("#play-review");
    page.see("#review-summary", "White");
    page.press("End");
    page.has(".mark", "data-point", "a1 f4");
    assert_has(&page.only_game(&scratch), "5. a7xa1xf4 *");
}

#[test]
fn a_flag_falls_and_the_game_can_be_taken_back() {
    let Some((scratch, _served, mut page)) = open("", "") else {
        return;
    };
    page.click("#play-new");
    page.click("#new-timed");
    page.fill("#new-minutes", "0.01");
    page.seat(PERSON, PERSON);
    page.see("#black-seat .clock", "0:00.6");
    page.play("d6");
    page.says("White wins: Black has run out of time");
    assert_has(&page.only_game(&scratch), "[Termination \"time forfeit\"]");
    let game = page.ask("act", json!({"version": 0, "action": "undo"}));
    assert_eq!(game["result"], "*");
    assert!(game["clock"]["left"][1].as_u64() > Some(0));
}

#[test]
fn every_screen_fits_a_phone_and_the_board_stays_where_it_is() {
    let Some((_scratch, served, mut page)) = open("", "") else {
        return;
    };
    page.show(&served, "", PHONE);
    let mut places = Vec::new();
    for (mode, words) in [
        ("play", "Your move"),
        ("analyse", "draw"),
        ("review", "Review"),
        ("train", "You are"),
    ] {
        page.click(&format!("#tabs [href='#{mode}']"));
        page.says(words);
        assert_eq!(
            page.evaluate("document.documentElement.scrollWidth"),
            PHONE.0
        );
        places.push(page.evaluate("['board', 'status'].map(id => document.getElementById(id).getBoundingClientRect().toJSON())"));
    }
    assert!(places.iter().all(|it| *it == places[0]), "{places:?}");
    assert!(places[0][0]["width"].as_f64() > Some(320.0));
    assert!(places[0][1]["bottom"].as_f64() < Some(PHONE.1.into()));
}
