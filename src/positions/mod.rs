//! The positions of any file that holds some: a file of positions, or records of games, each of
//! which stands for the position that it ends in. Every command that reads positions does so here.

mod bare;
mod cells;
mod games;
mod header;
mod json;
mod kind;
mod passage;
mod reader;
mod row;
#[cfg(test)]
mod tests;
mod words;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use games::read_games;
use kind::{FileKind, kind_of};
use reader::Reader;
pub(crate) use reader::{Event, Place};
pub(crate) use row::{Entry, Purpose};
pub(crate) use write::{Cell, Column, RowFormat, write_header};

use crate::records::{RecordReader, lines_of};
use crate::rules::Rules;

pub(crate) type Events<'a> = Box<dyn Iterator<Item = io::Result<(Place, Event)>> + 'a>;

/// Yields what `source` holds, in order and in bounded memory. With no `rules`, those that the
/// file names count, or else the standard ones. All its entries have the same rules.
pub(crate) fn read<'a>(
    source: impl Read + 'a,
    rules: impl Into<Option<Rules>>,
    purpose: Purpose,
) -> io::Result<Events<'a>> {
    let (mut lines, mut rules) = (lines_of(source), rules.into());
    if kind_of(&mut lines) != FileKind::Records {
        return Ok(Box::new(Reader::new(lines, rules, purpose)));
    }
    let games = RecordReader::of_lines(lines, rules);
    Ok(Box::new(games.map(move |event| {
        Ok(games::as_position(event?, &mut rules))
    })))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct FileError(String);

/// For commands that need every position of a file before they begin: logs the notes, and stops at
/// the first fault, finished game, or entry that `keep` refuses.
pub(crate) fn read_file<T>(
    path: &Path,
    rules: impl Into<Option<Rules>>,
    purpose: Purpose,
    keep: impl FnMut(Place, Entry) -> Result<T, String>,
) -> Result<Vec<T>, FileError> {
    read_whole(File::open(path), path, rules, purpose, keep)
}

/// Like [`read_file`], where `path` is only the name of `source`.
pub(crate) fn read_whole<T>(
    source: io::Result<impl Read>,
    path: &Path,
    rules: impl Into<Option<Rules>>,
    purpose: Purpose,
    mut keep: impl FnMut(Place, Entry) -> Result<T, String>,
) -> Result<Vec<T>, FileError> {
    let name = path.display();
    let unreadable = |error| FileError(format!("cannot read {name}: {error}"));
    let events = source.and_then(|source| read(source, rules, purpose));
    let mut kept = Vec::new();
    for event in events.map_err(unreadable)? {
        let (place, event) = event.map_err(unreadable)?;
        let item = match event {
            Event::Note(text) => {
                log::warn!("{name}, {place}: {text}");
                continue;
            }
            Event::Fault(why) => Err(why),
            Event::Entry(entry) => match entry.game.outcome() {
                Some(outcome) => Err(format!("the game is already over ({outcome})")),
                None => keep(place, *entry),
            },
        };
        kept.push(item.map_err(|why| FileError(format!("{name}, {place}: {why}")))?);
    }
    match purpose {
        _ if !kept.is_empty() => Ok(kept),
        Purpose::Openings => Err(FileError(format!("{name} has no openings"))),
        _ => Err(FileError(format!("{name} holds no position"))),
    }
}
