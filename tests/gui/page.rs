//! The page, in the words of somebody who uses it.

use std::ops::{Deref, DerefMut};

use serde_json::{Value, json};

use crate::common::{Browser, DESKTOP, MYLLY, Scratch, wait_until};
use crate::served::Served;

const SITE: &str = "MYLLY_SITE_ADDRESS";
pub const PERSON: &str = r#""person""#;
/// White wins at once by g4-g7, and loses after g4-f4.
pub const RACE: &str = "WW./.../.../.....W/B../.../BB. w 0 0";

pub fn serve(scratch: &Scratch, arguments: &str) -> Served {
    Served::start(scratch.command(MYLLY, &format!("gui --port 0 --no-browser {arguments}")))
}

/// A server in a new folder, and its page. `None` if this machine has no browser.
pub fn open(arguments: &str, mode: &str) -> Option<(Scratch, Served, Page)> {
    let scratch = Scratch::new();
    let served = serve(&scratch, arguments);
    let page = Page::open(&served, mode)?;
    Some((scratch, served, page))
}

/// What `begin` takes.
pub fn new_game(start: Option<&str>, players: Value) -> Value {
    let line = json!({"rules": "standard", "start": start, "moves": []});
    json!({"line": line, "players": players, "clock": null, "pace": 0})
}

/// The one file in `folder`.
pub fn only_file(scratch: &Scratch, folder: &str) -> String {
    let names = scratch.path(folder).read_dir().into_iter().flatten();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = Vec::from_iter(names.filter(|name| name.ends_with(".pgn")));
    assert!(names.len() <= 1, "{names:?}");
    scratch.read(&format!("{folder}/{}", names.concat()))
}

/// `.ci/js` runs the tests of the page again on the site, which has no flags, folders or server.
pub fn is_site() -> bool {
    std::env::var_os(SITE).is_some()
}

/// Where the page is.
pub fn address(served: &Served) -> String {
    std::env::var(SITE).unwrap_or_else(|_| served.address.clone())
}

pub struct Page(Browser);

impl Page {
    pub fn open(served: &Served, mode: &str) -> Option<Self> {
        let mut page = Self(Browser::start()?);
        page.show(served, mode, DESKTOP);
        Some(page)
    }

    pub fn show(&mut self, served: &Served, mode: &str, screen: (u32, u32)) {
        self.visit(&format!("{}{mode}", address(served)), screen);
        self.see("#board[data-position]", "");
    }

    /// Runs a script in which `load("page/api.js")` imports a module, wherever those lie.
    pub fn with_modules(&mut self, script: &str) -> Value {
        let entry = "document.querySelector('script[src]').src";
        self.evaluate(&format!(
            "(load => {script})(path => import(new URL(`../${{path}}`, {entry})))"
        ))
    }

    /// The last answer to a request that the page makes.
    pub fn ask(&mut self, name: &str, body: Value) -> Value {
        self.with_modules(&format!(
            "load('page/api.js').then(it => it.ask({name:?}, {body}))"
        ))
    }

    /// The one game that is saved, in the folder or in the site's store.
    pub fn only_game(&mut self, scratch: &Scratch) -> String {
        match is_site() {
            true => self.only_stored("games"),
            false => only_file(scratch, "games"),
        }
    }

    /// Waits until the one analysis that is saved has this text in it.
    #[track_caller]
    pub fn keeps_analysis(&mut self, scratch: &Scratch, text: &str) {
        wait_until(|| match is_site() {
            true => self.only_stored("analyses").contains(text),
            false => only_file(scratch, "games/analyses").contains(text),
        });
    }

    fn only_stored(&mut self, folder: &str) -> String {
        let files = self.with_modules(&format!(
            "load('site/store.js').then(it => it.allFiles()).then(all => all.filter(it => it.folder === {folder:?}))"
        ));
        assert!(files[1].is_null(), "{files}");
        files[0]["text"].as_str().unwrap_or_default().to_owned()
    }

