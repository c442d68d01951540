//! Nothing is lost: not by a reload, a second tab, a killed server or a change to the terminal.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{DESKTOP, MYLLY, Scratch, assert_has, fixture, run_in, wait_until};
use crate::page::{PERSON, Page, is_site, new_game, only_file, open, serve};

#[test]
fn a_game_outlives_a_reload_a_second_tab_and_the_server() {
    let Some((scratch, served, mut page)) = open("", "") else {
        return;
    };
    page.new_game(PERSON, PERSON, "standard");
    page.play("a7 b6 d7 d6 g7");
    page.lights("take", "b6 d6");
    page.reload();
    page.lights("take", "b6 d6");

    let first = page.new_tab();
    page.show(&served, "", DESKTOP);
    page.play("b6 a1 g4");
    page.says("Black to move");
    page.switch_to(first);
    page.has_men("black", "a1 d6");

    drop(served);
    if !is_site() {
        page.see("#gone", "mylly does not answer");
    }
    let served = serve(&scratch, "");
    page.show(&served, "", DESKTOP);
    page.has_men("white", "a7 d7 g4 g7");
    page.play("d1");
    page.says("White to move");
    assert_has(&page.only_game(&scratch), "3. g7xb6 a1 4. g4 d1 *");

    page.new_game(PERSON, PERSON, "twelve");
    page.click("#play-games");
    page.click(".entry");
    page.has_men("black", "a1 d1 d6");
}

#[test]
fn two_tabs_that_change_one_analysis_both_keep_theirs() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let record = |moves| json!({"version": 1, "moves": [{"move": moves}]});
    let keep = |old, moves| served.ask("save", json!({"replaces": old, "record": record(moves)}));
    keep(json!(null), "a1");
    keep(record("a1"), "d6");
    // A reload may ask for a save once more.
    keep(record("a1"), "d6");
    keep(record("a1"), "f4");
    let texts = ["1", "2"].map(|number| {
        let files = scratch.path("games/analyses").read_dir().unwrap();
        let mut files = files.map(|file| file.unwrap().path());
        let file = files.find(|it| it.to_str().unwrap().ends_with(&format!("-{number}.pgn")));
        std::fs::read_to_string(file.unwrap()).unwrap()
    });
    assert_has(&texts[0], "1. d6 *");
    assert_has(&texts[1], "1. f4 *");
}

#[test]
fn the_terminal_and_the_board_resume_each_other_s_games() {
    let scratch = Scratch::new();
    let play = |arguments: &[&str], input| run_in(&scratch.path(""), arguments, input).expect(0);
    play(&["play", "--side=black", "--level=2"], "");
    let served = serve(&scratch, "");
    let game = served.game_when(|_| true);
    assert_eq!(game["players"], json!([{"level": 2}, "person"]));
    let action = json!({"move": game["state"]["parts"][0]});
    served.ask("act", json!({"version": game["version"], "action": action}));
    let game = served.game_when(|game| game["state"]["history"][2].is_object());
    drop(served);

    let free = game["state"]["parts"][0].as_str().unwrap();
    play(&["play", "--resume"], free);
    let text = only_file(&scratch, "games");
    assert_has(&text, &format!(" {free} 3. "));
    assert_has(&text, "[White \"mylly level 2\"]");
}

