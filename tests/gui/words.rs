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
    page.fill("#language", "de");
    page.says("Du bist am Zug");
    page.click("#tabs [href='#review']");
    page.paste(&format!("[FEN \"{RACE} 0 30\"]\n30. g4-f4 c3-g1xa7"));
    page.see(
        "#review-summary",
        "Weiß machte 1 Zug und vergab 1 Gewinn (30. g4-f4).",
    );
    page.fill("#language", "fi");
    page.see(
        "#review-summary",
        "Musta voittaa: Valkealla on enää kaksi nappulaa.",
    );
    page.paste("1. a7 b6 2. d7 d6 3. g7");
    page.see("#review-moves", "g7");
    page.click("#review-analyse");
    page.press("End");
    page.lights("take", "b6 d6");
    page.click("[data-at=a7]");
    page.see("#toast", "Valitse Mustan nappula");
    assert_eq!(
        page.evaluate("/[{}]|undefined/.test(document.body.textContent)"),
        false
    );
}
