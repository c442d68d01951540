//! A copy of a match's journal as PGN.
//!
//! Each run writes it afresh from the journal and then appends, so it has every game once,
//! however the last run ended.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use super::journal::{self, Journal};
use super::{ArenaError, MatchSettings, PlayedGame};
use crate::records::RecordFormat;
use crate::util::files::Replacement;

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
        }
        let mut copy = Replacement::begin(path).map_err(ArenaError::file("write", path))?;
        let (mut written, mut is_new) = (Ok(()), true);
        journal::read(folder, |game| {
            is_new = false;
            let text = text(&game, settings)?;
            if written.is_ok() {
                written = copy.write_all(&text);
            }
            Ok(())
        })?;
        if is_new && fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            return Err(refused("it is not empty, and this match has no games yet"));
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
