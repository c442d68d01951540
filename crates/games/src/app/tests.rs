//! The app alone, with a made-up time, and the page's types.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use super::{App, Effect, Input, Now, Reply, Request, read_last};
use crate::records::{GameJson, RecordFormat};

/// This driver follows the game, and keeps the last of each kind of effect.
struct Script {
    app: App,
    game: Value,
    search: Option<u64>,
    wake_at: Option<u128>,
    save: Option<(u64, String)>,
}

fn at(milliseconds: u64) -> Now {
    let (time, date) = (Duration::from_millis(milliseconds), "2001.02.03".into());
    Now { time, date }
}

impl Script {
    /// A person has White against level 3, with a pace of 100 ms.
    fn begin(clock: Option<&str>) -> Self {
        let app = App::new(Default::default(), Default::default(), &at(0));
        let (game, search, wake_at, save) = Default::default();
        let mut script = Self {
            app,
            game,
            search,
            wake_at,
            save,
        };
        let line = json!({"rules": "standard", "start": null, "moves": []});
        let new =
            json!({"line": line, "players": ["person", {"level": 3}], "clock": clock, "pace": 100});
        script.ask(0, "begin", new);
        script
    }

    fn give(&mut self, time: u64, input: Input) {
        for effect in self.app.handle(&at(time), input) {
            match effect {
                Effect::Publish(reply) => self.game = json!(reply),
                Effect::Search(version, _) => self.search = Some(version),
                Effect::StopSearch => self.search = None,
                Effect::WakeAt(time) => self.wake_at = Some(time.as_millis()),
                Effect::SaveGame(version, record) => {
                    self.save = Some((version, RecordFormat::Pgn.text(&record)))
                }
                _ => {}
            }
        }
    }

    fn ask(&mut self, time: u64, name: &str, body: Value) {
        let request = serde_json::from_value(json!({"name": name, "body": body}));
        self.give(time, Input::Request(request.unwrap()));
    }

    fn act(&mut self, time: u64, action: Value) {
        let body = json!({"version": self.game["version"], "action": action});
        self.ask(time, "act", body);
    }

    /// Lets the save succeed, and returns its text.
    fn saved(&mut self, time: u64) -> String {
        let (version, text) = self.save.take().unwrap();
        self.give(time, Input::Saved(version, Ok(None)));
        text
    }
}

#[test]
fn clocks_run_by_the_time_that_is_given_and_a_flag_falls_at_its_wake_up() {
    let mut script = Script::begin(Some("10+1"));
    script.act(60_000, json!({"move": "d6"}));
    script.saved(60_000);
    assert_eq!((script.search, script.wake_at), (None, Some(60_100)));
    script.give(60_100, Input::Wake);
    let answer = Input::Searched(script.search.unwrap(), Ok("f4".parse().unwrap()));
    script.give(62_600, answer);
    script.saved(62_600);
    // White's first move was free. Black spent 2.5 seconds after the pace, and earned one.
    assert_eq!(script.game["clock"]["left"], json!([10_000, 8500]));
    assert_eq!(script.wake_at, Some(72_600));
    script.give(72_599, Input::Wake);
    assert!(script.save.is_none());
    script.give(72_600, Input::Wake);
    let text = script.saved(72_600);
    assert!(text.contains("2001.02.03") && text.contains("1. d6 f4 0-1"));
    assert_eq!(script.game["ending"]["id"], "won-on-time");
}

#[test]
fn a_move_is_shown_only_once_saved_and_a_search_that_was_called_off_is_ignored() {
    let mut script = Script::begin(None);
    script.act(0, json!({"move": "d6"}));
    script.give(100, Input::Wake);
    assert_eq!(script.game["state"]["turn"], "white");
    script.saved(100);
    assert_eq!(script.game["state"]["turn"], "black");
    let search = script.search.unwrap();
    script.act(200, json!("undo"));
    script.give(300, Input::Searched(search, Ok("f4".parse().unwrap())));
    assert!(!script.saved(300).contains("f4") && script.search.is_none());
    assert_eq!(script.game["state"]["history"], json!([]));
}

#[test]
fn taking_turns_back_takes_back_their_increments() {
    let mut script = Script::begin(Some("60+10"));
    let mut act = |time, action| {
        script.act(time, action);
        script.saved(time);
        script.game["clock"]["left"].clone()
    };
    act(0, json!({"players": ["person", "person"]}));
    act(0, json!({"move": "d6"}));
    for second in 1..=4 {
        assert_eq!(
            act(second * 1000, json!({"move": "f4"}))[1],
            70_000 - second * 1000
        );
        assert_eq!(
            act(second * 1000, json!("undo")),
            json!([60_000, 60_000 - second * 1000])
        );
    }
    // A turn that is played in a pause earns nothing, and so gives nothing back.
    for action in [
        json!("pause"),
        json!({"move": "f4"}),
        json!("undo"),
        json!("undo"),
    ] {
        assert_eq!(act(4000, action), json!([60_000, 56_000]));
    }
}

#[test]
fn a_game_that_went_on_elsewhere_is_followed_before_its_flag_falls() {
    let mut script = Script::begin(Some("1+0"));
    script.act(0, json!({"players": ["person", "person"]}));
    script.saved(0);
    script.act(0, json!({"move": "d6"}));
    let (version, text) = script.save.take().unwrap();
    script.give(0, Input::Saved(version, Ok(Some("file".into()))));
    let longer = read_last(text.replace("1. d6", "1. d6 f4 2. b4").as_bytes()).unwrap();
    script.give(5000, Input::Changed(longer.into()));
    assert_eq!(script.game["state"]["history"][2]["move"], "b4");
    assert!(script.save.is_none() && script.game["result"] == "*" && script.game["paused"] == true);
    script.act(5000, json!({"players": ["person", {"level": 1}]}));
    script.saved(5000);
    assert_eq!(script.game["paused"], false);
}

#[test]
fn an_engine_is_not_charged_for_a_wake_up_that_came_late() {
    let mut script = Script::begin(Some("1+0"));
    script.act(0, json!({"move": "d6"}));
    script.saved(0);
    script.give(5000, Input::Wake);
    assert!(script.search.is_some() && script.save.is_none());
    assert_eq!(script.wake_at, Some(6000));
}

/// Collects the TypeScript of each type that is visited, and of all that it needs, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            let (docs, declaration) = (T::docs().unwrap_or_default(), T::decl(&self.0));
            let text = format!("\n{docs}export {declaration}\n");
            self.1.insert(T::ident(&self.0), text);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_s_types_are_up_to_date() {
    const HOW: &str = "run `MYLLY_WRITE_TYPES=1 cargo test --lib page_s_types`";
    // A packed crate, which has this file, has no page beside it.
    if std::path::Path::new("Cargo.toml.orig").exists() {
        return;
    }
    let mut types = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    types.visit::<Request>();
    types.visit::<Reply>();
    types.visit::<GameJson>();
    let declarations = String::from_iter(types.1.into_values()).replace(" \n", "\n");
    let text = format!("// Made from the Rust types. After a change, {HOW}.\n{declarations}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/page/types.d.ts");
    if std::env::var_os("MYLLY_WRITE_TYPES").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(text.lines()), "{path} is stale: {HOW}");
}
