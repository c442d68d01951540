//! A copy of a match's journal as PGN.
//!
//! Each run writes it afresh from the journal and then appends, so it has every game once,
//! however the last run ended.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use super::journal::{self, Journal};
use super::{ArenaError, MatchSettings, PlayedGame};
use crate::records::RecordFormat;
use crate::util::files::{Replacement, is_taken};

pub(super) struct PgnCopy<'a> {
    path: &'a Path,
    file: File,
    settings: &'a MatchSettings,
}

impl<'a> PgnCopy<'a> {
    /// The journal in `folder` must be open.
    pub(super) fn begin(
        path: &'a Path,
        folder: &Path,
        settings: &'a MatchSettings,
    ) -> Result<Self, ArenaError> {
        let refused = |why| ArenaError::Refused(format!("cannot write {}: {why}", path.display()));
        if Journal::owns(folder, path) {
            return Err(refused("it is one of the match's own files"));
        } else if path == Path::new("-") {
            return Err(refused("--pgn needs the name of a file"));
        }
        let mut copy = Replacement::begin(path).map_err(ArenaError::file("write", path))?;
        let (mut written, mut first_game) = (Ok(()), None);
        journal::read(folder, |game| {
            let text = text(&game, settings)?;
            if written.is_ok() {
                written = copy.write_all(&text);
            }
            first_game.get_or_insert(text);
            Ok(())
        })?;
        if is_taken(path) {
            let first_game = first_game
                .ok_or_else(|| refused("it is not empty, and this match has no games yet"))?;
            if !begins_like(path, &first_game).map_err(ArenaError::file("read", path))? {
                return Err(refused("it is not empty, and is no copy of this match"));
            }
        }
        let file = (written.and_then(|()| copy.commit()))
            .and_then(|()| OpenOptions::new().append(true).open(path));
        Ok(Self {
            path,
            file: file.map_err(ArenaError::file("write", path))?,
            settings,
        })
    }

    pub(super) fn append(&mut self, game: &PlayedGame) -> Result<(), ArenaError> {
        let text = text(game, self.settings).map_err(io::Error::other);
        let written = text.and_then(|text| self.file.write_all(&text));
        written.map_err(ArenaError::file("write", self.path))
    }
}

/// Whether the file begins with `game`, or with a part of it that a kill has left.
fn begins_like(path: &Path, game: &[u8]) -> io::Result<bool> {
    let mut head = Vec::new();
    (File::open(path)?.take(game.len() as u64)).read_to_end(&mut head)?;
    Ok(game.starts_with(&head))
}

fn text(game: &PlayedGame, settings: &MatchSettings) -> Result<Vec<u8>, String> {
    let mut record = game.to_record()?;
    for (tag, name) in [("WhiteLimits", &game.white), ("BlackLimits", &game.black)] {
        let engine = settings.engines.iter().find(|engine| engine.name == *name);
        let limits = engine.map(|engine| engine.time_control.to_string());
        let set = record.set_tag(tag, &limits.unwrap_or_default());
        set.expect("the tag is one that can be set");
    }
    let mut text = Vec::new();
    let written = RecordFormat::Pgn.write(&record, &mut text);
    written.map(|()| text).map_err(|error| error.to_string())
}