    /// Gives the site's analysis board the rules that the program has from its flags.
    pub fn analyse_under(&mut self, rules: &str) {
        if is_site() {
            self.paste(&json!({"rules": rules, "moves": []}).to_string());
            let script = "load('page/stage.js').then(it => it.shownState().rules.text)";
            wait_until(|| self.with_modules(script) == rules);
        }
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) {
        self.see("#status", words);
    }

    /// Clicks each of these points, as soon as it can be used.
    #[track_caller]
    pub fn play(&mut self, points: &str) {
        for point in points.split(' ') {
            self.click(&format!("[data-at={point}]:not([data-role=''])"));
        }
    }

    /// Waits until these are the points with this role, such as `take`.
    #[track_caller]
    pub fn lights(&mut self, role: &str, points: &str) {
        self.has(&format!("[data-role={role}]"), "data-at", points);
    }

    #[track_caller]
    pub fn has_men(&mut self, colour: &str, points: &str) {
        self.has(&format!(".man.{colour}"), "data-point", points);
    }

    /// Waits until these are the sorted values of an attribute.
    #[track_caller]
    pub fn has(&mut self, selector: &str, name: &str, values: &str) {
        let found = format!("[...document.querySelectorAll({selector:?})]");
        let script = format!("{found}.map(it => it.getAttribute({name:?})).sort().join(' ')");
        self.wait_until(&script, |it| it == values);
    }

    /// Takes the status card's offer with these words.
    #[track_caller]
    pub fn accept(&mut self, words: &str) {
        self.see("#offers button", words);
        let offers = "[...document.querySelectorAll('#offers button')]";
        let index = self.evaluate(&format!(
            "{offers}.findIndex(it => it.textContent === {words:?}) + 1"
        ));
        self.click(&format!("#offers button:nth-child({index})"));
    }

    pub fn new_game(&mut self, white: &str, black: &str, rules: &str) {
        self.click("#play-new");
        self.fill("#new-preset", rules);
        self.fill("#new-pace", "0");
        self.seat(white, black);
    }

    /// Finishes the dialog that is open.
    pub fn seat(&mut self, white: &str, black: &str) {
        self.see("#new-dialog[open]", "");
        self.fill("#white-player", white);
        self.fill("#black-player", black);
        self.click("#new-start");
        self.see("#new-dialog:not([open])", "");
    }

    /// The page then loads again, and no script may be run in it meanwhile.
    pub fn choose_language(&mut self, language: &str) {
        let loads = self.events("Page.loadEventFired").len();
        self.fill("#language", language);
        wait_until(|| {
            self.call("Browser.getVersion", json!({}));
            self.events("Page.loadEventFired").len() > loads
        });
    }

    /// Drops files on the page, each with its name and its text.
    pub fn drop_files(&mut self, files: &[(&str, &str)]) {
        self.evaluate(&format!(
            "{{ const dataTransfer = new DataTransfer();
                for (const [name, text] of {}) dataTransfer.items.add(new File([text], name));
                document.body.dispatchEvent(new DragEvent('drop', {{dataTransfer, bubbles: true}})) }}",
            json!(files)
        ));
    }

    pub fn download_to(&mut self, scratch: &Scratch) {
        let folder = json!({"behavior": "allow", "downloadPath": scratch.path("")});
        self.call("Page.setDownloadBehavior", folder);
    }

    pub fn paste(&mut self, text: &str) {
        self.evaluate(&format!(
            "{{ const clipboardData = new DataTransfer(); clipboardData.setData('text', {});
                document.body.dispatchEvent(new ClipboardEvent('paste', {{clipboardData, bubbles: true}})) }}",
            json!(text)
        ));
    }
}

impl Deref for Page {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl DerefMut for Page {
    fn deref_mut(&mut self) -> &mut Browser {
        &mut self.0
    }
}

/// No test may leave a script's error behind.
impl Drop for Page {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.evaluate("0");
            assert_eq!(self.events("Runtime.exceptionThrown"), [&Value::Null; 0]);
        }
    }
}
