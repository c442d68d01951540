//! Reviewing games.

use serde_json::json;

use crate::common::{Scratch, assert_has, fixture, wait_until};
use crate::page::{Page, RACE, is_site, open, serve};

#[test]
fn a_game_s_mistake_is_shown_retried_and_exported() {
    let scratch = Scratch::new();
    let game = format!(
        "[White \"Aino\"]\n[FEN \"{RACE} 0 30\"]\n30. g4-f4 {{oh}} c3-g1xa7 += {{[%value draw]}} (30... c3-c4)"
    );
    scratch.write("race.pgn", &game);
    let served = serve(&scratch, "race.pgn");
    let Some(mut page) = Page::open(&served, "") else {
        return;
    };
    if is_site() {
        page.click("#tabs [href='#review']");
        page.says("Review a game");
        page.drop_files(&[("race.pgn", &game)]);
    }
    page.see("#review-moves", "oh30c3-g1xa7 +=30... c3-c4");
    page.says("The deciding move is White's 30. g4-f4");
    assert_eq!(page.attributes(".graph .value", "d").split('L').count(), 3);
    assert_has(&page.attributes(".graph .slip", "d"), "h0.001");
    page.accept("Show it");
    page.says("30. g4-f4?? throws away the win and the draw");
    page.reload();
    page.says("closes a mill. The move played allows c3-g1x");
    page.accept("Refutation");
    page.has_men("black", "a1 d1 g1");
    page.accept("Back to the game");
    page.accept("Try again");
    page.has(".move.mistake", "data-move", "g4-f4");
    assert_eq!(page.text("#review-moves"), "");
    page.play("g4 e4");
    page.says("Not g4-e4 (loss in 1)");
    page.play("g4 g7 d1");
    page.says("g4-g7xd1 is right");

    page.download_to(&scratch);
    page.click("#review-export");
    wait_until(|| scratch.read("review.pgn").contains("0-1\n"));
    let text = scratch
        .run("convert review.pgn --to pgn")
        .expect(0)
        .stdout
        .replace('\n', " ");
    assert_has(
        &text,
        "30. g4-f4?? { oh This throws away the win and the draw. Best was g4-g7x",
    );
    assert_has(&text, "(30. g4-g7x");
}

#[test]
fn a_match_s_folder_is_opened() {
    let (scratch, folder) = (Scratch::new(), fixture("matches/version-1"));
    let folder = shlex::try_quote(folder.to_str().unwrap()).unwrap();
    let served = serve(&scratch, &format!("{folder} --nodes 500"));
    let Some(mut page) = Page::open(&served, "") else {
        return;
    };
    page.see("#review-summary", "Black");
    page.see("#review-moves .note[title='-0.03/4 0.000292s']", "-0.03/4");
    page.click("#review-open");
    page.see(".entry", "game 2 of version-1");
}

#[test]
fn a_file_and_a_paste_are_opened() {
    let Some((_scratch, _served, mut page)) = open("--nodes 500", "#review") else {
        return;
    };
    page.click("#review-open");
    page.see("#open-dialog[open]", "");
    let input = page.call(
        "Runtime.evaluate",
        json!({"expression": "document.getElementById('open-file')"}),
    );
    let files = [fixture("records/sanmill.pgn")];
    page.call(
        "DOM.setFileInputFiles",
        json!({"objectId": input["result"]["objectId"], "files": files}),
    );
    page.see("#review-title", "Mühle A – Mølle B, 0-1");

    page.paste("1. d6 f4 1-0\n\n1. d6 d6 0-1\n\n1. a1 b2 2. c3 0-1\n");
    page.see("#open-error", "1 game could not be read.\nLine 3: game 2");
    page.see(".entry:last-child", "game 3");
    page.click(".entry:last-child");
    page.see("#review-moves", "c3");
}

#[test]
fn a_game_that_is_lost_by_inches_still_has_a_mistake() {
    // The site takes no flags, and its deeper search may find the move.
    if is_site() {
        return;
    }
    let Some((_scratch, _served, mut page)) = open("--depth 1", "#review") else {
        return;
    };
    page.paste(
        "b6 g4 d1 e5 e3 f4 e4 d6 c4 d5 d7 c5xd7 d7 b4 f2 d3 b2 d2 d7-g7 d6-d7 b6-d6 g4-g1 g7-g4 \
         d7-g7 d6-d7 d5-d6 d7-a7 d6-d5xg4 a7-a4 f4-g4xd1 a4-a7 g1-d1xc4 a7-d7 d5-d6 d7-a7 g4-f4 \
         a7-a4 d6-d5xa4",
    );
    page.says("The game was decided between");
    let marks = page.evaluate("document.querySelectorAll('#review-mistakes button').length");
    page.says(&format!("{} mistake", marks.as_u64().unwrap() + 1));
}

#[test]
fn a_match_s_opening_is_nobody_s_mistake() {
    let scratch = Scratch::new();
    scratch.write("free.pgn", "1. g1 d1 2. a1 *");
    scratch.write("given.pgn", "1. g1 {book} d1 {book} 2. a1 {book} *");
    let served = serve(&scratch, "free.pgn given.pgn --nodes 500");
    let signs = ["imported-0", "imported-1"].map(|id| {
        let answer = served.ask("review", served.ask("open", json!(id)));
        answer["review"]["frames"][2]["played"]["sign"].clone()
    });
    assert_eq!(signs, ["??", ""]);
}

#[test]
fn every_kind_of_record_goes_to_the_page_and_back_unchanged() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    for name in [
        "games.jsonl",
        "goldtoken.txt",
        "list.txt",
        "old-sanmill.txt",
        "playok.txt",
        "sanmill.pgn",
    ] {
        let text = std::fs::read(fixture(&format!("records/{name}"))).unwrap();
        scratch.write(name, &text);
        let upload = [b"standard\n", &text[..]].concat();
        let mut reading = served.answers("upload", &upload).last().unwrap();
        let games = reading["games"].as_array_mut().unwrap().drain(..);
        let pgn = games.map(|record| served.ask("pgn", record).as_str().unwrap().to_owned());
        assert_eq!(
            pgn.collect::<String>(),
            scratch.run(&format!("convert {name} --to pgn")).stdout
        );
    }
}

#[test]
fn a_forfeit_has_its_reason_and_a_draw_that_was_passed_takes_moves() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "--nodes 200");
    let game = json!({"moves": ["d6"], "result": "1-0", "reason": "illegal-move"});
    let reason = &served.ask("review", game)["summary"][0]["args"]["reason"];
    assert_eq!(reason[0]["id"], "termination-illegal-move");

    let moves = ["g4-f4", "c3-c4", "f4-g4", "c4-c3"].repeat(2);
    let can_move = [false, true].map(|goes_on| {
        let line = json!({"rules": "standard", "start": RACE, "moves": moves, "goes_on": goes_on});
        served.ask("state", line)["parts"][0].is_string()
    });
    assert_eq!(can_move, [false, true]);
}
