//! The page in other languages.

use serde_json::json;

use crate::common::{DESKTOP, wait_until};
use crate::page::{Page, RACE, open};

/// The page then loads again, and no script may be run in it meanwhile.
fn choose(page: &mut Page, language: &str) {
    let loads = page.events("Page.loadEventFired").len();
    page.fill("#language", language);
    wait_until(|| {
        page.call("Browser.getVersion", json!({}));
        page.events("Page.loadEventFired").len() > loads
    });
}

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
    choose(&mut page, "de");
    page.says("Du bist am Zug");
    page.click("#tabs [href='#review']");
    page.says("Eine Partie prüfen");
    page.paste(&format!("[FEN \"{RACE} 0 30\"]\n30. g4-f4 c3-g1xa7"));
    page.see(
        "#review-summary",
        "Weiß machte 1 Zug und vergab 1 Gewinn (30. g4-f4).",
    );
    choose(&mut page, "fi");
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
