//! The page in other languages.

use serde_json::json;

use crate::common::DESKTOP;
use crate::page::{RACE, open};

#[test]
fn the_language_is_the_browser_s_or_the_one_that_is_chosen() {
    let Some((_scratch, served, mut page)) = open("--nodes 200", "") else {
        return;
    };
    let browser = json!({"userAgent": "test", "acceptLanguage": "tlh,sv-FI,de"});
    page.call("Emulation.setUserAgentOverride", browser);
    page.show(&served, "?", DESKTOP);
    page.says("Ditt drag");
    page.click("#rules");
    page.see("#rules-dialog[open]", "dubbelkvarn");
    page.choose_language("de");
    page.says("Du bist am Zug");
    page.click("#tabs [href='#review']");
    page.says("Eine Partie prüfen");
    page.paste(&format!("[FEN \"{RACE} 0 30\"]\n30. g4-f4 c3-g1xa7"));
    page.see(
        "#review-summary",
        "Weiß machte 1 Zug und vergab 1 Gewinn (30. g4-f4).",
    );
    page.choose_language("fi");
    page.see(
        "#review-summary",
        "Musta voittaa: Valkealla on enää kaksi nappulaa.",
    );
    page.paste("1. a7 b6 2. d7 d6 3. g7");
    page.see("#review-moves", "g7");
    page.click("#review-analyse");
    page.see("#analyse-panel:not([hidden]) #analyse-moves", "g7");
    page.press("End");
    page.lights("take", "b6 d6");
    page.click("[data-at=a7]");
    page.see("#toast", "Valitse Mustan nappula");
    assert_eq!(
        page.evaluate("/[{}]|undefined/.test(document.body.textContent)"),
        false
    );
}

#[test]
fn what_is_wrong_with_a_file_or_a_position_is_said_in_the_player_s_language() {
    let Some((_scratch, _served, mut page)) = open("--nodes 200", "#analyse") else {
        return;
    };
    page.choose_language("de");
    page.says("Remis");
    for (text, words) in [
        (
            "1. d6 d6",
            "Zeile 1: Partie 1 ist nicht lesbar: Zug 1, Schwarz: 'd6' ist nicht erlaubt: d6 ist besetzt",
        ),
        (
            "1. d6 h9 2. f4",
            "Zug 1, Schwarz: Der Zug fehlt, ist verschrieben",
        ),
        ("12. d6-d5 f4-f2", "die Ausgangsstellung fehlt"),
        ("1. d6 {offen", "Der Kommentar, der hier beginnt"),
        (
            "[Result \"1-0\"]\n1. d6 f4 0-1",
            "Dieses Ergebnis wurde übergangen",
        ),
        ("1. d6 (1. f4", "wird nie geschlossen"),
        (
            "[Rules \"chess\"]\n1. d6",
            "mylly kennt die Regeln 'chess' nicht",
        ),
        (
            "WWW/WWW/WWW/W..BBB/.../.../... w 0 0",
            "Zu viele Steine: Weiß hat 10",
        ),
        (
            "WWW/.../.../BBB/.../.../... w 0 0",
            "Das ist keine Stellung",
        ),
        ("Vereinsabend\n1. d6 f4", "'Vereinsabend' wurde übergangen"),
        ("PK\0\0", "keine lesbare Textdatei"),
    ] {
        page.drop_files(&[("game.txt", text)]);
        page.see("#toast", words);
        assert!(!page.text("#toast").contains('('), "{text}");
    }
}
