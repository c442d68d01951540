//! Takes the record of a game for the position that it ends in.

use mylly_rules::{Game, Rules};

use super::{Entry, Event, Place};
use crate::records::{Record, RecordEvent, RecordReader};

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
