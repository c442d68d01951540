//! What passes between this module and `lib/runtime.js`, which has the same types.

use mylly_js::GameText;
use serde::{Deserialize, Serialize};

/// Each message comes with bytes, which most leave empty.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Incoming {
    /// The files are on this machine, so every search may wait for them.
    FilesAreLocal,
    /// The bytes are this file's.
    File(String),
    /// This file could not be fetched, for this reason.
    Failed(String, String),
    /// The bytes are more of the protocol's input. None end it.
    Input,
    /// Fetch all that this game needs, with or without the books.
    Load(u32, GameText, bool),
    Search(u32, GameText, Box<SearchOptions>),
    #[cfg(feature = "site")]
    Job(u32, Box<crate::jobs::Job>),
    Stop(u32),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchOptions {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<u64>,
    pub infinite: bool,
    /// These are options of the protocol, with their values.
    pub settings: Vec<(String, String)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outgoing<'a> {
    Fetch(&'a str),
    /// The protocol has read all of its input so far.
    WantsInput(()),
    Output(&'a str),
    /// The protocol has ended.
    Quit(()),
    Progress(u32, serde_json::Value),
    Done(u32, serde_json::Value),
    Refused(u32, String),
    Panic(String),
}

impl Outgoing<'_> {
    pub fn post(&self) {
        mylly_js::post(self);
    }
}
