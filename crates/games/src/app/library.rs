//! The games that the page may open: those that the board was started with, and the saved ones.

use std::sync::Arc;

use mylly_rules::Color;
use serde::Serialize;

use super::Fallible;
use super::records::read_last_in;
use crate::records::{GameResult, Record, RecordFormat};
use crate::words::Phrase;

const MAX_IMPORTED: usize = 100_000;

#[derive(Clone)]
pub struct SavedFile {
    /// The page knows a file only by this, which means nothing unless the file is a saved one.
    pub id: String,
    pub name: String,
    /// It is called only when the game is wanted.
    pub read: Arc<dyn Fn() -> Fallible<Record> + Send + Sync>,
}

impl SavedFile {
    pub(super) fn read(&self) -> Fallible<Record> {
        (self.read)()
    }
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LibraryEntry {
    id: String,
    names: [Option<String>; 2],
    result: String,
    unfinished: bool,
    turns: usize,
    rules: String,
    origin: Phrase,
    /// This is the name that an analysis was given.
    title: Option<String>,
}

impl LibraryEntry {
    fn of(record: &Record, id: String, origin: Phrase) -> Self {
        Self {
            id,
            names: Color::BOTH.map(|side| record.player(side).map(str::to_owned)),
            result: record.result.to_string(),
            unfinished: record.result == GameResult::Unfinished,
            turns: record.turns.len(),
            rules: record.rules().nearest_preset().0.to_owned(),
            origin,
            title: record.tag("StudyName").map(str::to_owned),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    imported: Vec<LibraryEntry>,
    games: Vec<LibraryEntry>,
    analyses: Vec<LibraryEntry>,
}

#[derive(Clone, Default)]
pub struct Library {
    /// The board was started with these games. As text, each takes a tenth of a record's memory.
    imported: Arc<Vec<(LibraryEntry, String)>>,
    /// In each of these two lists the newest comes first.
    pub games: Vec<SavedFile>,
    pub analyses: Vec<SavedFile>,
    pub has_tables: bool,
    /// The tables of the standard rules have every ending with up to this many men a side.
    pub solved_men: u32,
    /// The driver can solve these presets, and has yet to.
    pub solvable: Vec<&'static str>,
}

impl Library {
    pub fn import(&mut self, record: &Record, origin: Phrase) -> Result<(), String> {
        let number = self.imported.len();
        if number == MAX_IMPORTED {
            return Err(format!("the board takes {MAX_IMPORTED} games at most"));
        }
        let entry = LibraryEntry::of(record, format!("imported-{number}"), origin);
        Arc::make_mut(&mut self.imported).push((entry, RecordFormat::Json.text(record)));
        Ok(())
    }

    pub fn imported_count(&self) -> usize {
        self.imported.len()
    }

    pub(super) fn saved_game(&self, id: &str) -> Fallible<Record> {
        let file = self.games.iter().find(|it| it.id == id);
        file.ok_or("there is no such game")?.read()
    }

    pub(super) fn open(&self, id: &str) -> Fallible<Record> {
        if let Some((_, text)) = self.imported.iter().find(|it| it.0.id == id) {
            return read_last_in(text);
        }
        let analysis = self.analyses.iter().find(|it| it.id == id);
        analysis.map_or_else(|| self.saved_game(id), SavedFile::read)
    }

    /// A saved file that holds no sound game is left out.
    pub(super) fn list(&self) -> Listing {
        let entry = |it: &SavedFile| {
            let record = it.read().ok()?;
            Some(LibraryEntry::of(
                &record,
                it.id.clone(),
                Phrase::plain(&it.name),
            ))
        };
        Listing {
            imported: self.imported.iter().map(|it| it.0.clone()).collect(),
            games: self.games.iter().filter_map(entry).collect(),
            analyses: self.analyses.iter().filter_map(entry).collect(),
        }
    }
}
