//! The positions of any file that holds some: a file of positions, or records of games, each of
//! which stands for the position that it ends in. Every command that reads positions does so here.

mod bare;
mod cells;
mod header;
mod json;
mod passage;
mod reader;
mod row;
#[cfg(test)]
mod tests;
mod words;
mod write;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

pub(crate) use reader::{Event, Place};
use reader::{Reader, begins_records};
pub(crate) use row::{Entry, Purpose};
pub(crate) use write::{Cell, Column, RowFormat, write_header};

use crate::records::{Record, RecordEvent, RecordReader};
use crate::rules::{Game, Rules};
use crate::util::text::Lines;

/// How much of a file tells whether it is all records.
const HEAD_BYTES: u64 = 8 << 10;

pub(crate) type Events<'a> = Box<dyn Iterator<Item = io::Result<(Place, Event)>> + 'a>;

/// Yields what `source` holds, in order and in bounded memory.
pub(crate) fn read<'a>(
    mut source: impl Read + 'a,
    rules: Rules,
    purpose: Purpose,
) -> io::Result<Events<'a>> {
    let mut head = Vec::new();
    (&mut source).take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_records = begins_records(&head);
    let source = Cursor::new(head).chain(source);
    if is_records {
        let games = RecordReader::new(source, Some(rules))?;
        let events = games.map(move |event| Ok(from_records(event?, &rules)));
        return Ok(Box::new(events));
    }
    let lines = Lines::open(source)?;
    Ok(Box::new(Reader::new(lines, rules, purpose, read_passage)))
}

/// Reads a record that stands among the lines of a file of positions.
fn read_passage(lines: &[(u64, String)], rules: &Rules) -> Vec<(Place, Event)> {
    let text = Vec::from_iter(lines.iter().map(|(_, line)| line.as_str())).join("\n");
    let games = RecordReader::new(text.as_bytes(), Some(*rules));
    let (first, mut events) = (Place::Line(lines[0].0), Vec::new());
    for event in games.into_iter().flatten().flatten() {
        let (place, event) = from_records(event, rules);
        let line = match place {
            Place::Line(line) => lines.get((line as usize).wrapping_sub(1)),
            Place::Game(_) => None,
        };
        events.push((line.map_or(first, |it| Place::Line(it.0)), event));
    }
    if events.iter().all(|it| matches!(it.1, Event::Note(_))) {
        events.push((first, Event::Fault("it is no position and no game".into())));
    }
    events
}

fn from_records(event: RecordEvent, rules: &Rules) -> (Place, Event) {
    match event {
        RecordEvent::Note(note) => (Place::Line(note.line), Event::Note(note.text)),
        RecordEvent::Fault(fault) => (Place::Line(fault.line), Event::Fault(fault.text)),
        RecordEvent::Game(number, record) => {
            let event = replay(&record, rules).map_or_else(Event::Fault, Event::Entry);
            (Place::Game(number), event)
        }
    }
}

/// The record's game under the command's own rules, since the record's draw rules may differ.
fn replay(record: &Record, rules: &Rules) -> Result<Box<Entry>, String> {
    if !record.game.rules().plays_like(rules) {
        let [theirs, ours] = [record.rules(), rules];
        return Err(format!("the game has the rules {theirs}, not {ours}"));
    }
    let mut game =
        Game::from_position(*record.game.start(), *rules).map_err(|why| why.to_string())?;
    for &turn in record.game.moves() {
        game.play_part(turn).map_err(|why| why.to_string())?;
    }
    let sound_moves = Vec::new();
    Ok(Box::new(Entry { game, sound_moves }))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct FileError(String);

/// For commands that need every position of a file before they begin: logs the notes, and stops at
/// the first fault, finished game, or entry that `keep` refuses.
pub(crate) fn read_file<T>(
    path: &Path,
    rules: Rules,
    purpose: Purpose,
    keep: impl FnMut(Place, Entry) -> Result<T, String>,
) -> Result<Vec<T>, FileError> {
    read_whole(File::open(path), path, rules, purpose, keep)
}

/// Like [`read_file`], where `path` is only the name of `source`.
pub(crate) fn read_whole<T>(
    source: io::Result<impl Read>,
    path: &Path,
    rules: Rules,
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
