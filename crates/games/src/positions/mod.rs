//! The positions of any file that holds some: a file of positions, or records of games, each of
//! which stands for the position that it ends in. Every command that reads positions does so here.

mod bare;
mod cells;
mod event;
mod games;
mod header;
mod json;
mod kind;
mod passage;
mod reader;
mod row;
mod words;
mod write;

use std::fmt::Display;
use std::io::{self, Read};

pub use event::{Event, Place};
use kind::{FileKind, kind_of, may_pause};
use mylly_rules::Rules;
use reader::PositionReader;
pub use row::{Entry, Purpose};
pub use write::{Cell, Column, RowFormat, write_header};

use crate::records::{Record, RecordEvent, RecordReader, Remark, lines_of, pausing_lines_of};

pub type Events<'a> = Box<dyn Iterator<Item = io::Result<(Place, Event)>> + 'a>;

/// Yields what `source` holds, in order and in bounded memory. With no `rules`, those that the
/// file names count, or else the standard ones. All its entries have the same rules. A pause of
/// `source` is passed on where nothing is half read.
pub fn read<'a>(
    source: impl Read + 'a,
    rules: impl Into<Option<Rules>>,
    purpose: Purpose,
) -> Events<'a> {
    let (mut lines, mut rules) = (pausing_lines_of(source, may_pause()), rules.into());
    if kind_of(&mut lines) != FileKind::Records {
        return Box::new(PositionReader::new(lines, rules, purpose));
    }
    let games = RecordReader::of_lines(lines, rules);
    Box::new(games.map(move |event| Ok(games::as_position(event?, &mut rules))))
}

/// The games of any file. Each row of a file of positions is a game that ends in its position.
pub fn read_games<'a>(
    source: impl Read + 'a,
    assumed: Option<Rules>,
) -> Box<dyn Iterator<Item = io::Result<RecordEvent>> + 'a> {
    let mut lines = lines_of(source);
    if kind_of(&mut lines) != FileKind::Table {
        return Box::new(RecordReader::of_lines(lines, assumed));
    }
    let mut games = 0;
    let mut as_game = move |(place, event): (Place, Event)| {
        games += u64::from(!matches!(event, Event::Note(_)));
        match event {
            Event::Entry(entry) => RecordEvent::Game(games, Box::new(Record::new(entry.game))),
            Event::Fault(why) => RecordEvent::Fault(Remark::new(place.number(), why)),
            Event::Note(text) => RecordEvent::Note(Remark::new(place.number(), text)),
        }
    };
    let note = "took this as a file of positions; the columns beside them are left out";
    let note = Ok((Place::Line(1), Event::Note(note.into())));
    let events = [note]
        .into_iter()
        .chain(PositionReader::new(lines, assumed, Purpose::Positions));
    Box::new(events.map(move |event| event.map(&mut as_game)))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

/// Reads all positions of `source`, for commands that need them before they begin. It logs the
/// notes, and stops at the first fault, finished game, or entry that `keep` refuses.
pub fn read_whole<T>(
    source: io::Result<impl Read>,
    name: impl Display,
    rules: impl Into<Option<Rules>>,
    purpose: Purpose,
    mut keep: impl FnMut(Place, Entry) -> Result<T, String>,
) -> Result<Vec<T>, FileError> {
    let unreadable = |error| FileError(format!("cannot read {name}: {error}"));
    let mut kept = Vec::new();
    for event in read(source.map_err(unreadable)?, rules, purpose) {
        let (place, event) = event.map_err(unreadable)?;
        let item = match event {
            Event::Note(text) => {
                log::warn!("{name}, {place}: {text}");
                continue;
            }
            Event::Fault(why) => Err(why),
            Event::Entry(entry) => match entry.game.outcome() {
                // A whole game may yet be cut down to an opening.
                Some(outcome) if purpose != Purpose::Openings => {
                    Err(format!("the game is already over ({outcome})"))
                }
                _ => keep(place, *entry),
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