#[test]
fn a_stored_game_comes_back_with_its_clocks_standing() {
    let (scratch, sample) = (Scratch::new(), fixture("records/saved-1-clock.pgn"));
    scratch.write("games/old.pgn", std::fs::read(sample).unwrap());
    let served = serve(&scratch, "");
    let game = served.game_when(|_| true);
    let clock =
        json!({"control": "300+3", "left": [302_980, 271_250], "running": null, "delay": 0});
    assert_eq!((&game["clock"], &game["paused"]), (&clock, &json!(true)));
    assert_eq!(game["players"], json!([{"level": 3}, "person"]));
    served.ask(
        "act",
        json!({"version": game["version"], "action": {"move": "a1"}}),
    );
    wait_until(|| scratch.read("games/old.pgn").contains("2. b4 a1 3. "));
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_goes_on() {
    let scratch = Scratch::new();
    scratch.write("games", "a file in the folder's place");
    let served = serve(&scratch, "");
    let version =
        served.ask("begin", new_game(None, json!(["person", "person"])))["version"].take();
    let request = json!({"version": version, "action": {"move": "d6"}});
    let game = served.ask("act", request.clone());
    assert_has(game["unsaved"].as_str().unwrap(), "games");
    assert_eq!(game["state"]["turn"], "black");
    assert_eq!(served.ask("act", request)["error"], "the game has moved on");
    let Some(mut page) = Page::open(&served, "") else {
        return;
    };
    page.see("#play-saved", "Not saved");
    page.download_to(&scratch);
    page.accept("Export");
    wait_until(|| scratch.read("game.pgn").contains("1. d6 *"));
}

#[test]
fn the_board_follows_the_terminal_and_both_lines_are_kept_if_they_part() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let play = |turn| {
        let version = served.game_when(|_| true)["version"].take();
        served.ask("act", json!({"version": version, "action": {"move": turn}}))
    };
    served.ask("begin", new_game(None, json!(["person", "person"])));
    play("d6");
    run_in(&scratch.path(""), &["play", "--resume"], "f4\nb4\n").expect(0);
    let game = served.game_when(|game| game["state"]["history"][2].is_object());
    assert_eq!(game["notice"]["id"], "notice-followed");
    assert!(play("a1")["notice"].is_null());
    assert_has(&only_file(&scratch, "games"), "1. d6 f4 2. b4 a1 *");

    let mut command = scratch.command(MYLLY, "play --resume");
    let mut terminal = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut keys = terminal.stdin.take().unwrap();
    writeln!(keys, "g1").unwrap();
    served.game_when(|game| game["state"]["history"][4].is_object());
    assert_eq!(play("g7")["notice"]["id"], "notice-forked");
    writeln!(keys, "c3").unwrap();
    drop(keys);
    terminal.wait().unwrap();
    let games = served.ask("library", json!(null))["games"].take();
    let last_move =
        |it: &Value| served.ask("open", it["id"].clone())["moves"][5]["move"].to_string();
    let ends = BTreeSet::from_iter(games.as_array().unwrap().iter().map(last_move));
    assert_eq!(Vec::from_iter(ends), [r#""c3""#, r#""g7""#]);
}

#[test]
fn opening_a_game_of_the_board_in_the_terminal_changes_nothing() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "--nodes 200");
    let mut request = new_game(None, json!([{"level": 3}, {"level": 5}]));
    (request["line"]["moves"], request["pace"]) = (json!(["d6"]), json!(60_000));
    served.ask("begin", request);
    served.ask("act", json!({"version": 0, "action": "pause"}));
    drop(served);
    let before = only_file(&scratch, "games");
    assert_has(&before, "[Black \"mylly level 5\"]");
    run_in(&scratch.path(""), &["play", "--resume"], "quit\n").expect(0);
    assert_eq!(only_file(&scratch, "games"), before);
}

#[test]
fn the_terminal_tells_a_loss_on_time_from_a_later_resignation() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let mut request = new_game(None, json!(["person", "person"]));
    (request["line"]["moves"], request["clock"]) = (json!(["d6"]), json!("0.1+0"));
    served.ask("begin", request);
    served.game_when(|game| game["result"] == "1-0");
    drop(served);
    let file = scratch
        .path("games")
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path());
    let file = file
        .filter(|it| it.extension().is_some_and(|it| it == "pgn"))
        .last()
        .unwrap();
    let arguments = ["play", "--resume", file.to_str().unwrap()];
    let said = run_in(&scratch.path(""), &arguments, "undo\nresign\n").stdout;
    let (before, after) = said.split_once("Black has run out of time").unwrap();
    assert!(!before.contains("resigns") && !after.contains("out of time"));
    assert_has(after, "resigns");
}
