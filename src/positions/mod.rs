//! The positions of any file that holds some: a file of positions, or records of games, each of
//! which stands for the position that it ends in. Every command that reads positions does so here.

#[cfg(test)]
mod tests;

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::notation::positions::{self as lines, begins_records};
pub(crate) use crate::notation::positions::{Entry, Purpose};
use crate::records::{self, Record};
use crate::rules::{Game, Rules};

/// How much of a file tells whether it is all records.
const HEAD_BYTES: u64 = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Line(u64),
    /// Among the games of a file of records, from 1.
    Game(u64),
}

impl Place {
    pub(crate) fn number(self) -> u64 {
        let (Self::Line(number) | Self::Game(number)) = self;
        number
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Game(number) => write!(f, "game {number}"),
        }
    }
}

#[derive(Debug)]
pub(crate) enum Event {
    Entry(Box<Entry>),
    /// A line or a game that cannot be read. Those after it still are.
    Fault(String),
    /// Something was skipped or assumed.
    Note(String),
}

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
        let games = records::Reader::open(source, Some(rules))?;
        return Ok(Box::new(
            games.map(move |event| Ok(from_records(event?, &rules))),
        ));
    }
    let events = lines::Reader::open(source, rules, purpose)?.flat_map(move |event| {
        let (line, event) = match event {
            Ok((line, lines::Event::Entry(entry))) => (line, Event::Entry(entry)),
            Ok((line, lines::Event::Fault(why))) => (line, Event::Fault(why)),
            Ok((line, lines::Event::Note(text))) => (line, Event::Note(text)),
            Ok((line, lines::Event::Record(text))) => return read_passage(line, &text, &rules),
            Err(error) => return vec![Err(error)],
        };
        vec![Ok((Place::Line(line), event))]
    });
    Ok(Box::new(events))
}

/// Reads a record that stands among the lines of a file of positions, from line `first` on.
fn read_passage(
    first: u64,
    lines: &[(u64, String)],
    rules: &Rules,
) -> Vec<io::Result<(Place, Event)>> {
    let text = Vec::from_iter(lines.iter().map(|(_, line)| line.as_str())).join("\n");
    let games = records::Reader::open(text.as_bytes(), Some(*rules));
    let mut events = Vec::new();
    for event in games.into_iter().flatten().flatten() {
        let (place, event) = from_records(event, rules);
        let line = match place {
            Place::Line(line) => lines.get((line as usize).wrapping_sub(1)).map(|it| it.0),
            Place::Game(_) => None,
        };
        events.push((Place::Line(line.unwrap_or(first)), event));
    }
    if events
        .iter()
        .all(|(_, event)| matches!(event, Event::Note(_)))
    {
        events.push((
            Place::Line(first),
            Event::Fault("it is no position and no game".into()),
        ));
    }
    events.into_iter().map(Ok).collect()
}

fn from_records(event: records::Event, rules: &Rules) -> (Place, Event) {
    match event {
        records::Event::Note(note) => (Place::Line(note.line), Event::Note(note.text)),
        records::Event::Fault(fault) => (Place::Line(fault.line), Event::Fault(fault.text)),
        records::Event::Game(number, record) => {
            let entry = |game| {
                Event::Entry(Box::new(Entry {
                    game,
                    sound_moves: Vec::new(),
                }))
            };
            (
                Place::Game(number),
                replay(&record, rules).map_or_else(Event::Fault, entry),
            )
        }
    }
}

/// The record's game under the command's own rules, since the record's draw rules may differ.
fn replay(record: &Record, rules: &Rules) -> Result<Game, String> {
    if !record.game.rules().plays_like(rules) {
        let [theirs, ours] =
            [record.game.rules(), rules].map(|it| it.preset_name().unwrap_or("of its own"));
        return Err(format!("the game has the rules {theirs}, not {ours}"));
    }
    let mut game =
        Game::from_position(*record.game.start(), *rules).map_err(|why| why.to_string())?;
    for turn in &record.turns {
        game.play_part(turn.played).map_err(|why| why.to_string())?;
    }
    Ok(game)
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
    mut keep: impl FnMut(Place, Entry) -> Result<T, String>,
) -> Result<Vec<T>, FileError> {
    let name = path.display();
    let unreadable = |error| FileError(format!("cannot read {name}: {error}"));
    let events = File::open(path).and_then(|file| read(file, rules, purpose));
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
