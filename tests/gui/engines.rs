//! Engines of the command line.

use serde_json::json;

use crate::common::{MYLLY, Scratch, assert_has};
#[cfg(unix)]
use crate::page::PERSON;
use crate::page::{Page, new_game, only_file, serve};

fn engine(name: &str, words: &str) -> String {
    format!(
        "--engine {} name={name} {words}",
        shlex::try_quote(&format!("cmd={MYLLY}")).unwrap()
    )
}

#[test]
fn engines_of_two_dialects_are_watched_and_asked_for_analysis() {
    let scratch = Scratch::new();
    let engines = [
        engine("Left", "proto=gbgp depth=4"),
        engine("Right", "proto=sanmill depth=1"),
    ];
    let served = serve(&scratch, &engines.join(" "));
    let Some(mut page) = Page::open(&served, "") else {
        return;
    };
    page.new_game(r#"{"engine":"Left"}"#, r#"{"engine":"Right"}"#, "standard");
    page.see("#offers", "Review the game");
    page.see("#white-seat", "Left");
    assert_has(
        &only_file(&scratch, "games"),
        "[White \"Left\"]\n[Black \"Right\"]",
    );

    page.click("#tabs [href='#analyse']");
    page.see("#advice-depth", "exact");
    page.fill("#advice-engine", "Left");
    page.paste("WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0");
    page.see("#advice-depth", "depth");
    page.see("#advice-lines .estimate", "");
}

#[cfg(unix)]
#[test]
fn an_engine_that_dies_or_hangs_is_reported_and_the_game_goes_on() {
    let scratch = Scratch::new();
    let script = "while read -r word rest; do case $word in
        uci) echo uciok;; isready) echo readyok;;
        go) if [ -e mended ]; then echo bestmove a1; elif [ $1 = dies ]; then exit 3; fi;;
    esac; done";
    scratch.write("engine.sh", script);
    let engines = ["dies", "hangs"].map(|how| {
        format!("--engine cmd=sh name={how} 'args=engine.sh {how}' movetime=100 margin=2000")
    });
    let served = serve(&scratch, &engines.join(" "));
    let Some(mut page) = Page::open(&served, "") else {
        return;
    };
    page.new_game(PERSON, r#"{"engine":"hangs"}"#, "standard");
    page.play("d6");
    page.says("hangs has failed: it had not moved");
    page.accept("Change players");
    page.seat(PERSON, r#"{"engine":"dies"}"#);
    page.says("dies has failed: it ended with exit status: 3");
    scratch.write("mended", "");
    page.accept("Try again");
    page.has_men("black", "a1");
    page.play("f4");
    page.says("illegal move a1");
    page.choose_language("de");
    page.says("dies hat einen unerlaubten Zug gespielt");
    page.accept("Spieler ändern");
    page.seat(PERSON, r#"{"level":0}"#);
    page.see("#black-seat", "7 in der Hand");
}

#[cfg(unix)]
#[test]
fn an_engine_that_ended_between_its_moves_is_started_again_with_a_notice() {
    let scratch = Scratch::new();
    let script = "while read -r word rest; do case $word in
        uci) echo uciok;; isready) echo readyok;;
        go) if [ -e moved ]; then echo bestmove g1; else : > moved; echo bestmove a1; exit; fi;;
    esac; done";
    scratch.write("engine.sh", script);
    let served = serve(
        &scratch,
        "--engine cmd=sh name=Once args=engine.sh movetime=100",
    );
    let mut game = served.ask(
        "begin",
        new_game(None, json!(["person", {"engine": "Once"}])),
    );
    for (turn, answer) in [("d6", 1), ("f4", 3)] {
        assert!(game["notice"].is_null());
        served.ask(
            "act",
            json!({"version": game["version"], "action": {"move": turn}}),
        );
        game = served.game_when(|it| {
            it["state"]["history"][answer].is_object() || it["trouble"].is_object()
        });
    }
    assert_eq!(
        game["notice"],
        json!({"id": "notice-restarted", "args": {"name": "Once"}})
    );
}

#[test]
fn an_engine_takes_over_between_a_mill_and_its_capture() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let mut request = new_game(None, json!([{"level": 6}, "person"]));
    request["line"]["moves"] = json!(["a7", "b6", "d7", "d6", "g7"]);
    served.ask("begin", request);
    let game =
        served.game_when(|game| game["state"]["open"] == false || game["trouble"].is_object());
    assert_has(game["state"]["history"][4]["move"].as_str().unwrap(), "g7x");
}

#[test]
fn every_preset_is_played_to_its_end_and_saved() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "--nodes 200");
    for preset in mylly::Rules::presets() {
        let mut request = new_game(None, json!([{"level": 8}, {"level": 0}]));
        request["line"]["rules"] = format!("{preset} QuietLimit=4").into();
        served.ask("begin", request);
        let game = served.game_when(|game| game["result"] != "*" || game["trouble"].is_object());
        assert!(
            game["ending"].is_object() && game["saved"] == true,
            "{preset}: {game}"
        );
    }
    let games = served.ask("library", json!(null))["games"].take();
    assert_eq!(
        games.as_array().unwrap().len(),
        mylly::Rules::presets().count()
    );
}

#[test]
fn a_command_line_that_cannot_work_is_refused() {
    let scratch = Scratch::new();
    scratch.write("bad.pgn", "1. d6 d6");
    let served = serve(&scratch, "");
    for (arguments, why) in [
        ("--engine cmd=./none".to_owned(), "there is no program"),
        (engine("A", "tc=60"), "the clock is set on the page"),
        (
            format!("{} {}", engine("A", ""), engine("A", "")),
            "two engines are named A",
        ),
        ("bad.pgn".to_owned(), "d6 is occupied"),
        (
            format!("--port {}", served.host.split_once(':').unwrap().1),
            "cannot listen on port",
        ),
    ] {
        scratch
            .run(&format!("gui --no-browser {arguments}"))
            .expect(1)
            .says(why);
    }
}
