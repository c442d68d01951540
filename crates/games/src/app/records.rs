//! Records on their way to the page and back, as the JSON of `convert`.

use mylly_rules::notation::read_position;
use mylly_rules::{Game, Rules};
use serde::{Deserialize, Serialize};

use super::Fallible;
use super::line::check_length;
use crate::records::{GameJson, Record, RecordEvent, RecordReader};
use crate::words::Phrase;

const MAX_GAMES: usize = 2000;
const MAX_REMARKS: usize = 20;

/// The page may leave out all but the moves and what they need.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(
    test,
    ts(type = r#"Pick<GameJson, "version" | "rules" | "start" | "moves"> & Partial<GameJson>"#)
)]
pub struct RecordJson(serde_json::Value);

impl RecordJson {
    pub(super) fn of(record: &Record) -> Fallible<Self> {
        check_length(record.turns.len())?;
        Ok(Self(serde_json::to_value(GameJson::labelled(record))?))
    }

    pub(super) fn read(&self) -> Fallible<Record> {
        read_last(self.0.to_string().as_bytes())
    }
}

/// Reads the last game of `text`, as `play` resumes it.
pub fn read_last(text: impl std::io::Read) -> Fallible<Record> {
    let mut last = Err("there is no game".into());
    for event in RecordReader::new(text, None)? {
        match event? {
            RecordEvent::Game(_, record) => last = Ok(*record),
            RecordEvent::Fault(fault) => return Err(fault.text.into()),
            RecordEvent::Note(_) => {}
        }
    }
    last
}

/// This is what a file or a paste holds.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    games: Vec<RecordJson>,
    /// Each game has its place in the text, where those that could not be read count too.
    numbers: Vec<u64>,
    /// This says of each game whether it is a puzzle, whose moves are its solution.
    puzzles: Vec<bool>,
    /// Only the first few faults and notes are kept.
    faults: Vec<String>,
    fault_count: usize,
    notes: Vec<String>,
}

impl Reading {
    /// `assumed` are the rules of games that name none.
    pub(super) fn of(text: &[u8], assumed: Option<Rules>) -> Fallible<Self> {
        let mut reading = Self::default();
        for event in RecordReader::new(text, assumed)? {
            match event? {
                RecordEvent::Game(..) if reading.games.len() == MAX_GAMES => {
                    return Err(Phrase::new("too-many-games")
                        .with("count", MAX_GAMES)
                        .into());
                }
                RecordEvent::Game(number, record) => match RecordJson::of(&record) {
                    Ok(game) => {
                        reading.games.push(game);
                        reading.numbers.push(number);
                        reading.puzzles.push(record.is_puzzle);
                    }
                    Err(why) => reading.add_fault(format!("game {number}: {why}")),
                },
                RecordEvent::Fault(fault) => reading.add_fault(without_flags(&fault.to_string())),
                RecordEvent::Note(note) if reading.notes.len() < MAX_REMARKS => {
                    reading.notes.push(note.to_string());
                }
                RecordEvent::Note(_) => {}
            }
        }
        Ok(reading)
    }

    /// A paste may also be a bare position. If it names no rules, it has the board's `rules`.
    pub(super) fn of_paste(text: &str, rules: Rules) -> Fallible<Self> {
        let Ok(position) = read_position(text.trim(), &rules) else {
            // Any rules that are assumed also stand in for those that mylly lacks.
            let assumed = Some(rules).filter(|it| *it != Rules::STANDARD);
            return Self::of(text.as_bytes(), assumed);
        };
        let record = Record::new(Game::from_position(position, rules)?);
        Ok(Self {
            games: vec![RecordJson::of(&record)?],
            numbers: vec![1],
            puzzles: vec![false],
            ..Self::default()
        })
    }

    fn add_fault(&mut self, fault: String) {
        self.fault_count += 1;
        if self.faults.len() < MAX_REMARKS {
            self.faults.push(fault);
        }
    }
}

/// The reader advises flags, and the page has none.
fn without_flags(fault: &str) -> String {
    let advice = "to try other rules, choose them in Set up, and then paste the game";
    (fault.replace("--rules names a preset to try", advice))
        .replace("--rules ", "the rules ")
        .replace("--rule ", "the switch ")
}
