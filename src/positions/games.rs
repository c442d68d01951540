//! Games as positions, and positions as games.

use std::io::{self, Read};

use super::kind::{FileKind, kind_of};
use super::reader::{Event, Place, Reader};
use super::row::{Entry, Purpose};
use crate::records::{Record, RecordEvent, RecordReader, Remark, lines_of};
use crate::rules::{Game, Rules};

/// The games of any file. Each row of a file of positions is a game that ends in its position.
pub(crate) fn read_games<'a>(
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
        .chain(Reader::new(lines, assumed, Purpose::Positions));
    Box::new(events.map(move |event| event.map(&mut as_game)))
}

/// The rules of a file, once a line of it has `named` some. Those that are `settled` already, by a
/// flag or by an earlier line, may differ from them only in when a game is drawn by rule.
pub(super) fn agree(settled: Option<Rules>, named: Rules) -> Result<Rules, String> {
    match settled {
        Some(rules) if !rules.plays_like(&named) => Err(format!(
            "it has the rules {named}, not {rules}, which the flags or the lines above it give"
        )),
        _ => Ok(settled.unwrap_or(named)),
    }
}

/// Reads a record that stands among the lines of a file of positions.
pub(super) fn read_passage(
    lines: &[(u64, String)],
    rules: &mut Option<Rules>,
) -> Vec<(Place, Event)> {
    let text = Vec::from_iter(lines.iter().map(|(_, line)| line.as_str())).join("\n");
    let games = RecordReader::new(text.as_bytes(), *rules);
    let (first, mut events) = (Place::Line(lines[0].0), Vec::new());
    for event in games.into_iter().flatten().flatten() {
        let (place, event) = as_position(event, rules);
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

pub(super) fn as_position(event: RecordEvent, rules: &mut Option<Rules>) -> (Place, Event) {
    match event {
        RecordEvent::Note(note) => (Place::Line(note.line), Event::Note(note.text)),
        RecordEvent::Fault(fault) => (Place::Line(fault.line), Event::Fault(fault.text)),
        RecordEvent::Game(number, record) => {
            let event = replay(&record, rules).map_or_else(Event::Fault, Event::Entry);
            (Place::Game(number), event)
        }
    }
}

/// The record's game under the file's rules, since the record's draw rules may differ.
fn replay(record: &Record, rules: &mut Option<Rules>) -> Result<Box<Entry>, String> {
    let rules = *rules.insert(agree(*rules, *record.rules())?);
    let mut game =
        Game::from_position(*record.game.start(), rules).map_err(|why| why.to_string())?;
    for &turn in record.game.moves().iter().filter(|_| !record.is_puzzle) {
        game.play_part(turn).map_err(|why| why.to_string())?;
    }
    let sound_moves = Vec::new();
    Ok(Box::new(Entry { game, sound_moves }))
}
