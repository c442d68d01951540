//! The web page of `mylly analyse --html`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::tempdir;

use crate::analyse::RACE;
use crate::common::{Browser, DESKTOP, PHONE, TABLES, assert_has, run_in};
use crate::games::fixture_text;

const MARKUP: &str = "</script></noscript><img src=x onerror=alert(1)><!--<script>&amp;";

/// A page of a whole game, and of a short one whose texts look like markup.
fn write_page(folder: &Path) -> PathBuf {
    let (first, long) = (fixture_text("sanmill.pgn"), "W".repeat(200));
    let tags = format!("[White \"{MARKUP}\"]\n[Black \"{long}\"]\n[FEN \"{RACE}\"]");
    let games = format!("{first}\n{tags}\n30. g4-f4 {{{MARKUP}}} c3-g1xa7");
    let args = [
        "analyse",
        "-",
        "--nodes=3000",
        "--html=page.html",
        "--tables",
        TABLES,
    ];
    assert_eq!(run_in(folder, &args, games).code, Some(0));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    folder.join("page.html")
}

#[test]
fn the_page_is_one_file_with_no_markup_from_records() {
    let folder = tempdir().unwrap();
    let page = fs::read_to_string(write_page(folder.path())).unwrap();
    let (page, _) = page.rsplit_once("<!-- mylly analyse, checksum").unwrap();
    let page = page.replace("http://www.w3.org/2000/svg", "the name of SVG");
    for outside in ["<img", "<!--", "://", "<link", "url(", "\x1b"] {
        assert!(!page.contains(outside), "{outside}");
    }
    assert_has(
        &page,
        "&lt;img src=x onerror=alert(1)>&lt;!--&lt;script>&amp;amp;",
    );
}

#[test]
fn the_page_never_replaces_games_and_needs_a_game() {
    let folder = tempdir().unwrap();
    for name in ["a.pgn", "b.html"] {
        fs::write(folder.path().join(name), "1. d6").unwrap();
    }
    for (page, input, why) in [
        ("a.pgn", "b.html", "not what mylly last wrote"),
        ("./b.html", "b.html", "one of the files to read"),
        ("no/such.html", "a.pgn", "its folder does not exist"),
        ("c.html", "-", "no game to show"),
    ] {
        let refused = run_in(folder.path(), &["analyse", "--html", page, input], "");
        assert_has(&refused.stderr, why);
        assert_eq!((refused.code, refused.stdout.as_str()), (Some(1), ""));
    }
    for name in ["a.pgn", "b.html"] {
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            "1. d6"
        );
    }
}

#[test]
fn the_page_works_in_a_browser() {
    let Some(mut browser) = Browser::start() else {
        return;
    };
    let folder = tempdir().unwrap();
    let page = write_page(folder.path());
    for screen in [PHONE, DESKTOP] {
        browser.open(&page, screen);
        check_stepping(&mut browser);
        check_fit(&mut browser, screen);
        browser.evaluate("games.selectedIndex = 1; games.dispatchEvent(new Event('change'))");
        check_second_game(&mut browser);
        check_fit(&mut browser, screen);
        // The board's modules are inside the page, as `data:` addresses.
        let mut requests = browser.events("Network.requestWillBeSent");
        requests.retain(|it| !it["request"]["url"].as_str().unwrap().starts_with("data:"));
        assert_eq!(requests.len(), 1);
        for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
            assert_eq!(browser.events(trouble), [&json!(null); 0]);
        }
    }
    browser.call(
        "Emulation.setScriptExecutionDisabled",
        json!({"value": true}),
    );
    browser.open(&page, PHONE);
    assert_has(&browser.text("pre"), "Mühle A - Mølle B, 0-1");
    assert_has(&browser.text("noscript:last-of-type pre"), MARKUP);
}

fn check_stepping(browser: &mut Browser) {
    let men = |browser: &mut Browser| browser.sorted("#board .man", "data-point");
    assert_eq!(browser.text("h1"), "Mühle A - Mølle B, 0-1");
    assert_has(&browser.text("#now"), "A club evening");
    assert_eq!(men(browser), "");
    browser.press("ArrowRight");
    browser.click("#forward");
    browser.reload();
    assert_eq!(men(browser), "d6 f4");
    // Safari draws no text that is set smaller than a pixel.
    let size = "getComputedStyle(document.querySelector('#board text')).fontSize";
    assert_eq!(browser.evaluate(size), "20px");
    assert_eq!(browser.attributes("#board .man.white", "data-point"), "f4");
    assert_has(&browser.text("#hands"), "Mølle B, 8 in hand");
    let values = browser.text("#options");
    assert_eq!(
        ["draw", "loss"].map(|it| values.matches(it).count()),
        [20, 2]
    );
    browser.press("ArrowLeft");
    assert_eq!(men(browser), "f4");
    browser.press("End");
    assert_has(&browser.text("#now"), "Black wins: White cannot move.");
    browser.click("#first");
    assert_eq!(men(browser), "");
    browser.click("#graph");
    assert_has(&browser.text("#now"), "Played d5-e5");
    browser.click("#moves div:nth-child(2) .black");
    assert_eq!(men(browser), "d2 d6 f4");
    browser.click("#decisive");
    assert_has(&browser.text("#now"), "throws away");
    assert_eq!(
        browser.attributes("#graph .value", "d").split('L').count(),
        37
    );
}

fn check_second_game(browser: &mut Browser) {
    assert_has(&browser.text("h1"), MARKUP);
    assert_eq!(browser.text("#now .comment"), MARKUP);
    assert_eq!(browser.evaluate("document.images.length"), 0);
    assert_eq!(browser.attributes("#board .mistake", "data-move"), "g4-f4");
    assert!(
        browser
            .attributes("#board .best", "data-move")
            .starts_with("g4-g7x")
    );
    assert_has(&browser.text("#options button"), "win in 1");
    assert_has(&browser.text("#options [aria-current=true]"), "loss in 1");
    browser.click("#options [aria-current=true]");
    assert_eq!(browser.attributes("#board .tried", "data-move"), "g4-f4");
}

fn check_fit(browser: &mut Browser, (width, height): (u32, u32)) {
    let mut number = |script| browser.evaluate(script).as_f64().unwrap();
    assert!(number("document.documentElement.scrollWidth") <= width.into());
    assert!(number("board.getBoundingClientRect().width") >= 320.0);
    assert!(number("document.querySelector('.viewer').offsetHeight") <= height.into());
}
