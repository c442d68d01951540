//! Records on their way to the page and back, as the JSON of `convert`.

use serde::Serialize;
use serde_json::Value;

use super::line::check_length;
use super::outlet::{Outcome, Refusal};
use crate::records::{AnnotatedMove, GameJson, Record, RecordEvent, RecordReader, move_label};
use crate::rules::{Position, Rules};

const MAX_GAMES: usize = 2000;
const MAX_REMARKS: usize = 20;

/// The record's JSON, with its number on each move, which the page has no rules to work out.
pub(super) fn sheet(record: &Record) -> Outcome<Value> {
    check_length(record.turns.len())?;
    let mut sheet = serde_json::to_value(GameJson::extended(record, (), |_| ()))?;
    let game = &record.game;
    label(
        &mut sheet["moves"],
        &record.turns,
        *game.start(),
        game.rules(),
    );
    Ok(sheet)
}

fn label(line: &mut Value, turns: &[AnnotatedMove], mut position: Position, rules: &Rules) {
    for (index, turn) in turns.iter().enumerate() {
        line[index]["label"] = move_label(&position).into();
        for (number, other) in turn.variations().enumerate() {
            label(
                &mut line[index]["variations"][number],
                other,
                position,
                rules,
            );
        }
        if index + 1 < turns.len() {
            position = position.after(turn.played(), rules);
        }
    }
}

/// The last game of `text`, as `play` resumes it.
pub(super) fn read_one(text: impl std::io::Read) -> Outcome<Record> {
    let mut last = Err(Refusal::from("there is no game"));
    for event in RecordReader::new(text, None)? {
        match event? {
            RecordEvent::Game(_, record) => last = Ok(*record),
            RecordEvent::Fault(fault) => return Err(fault.text.into()),
            RecordEvent::Note(_) => {}
        }
    }
    last
}

/// What a file or a paste holds.
#[derive(Default, Serialize)]
pub(super) struct Reading {
    pub(super) games: Vec<Value>,
    /// The first few, on games that could not be read.
    faults: Vec<String>,
    fault_count: usize,
    /// The first few, on what was skipped or assumed.
    notes: Vec<String>,
}

impl Reading {
    /// `assumed` are the rules of games that name none.
    pub(super) fn of(text: &[u8], assumed: Option<Rules>) -> Outcome<Self> {
        let mut reading = Self::default();
        for event in RecordReader::new(text, assumed)? {
            match event? {
                RecordEvent::Game(..) if reading.games.len() == MAX_GAMES => {
                    let advice = "name the file on the command line";
                    return Err(format!("there are more than {MAX_GAMES} games: {advice}").into());
                }
                RecordEvent::Game(number, record) => match sheet(&record) {
                    Ok(sheet) => reading.games.push(sheet),
                    Err(Refusal(why)) => reading.add_fault(format!("game {number}: {why}")),
                },
                RecordEvent::Fault(fault) => reading.add_fault(fault.to_string()),
                RecordEvent::Note(note) if reading.notes.len() < MAX_REMARKS => {
                    reading.notes.push(note.to_string());
                }
                RecordEvent::Note(_) => {}
            }
        }
        Ok(reading)
    }

    fn add_fault(&mut self, fault: String) {
        self.fault_count += 1;
        if self.faults.len() < MAX_REMARKS {
            self.faults.push(fault);
        }
    }
}
