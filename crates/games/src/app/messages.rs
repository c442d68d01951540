//! What passes between the page, the app and its driver.
//!
//! `web/page/types.d.ts` is made from [`Request`] and [`Reply`], by a test in `tests.rs`.

use std::time::Duration;

use mylly_rules::{Game, Move};
use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::game::{Action, GameView, NewGame};
use super::library::Listing;
use super::line::{GameLine, Snapshot};
use super::pack::OwnPuzzle;
use super::records::{Reading, RecordJson};
use super::review::ReviewUpdate;
use super::training::PuzzleChoice;
use super::{Fallible, MoveSearch, Question, SolveOrder, SolveStatus};
use crate::puzzles::{Puzzle, Topic};
use crate::records::Record;
use crate::words::{Catalogue, Phrase, fault_phrase};

/// This is all that the page can ask. No request names a program, a file or an engine's option.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", content = "body", rename_all = "lowercase")]
#[serde(deny_unknown_fields)]
pub enum Request {
    Hello,
    /// Send the messages in the first of these languages that mylly has.
    Words(Vec<String>),
    /// Explain these rules in words.
    Rules(String),
    State(GameLine),
    Advise(Question),
    /// Send the game that is being played, now and after each change.
    Follow,
    /// `version` is that of the game as the page showed it.
    Act {
        version: u64,
        action: Action,
    },
    Begin(NewGame),
    Resume(String),
    /// Send the record of the game that is being played.
    Played,
    Library,
    Open(String),
    /// The first line names the board's rules, and the bytes of a file follow.
    Upload(#[cfg_attr(test, ts(type = "Blob"))] Vec<u8>),
    /// `rules` are those of the board.
    Paste {
        text: String,
        rules: String,
    },
    Pgn(RecordJson),
    /// Send the analysis that was changed last.
    Study,
    /// Save an analysis. `replaces` is how it stood when the page last opened or saved it.
    Save {
        replaces: Option<RecordJson>,
        record: RecordJson,
    },
    /// Delete the analysis with this id.
    Delete(String),
    Review(RecordJson),
    Puzzle(PuzzleChoice),
    /// Write these as a puzzle pack.
    Pack(Vec<OwnPuzzle>),
    Solve(SolveOrder),
}

impl Request {
    pub fn reads_library(&self) -> bool {
        use Request::{Delete, Hello, Library, Open, Resume, Study};
        matches!(
            self,
            Delete(_) | Hello | Library | Open(_) | Resume(_) | Study
        )
    }
}

/// Where a request has several replies, each replaces the one before, so a driver may skip some.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Reply {
    Hello(Hello),
    Words(Catalogue),
    Rules((Phrase, Vec<Phrase>)),
    State(Box<Snapshot>),
    Advice(Advice),
    Game(Box<GameView>),
    Library(Listing),
    Record(Option<RecordJson>),
    Reading(Reading),
    /// This is the text of a file.
    Pgn(String),
    /// An analysis is saved, or deleted.
    Done,
    Review(ReviewUpdate),
    Puzzle(Puzzle),
    Solve(SolveStatus),
    /// `error` is in English. The page prefers the phrase, if there is one.
    Error {
        error: String,
        phrase: Option<Phrase>,
    },
}

impl Reply {
    pub fn of_upload(bytes: &[u8]) -> Fallible<Self> {
        Reading::of_upload(bytes).map(Self::Reading)
    }

    pub fn error(cause: impl ToString) -> Self {
        let error = cause.to_string();
        Self::Error {
            error,
            phrase: None,
        }
    }

    /// Like [`Reply::error`], but with words for people where the cause has any.
    pub fn refusal(cause: Box<dyn std::error::Error + Send + Sync>) -> Self {
        Self::Error {
            error: cause.to_string(),
            phrase: Some(fault_phrase(&*cause)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hello {
    /// mylly itself is not among these.
    pub(super) engines: Vec<String>,
    pub(super) presets: Vec<&'static str>,
    pub(super) solvable: Vec<&'static str>,
    pub(super) levels: u8,
    pub(super) rules: String,
    pub(super) tables: bool,
    /// Only an ending of which every value is known is offered.
    pub(super) topics: Vec<Topic>,
    pub(super) imported: usize,
}

pub struct Now {
    /// This is counted from any fixed origin.
    pub time: Duration,
    /// This is written as in PGN, such as `2026.12.30`.
    pub date: String,
}

/// This counts the changes to the game, so that what was meant for one position is never done to another.
type Version = u64;

pub enum Input {
    Request(Request),
    Wake,
    Searched(Version, Fallible<Move>),
    /// This gives the id of the game's file. A game has none before its first move.
    Saved(Version, Fallible<Option<String>>),
    /// Another program has saved this in the game's file. It comes before any other input.
    Changed(Box<Record>),
    /// The engine of this name had ended between its moves, and was started again.
    Restarted(String),
}

/// The driver carries these out in order.
pub enum Effect {
    /// Send this to the latest request.
    Reply(Reply),
    /// Send this to each earlier [`Request::Follow`] whose page still listens.
    Publish(Reply),
    /// Run this job, which replies to the latest request itself, until the page no longer listens.
    Run(Job),
    /// Answer with [`Input::Searched`].
    Search(Version, Box<MoveSearch>),
    StopSearch,
    /// Give [`Input::Wake`] at this time. It replaces any earlier wake-up.
    WakeAt(Duration),
    /// Save the game from now on in the file with this id, which held this record, or in a new one.
    SwitchFile(Option<(String, Box<Record>)>),
    /// Answer with [`Input::Saved`] before any other request.
    SaveGame(Version, Box<Record>),
    /// Save `record` among the analyses, and reply with [`Reply::Done`].
    ///
    /// It takes the place of the analysis that holds just `replaces`, or else a new one. So when
    /// two tabs change one tree, the second finds it changed, and nothing is lost.
    SaveAnalysis {
        replaces: Option<Box<Record>>,
        record: Box<Record>,
    },
    /// Delete the analysis with this id, and reply with [`Reply::Done`].
    DeleteAnalysis(String),
}

/// This work may take seconds, so the driver gives it to a thread or a worker.
pub enum Job {
    Advise(Box<Game>, Question),
    Review(RecordJson),
    Puzzle(PuzzleChoice),
    /// The page asks for it only if [`Library::solvable`](super::Library) lists any rules.
    Solve(SolveOrder),
    /// [`Reply::of_upload`] gives the one reply. On the site that is a module of its own.
    Upload(Vec<u8>),
    /// This needs no engine, and gives the one reply.
    Read(Box<dyn FnOnce() -> Fallible<Reply> + Send>),
}
