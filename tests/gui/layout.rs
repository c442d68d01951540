//! Small and low screens, the banner, the longest task, and the keyboard's place.

use serde_json::json;

use crate::page::{PERSON, Page, RACE, is_site, new_game, open};

/// Whether all that `selector` finds is wholly on the screen.
fn is_in_view(page: &mut Page, selector: &str) -> bool {
    let boxes = format!(
        "[...document.querySelectorAll({selector:?})].map(it => it.getBoundingClientRect())"
    );
    page.evaluate(&format!(
        "{boxes}.every(it => it.height && it.top >= 0 && it.bottom <= innerHeight)"
    )) == true
}

#[test]
fn what_matters_stays_in_view_and_the_focus_is_kept() {
    let Some((_scratch, _served, mut page)) = open("--nodes 200", "") else {
        return;
    };
    let mut request = new_game(None, json!(["person", "person"]));
    request["clock"] = json!("600+0");
    page.ask("begin", request);
    page.see(".clock:not([hidden])", "10:00");
    page.play("d6");
    let resize = |page: &mut Page, width: u32, height: u32| {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        page.call("Emulation.setDeviceMetricsOverride", screen);
    };
    resize(&mut page, 720, 360);
    assert!(is_in_view(&mut page, ".clock"));

    resize(&mut page, 320, 568);
    page.click("#play-new");
    assert!(is_in_view(&mut page, "#new-title"));
    page.click("#new-dialog .close");
    page.click("#play-games");
    page.see(".entry", "");
    assert!(!is_in_view(&mut page, "#stage"));
    page.click(".entry");
    page.wait_until("scrollY", |it| it == 0);
    page.evaluate("document.querySelectorAll('#tabs a').forEach(it => it.style.fontSize = '24px')");
    let cover = "{ const { x, y } = document.getElementById('rules').getBoundingClientRect();
        document.elementsFromPoint(x + 9, y + 9).some(it => it.matches('a')) }";
    assert_eq!(page.evaluate(cover), false);

    // One broken request raises the banner, and the next answer takes it down. The site fetches none.
    let banner = "(async () => {
        const [api, { report }, works] = [await load('page/api.js'), await load('page/controls.js'), fetch];
        window.fetch = () => Promise.reject(new TypeError());
        const broken = api.ask('hello').catch(report);
        window.fetch = works;
        await broken;
        const before = document.getElementById('gone').hidden;
        await api.ask('hello');
        return [before, document.getElementById('gone').hidden];
    })()";
    assert_eq!(page.with_modules(banner), json!([is_site(), true]));

    let filling = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 g1 d1";
    let mut request = new_game(None, json!(["person", "person"]));
    request["line"] = json!({"rules": "el-filja", "moves": Vec::from_iter(filling.split(' '))});
    page.ask("begin", request);
    page.says("the mills decide how many men each side takes. Take 2 men");

    resize(&mut page, 1366, 650);
    page.click("#tabs [href='#analyse']");
    page.says("A draw with best play");
    assert!(
        page.evaluate("document.getElementById('analyse-moves').clientHeight")
            .as_u64()
            > Some(200)
    );

    page.click("#tabs [href='#train']");
    page.says("You are");
    page.with_modules(
        "load('page/controls.js').then(({say}) => {
        say({headline: '', actions: [['Next', () => say({headline: ''})]]});
        document.querySelector('#offers button').focus();
    })",
    );
    page.press("Enter");
    assert_eq!(page.evaluate("document.activeElement.id"), "status");
}

#[test]
fn a_phone_scrolls_back_to_the_board_for_a_second_try() {
    let Some((_scratch, served, mut page)) = open("--nodes 200", "") else {
        return;
    };
    page.show(&served, "?#review", (320, 568));
    page.paste(&format!("[FEN \"{RACE} 0 30\"]\n30. g4-f4 c3-g1xa7"));
    page.see("#review-retry:enabled", "");
    page.evaluate("scrollTo(0, document.body.scrollHeight)");
    assert!(!is_in_view(&mut page, "#board"));
    page.click("#review-retry");
    page.says("Find a better move");
    assert!(is_in_view(&mut page, "#board"));
}

#[test]
fn a_hint_keeps_the_focus_and_go_on_ends_a_pause() {
    let Some((_scratch, _served, mut page)) = open("", "") else {
        return;
    };
    let mut request = new_game(Some(RACE), json!(["person", "person"]));
    request["clock"] = json!("600+0");
    page.ask("begin", request);
    page.has_men("white", "a7 d7 g4");
    page.evaluate("document.getElementById('play-hint').focus()");
    page.press("Enter");
    page.says("Try g4-g7x");
    assert_eq!(page.evaluate("document.activeElement.id"), "play-hint");

    page.click("#play-pause");
    page.says("Paused");
    page.click("#play-players");
    page.see("#new-start", "Go on");
    page.seat(PERSON, PERSON);
    page.says("Your men fly");
}
