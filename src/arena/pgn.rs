//! A copy of a match's journal as PGN.
//!
//! Each run writes it afresh from the journal and then appends, so it has every game once,
//! however the last run ended. The journal tells what earlier runs wrote, so it needs no checksum.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use mylly_games::records::{Record, RecordFormat};
use mylly_host::files::Replacement;
use mylly_host::outputs::check_output;

use super::journal::Journal;
use super::{ArenaError, MatchSettings, PlayedGame, journal};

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
        force: bool,
    ) -> Result<Self, ArenaError> {
        let refused = |why| ArenaError::Refused(format!("cannot write {}: {why}", path.display()));
        if Journal::owns(folder, path) {
            return Err(refused("it is one of the match's own files"));
        } else if path == Path::new("-") {
            return Err(refused("--pgn needs the name of a file"));
        }
        let mut copy = Replacement::begin(path).map_err(ArenaError::file("write", path))?;
        let mut written = Ok(());
        journal::read(folder, |game| {
            let text = text(&game.to_record(&settings.engines)?)?;
            if written.is_ok() {
                written = copy.write_all(&text);
            }
            Ok(())
        })?;
        let is_ours = |old: &Path| {
            let as_now = |game: &PlayedGame| game.to_record(&settings.engines);
            let as_at_first = |game: &PlayedGame| Ok(in_first_form(as_now(game)?, game));
            Ok(is_copy(old, folder, as_now)? || is_copy(old, folder, as_at_first)?)
        };
        let file = (written.and_then(|()| check_output(path, force, is_ours)))
            .and_then(|()| copy.commit())
            .and_then(|()| OpenOptions::new().append(true).open(path));
        Ok(Self {
            path,
            file: file.map_err(ArenaError::file("write", path))?,
            settings,
        })
    }

    pub(super) fn append(&mut self, game: &PlayedGame) -> Result<(), ArenaError> {
        let text = game
            .to_record(&self.settings.engines)
            .and_then(|record| text(&record));
        let written = text
            .map_err(io::Error::other)
            .and_then(|text| self.file.write_all(&text));
        written.map_err(ArenaError::file("write", self.path))
    }
}

/// Whether the file holds the journal's games and nothing else. A kill may have cut it anywhere.
fn is_copy(
    path: &Path,
    folder: &Path,
    record: impl Fn(&PlayedGame) -> Result<Record, String>,
) -> io::Result<bool> {
    let (mut file, mut agrees) = (BufReader::new(File::open(path)?), true);
    let read = journal::read(folder, |game| {
        if agrees {
            let (text, mut found) = (text(&record(&game)?)?, Vec::new());
            let read = (&mut file).take(text.len() as u64).read_to_end(&mut found);
            agrees = read.is_ok() && text.starts_with(&found);
        }
        Ok(())
    });
    read.map_err(io::Error::other)?;
    Ok(agrees && file.read(&mut [0])? == 0)
}

/// The game as mylly 0.1.0 wrote it: with fewer tags, its own reasons, and mates counted in moves.
fn in_first_form(mut record: Record, game: &PlayedGame) -> Record {
    const TAGS: &str = "Date Round White Black WhiteLimits BlackLimits GameStartTime Forfeit";
    record
        .tags
        .retain(|name, _| TAGS.split(' ').any(|it| it == name));
    let set = record.set_tag("Termination", &game.reason);
    set.expect("the tag is one that can be set");
    let first = record.turns.len() - game.moves.len();
    for (turn, score) in record.turns[first..].iter_mut().zip(&game.scores) {
        if let Some(moves) = score.as_deref().and_then(|it| it.strip_prefix("mate "))
            && let Some((sign, rest)) = turn.comment.split_once('M')
        {
            let rest = rest.trim_start_matches(|it: char| it.is_ascii_digit());
            turn.comment = format!("{sign}M{}{rest}", moves.trim_start_matches('-'));
        }
    }
    record
}

fn text(record: &Record) -> Result<Vec<u8>, String> {
    let mut text = Vec::new();
    let written = RecordFormat::Pgn.write(record, &mut text);
    written.map(|()| text).map_err(|error| error.to_string())
}
