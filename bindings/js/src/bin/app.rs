//! The board's `App` for the site, with no engine in it, so that the first move waits for little.
//!
//! `site/driver.js` gives it each input, and carries out the effects.

#![no_main]

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_games::app::{
    App, Effect, Fallible, Input, Job, Library, Now, Reply, SavedFile, Settings, read_last_in,
};
use mylly_games::play::Player;
use mylly_games::records::{Record, RecordFormat};
use mylly_js::{GameText, MoveOrder, json_of, post, take};
use serde::{Deserialize, Serialize};

/// With no clock the engine thinks this long, as in `mylly gui`.
const MOVE_TIME: Duration = Duration::from_millis(500);

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct Message {
    milliseconds: u64,
    date: String,
    /// These come after [`Outgoing::ListFiles`].
    files: Option<Vec<StoredFile>>,
    input: Incoming,
}

#[derive(Deserialize)]
struct StoredFile {
    id: String,
    name: String,
    folder: String,
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Incoming {
    /// This has the seed.
    Start(u64),
    /// The bytes are a `Request` as JSON.
    Request,
    Wake,
    Searched(u64, Result<String, String>),
    Saved(u64, Result<Option<String>, String>),
    Changed(String),
}

/// Most are the [`Effect`] of their name, with replies as JSON, and records as the text that is stored.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Outgoing {
    /// The input reads the saved files, and is to be given again with them.
    ListFiles(()),
    Reply(String),
    Publish(String),
    /// The request is for the engine's Worker.
    Run(()),
    Search(u64, MoveOrder),
    StopSearch(()),
    WakeAt(u64),
    SwitchFile(Option<String>),
    /// The last field says whether a move has been made.
    SaveGame(u64, String, bool),
    SaveAnalysis(Option<String>, String),
    DeleteAnalysis(String),
}

fn outgoing(effect: Effect) -> Outgoing {
    let text = |record: Box<Record>| RecordFormat::Pgn.text(&record);
    let send = |reply| Outgoing::Reply(json_of(&reply));
    match effect {
        Effect::Reply(reply) => send(reply),
        Effect::Publish(game) => Outgoing::Publish(json_of(&game)),
        Effect::Run(Job::Read(read)) => send(read().unwrap_or_else(Reply::refusal)),
        Effect::Run(Job::Advise(..) | Job::Review(_) | Job::Puzzle(_)) => Outgoing::Run(()),
        Effect::Run(Job::Solve(_)) => send(Reply::error("only the program can solve")),
        Effect::Run(Job::Upload(_)) => send(Reply::error("files go to the reader")),
        Effect::Search(version, search) => {
            let Player::Level(level) = search.player else {
                unreachable!("the settings name no other engine");
            };
            let order = MoveOrder {
                game: GameText::of(&search.game),
                level,
                seed: search.seed.to_string(),
                move_time: search.limits.move_time,
                clocks: search.limits.clocks,
                increments: search.limits.increments,
                moves_to_go: search.limits.moves_to_go,
            };
            Outgoing::Search(version, order)
        }
        Effect::StopSearch => Outgoing::StopSearch(()),
        Effect::WakeAt(time) => Outgoing::WakeAt(time.as_micros().div_ceil(1000) as u64),
        Effect::SwitchFile(file) => Outgoing::SwitchFile(file.map(|it| it.0)),
        Effect::SaveGame(version, record) => {
            let has_begun = !record.game.moves().is_empty();
            Outgoing::SaveGame(version, text(record), has_begun)
        }
        Effect::SaveAnalysis { replaces, record } => {
            Outgoing::SaveAnalysis(replaces.map(text), text(record))
        }
        Effect::DeleteAnalysis(id) => Outgoing::DeleteAnalysis(id),
    }
}

fn list(library: &mut Library, files: Vec<StoredFile>) {
    (library.games, library.analyses) = Default::default();
    for file in files {
        let list = match file.folder.as_str() {
            "games" => &mut library.games,
            _ => &mut library.analyses,
        };
        list.push(SavedFile {
            id: file.id,
            name: file.name,
            read: Arc::new(move || read_last_in(&file.text)),
        });
    }
}

fn handle(slot: &mut Option<App>, message: Message, bytes: Box<[u8]>) -> Fallible<Vec<Outgoing>> {
    let now = Now {
        time: Duration::from_millis(message.milliseconds),
        date: message.date,
    };
    let mut library = (slot.as_ref()).map_or_else(Library::default, |app| app.library.clone());
    let lacks_files = message.files.is_none();
    if let Some(files) = message.files {
        list(&mut library, files);
    }
    let input = match message.input {
        Incoming::Start(_) if lacks_files => return Ok(vec![Outgoing::ListFiles(())]),
        Incoming::Start(seed) => {
            let settings = Settings {
                limits: Limits::default().time(MOVE_TIME),
                seed,
                ..Settings::default()
            };
            *slot = Some(App::new(settings, library.clone(), &now));
            Input::Wake
        }
        Incoming::Request => Input::Request(serde_json::from_slice(&bytes)?),
        Incoming::Wake => Input::Wake,
        Incoming::Searched(version, chosen) => {
            let chosen = chosen.map_err(Into::into).and_then(|it| Ok(it.parse()?));
            Input::Searched(version, chosen)
        }
        Incoming::Saved(version, file) => Input::Saved(version, file.map_err(Into::into)),
        Incoming::Changed(text) => Input::Changed(read_last_in(&text)?.into()),
    };
    if lacks_files && matches!(&input, Input::Request(it) if it.reads_library()) {
        return Ok(vec![Outgoing::ListFiles(())]);
    }
    // A Worker that has failed is replaced by one with no App.
    let app = slot
        .as_mut()
        .ok_or("the board has stopped. Reload the page to go on")?;
    app.library = library;
    Ok(app.handle(&now, input).into_iter().map(outgoing).collect())
}

/// Takes a message and the bytes that go with it, and posts the list of effects.
///
/// # Safety
///
/// As for [`take`], for both buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn receive(json: *mut u8, json_length: usize, bytes: *mut u8, length: usize) {
    // SAFETY: the caller promises the same.
    let (json, bytes) = unsafe { (take(json, json_length), take(bytes, length)) };
    let effects = APP.with_borrow_mut(|app| handle(app, serde_json::from_slice(&json)?, bytes));
    post(&effects.unwrap_or_else(|why| vec![outgoing(Effect::Reply(Reply::refusal(why)))]));
}
