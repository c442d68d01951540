//! The games that the page may open: those of the command line, and the saved ones.
//!
//! The page knows a file only by a number, which means nothing unless the file is on a shelf.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::outlet::Outcome;
use super::sheet::read_one;
use crate::play::{Shelf, as_text, saved_files};
use crate::records::{GameResult, Record, RecordFormat};
use crate::rules::Color;

const MAX_GIVEN: usize = 100_000;
/// Of each shelf, the newest.
const MAX_SAVED: usize = 100;

#[derive(Clone, Serialize)]
pub(super) struct Entry {
    id: String,
    names: [Option<String>; 2],
    result: String,
    unfinished: bool,
    turns: usize,
    rules: String,
    origin: String,
}

impl Entry {
    fn of(record: &Record, id: String, origin: String) -> Self {
        Self {
            id,
            names: Color::BOTH.map(|side| record.player(side).map(str::to_owned)),
            result: record.result.to_string(),
            unfinished: record.result == GameResult::Unfinished,
            turns: record.turns.len(),
            rules: record.rules().nearest_preset().0.to_owned(),
            origin,
        }
    }
}

/// The games of the command line. They are held as text, which is a tenth of a record's size.
#[derive(Default)]
pub(crate) struct Given(Vec<(Entry, Vec<u8>)>);

impl Given {
    pub(crate) fn add(&mut self, record: &Record, origin: String) -> Result<(), String> {
        if self.0.len() == MAX_GIVEN {
            return Err(format!("the board takes {MAX_GIVEN} games at most"));
        }
        let entry = Entry::of(record, format!("given-{}", self.0.len()), origin);
        self.0.push((entry, as_text(record, RecordFormat::Json)));
        Ok(())
    }
}

#[derive(Serialize)]
pub(super) struct Listing<'a> {
    given: Vec<&'a Entry>,
    games: Vec<Entry>,
    analyses: Vec<Entry>,
}

pub(super) struct Library {
    given: Given,
    hasher: RandomState,
}

impl Library {
    pub(super) fn new(given: Given) -> Self {
        let hasher = RandomState::new();
        Self { given, hasher }
    }

    pub(super) fn given_count(&self) -> usize {
        self.given.0.len()
    }

    fn id(&self, file: &Path) -> String {
        format!("saved-{:x}", self.hasher.hash_one(file))
    }

    /// A saved file that cannot be read is left out.
    pub(super) fn list(&self) -> Listing<'_> {
        let entry = |file: PathBuf| {
            let origin = file.file_stem()?.to_string_lossy().into_owned();
            Some(Entry::of(&read_file(&file).ok()?, self.id(&file), origin))
        };
        let [games, analyses] = [Shelf::Games, Shelf::Analyses].map(|shelf| {
            let files = saved_files(shelf).into_iter().take(MAX_SAVED);
            files.filter_map(entry).collect()
        });
        Listing {
            given: self.given.0.iter().map(|(entry, _)| entry).collect(),
            games,
            analyses,
        }
    }

    pub(super) fn file(&self, shelf: Shelf, id: &str) -> Outcome<PathBuf> {
        let found = saved_files(shelf).into_iter().find(|it| self.id(it) == id);
        Ok(found.ok_or("there is no such game")?)
    }

    pub(super) fn open(&self, id: &str) -> Outcome<Record> {
        if let Some((_, text)) = self.given.0.iter().find(|(entry, _)| entry.id == id) {
            return read_one(&text[..]);
        }
        let file = self.file(Shelf::Games, id);
        read_file(&file.or_else(|_| self.file(Shelf::Analyses, id))?)
    }
}

pub(super) fn read_file(file: &Path) -> Outcome<Record> {
    read_one(File::open(file)?)
}
