//! Records on their way to the page and back, as the JSON of `convert`.

use mylly_rules::notation::read_position;
use mylly_rules::util::text::Lines;
use mylly_rules::{Game, Rules};
use serde::{Deserialize, Serialize};

use super::Fallible;
use super::line::check_length;
use crate::records::{GameJson, Record, RecordEvent, RecordReader, Remark};
use crate::words::{Phrase, fault_phrase};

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
        read_last_in(&self.0.to_string())
    }
}

/// Reads the last game of a file, as `play` resumes it.
pub fn read_last(file: impl std::io::Read) -> Fallible<Record> {
    last_game(Lines::new(file))
}

/// Like [`read_last`], for what is text already.
pub fn read_last_in(text: &str) -> Fallible<Record> {
    last_game(Lines::of_text(text))
}

fn last_game(text: Lines) -> Fallible<Record> {
    let mut last = Err("there is no game".into());
    for event in RecordReader::of_source(text, None)? {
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
    faults: Vec<Phrase>,
    fault_count: usize,
    notes: Vec<Phrase>,
}

impl Reading {
    /// Games that name no rules have the board's `rules`.
    fn of(text: Lines, rules: Rules) -> Fallible<Self> {
        // Any rules that are assumed also stand in for those that mylly lacks.
        let assumed = Some(rules).filter(|it| *it != Rules::STANDARD);
        let mut reading = Self::default();
        for event in RecordReader::of_source(text, assumed)? {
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
                    Err(why) => {
                        let frame = Phrase::new("in-game").with("number", number as usize);
                        reading.add_fault(frame.with("text", fault_phrase(&*why)));
                    }
                },
                RecordEvent::Fault(fault) => reading.add_fault(with_line(&fault)),
                RecordEvent::Note(note) if reading.notes.len() < MAX_REMARKS => {
                    reading.notes.push(with_line(&note));
                }
                RecordEvent::Note(_) => {}
            }
        }
        Ok(reading)
    }

    /// The first line names the board's rules, and the rest is the file.
    pub(super) fn of_upload(bytes: &[u8]) -> Fallible<Self> {
        let end = bytes.iter().position(|&it| it == b'\n');
        let (rules, file) = bytes.split_at(end.ok_or("the upload names no rules")?);
        Self::of(Lines::new(&file[1..]), str::from_utf8(rules)?.parse()?)
    }

    /// A paste may also be a bare position.
    pub(super) fn of_paste(text: &str, rules: Rules) -> Fallible<Self> {
        let Ok(position) = read_position(text.trim(), &rules) else {
            return Self::of(Lines::of_text(text), rules);
        };
        let record = Record::new(Game::from_position(position, rules)?);
        Ok(Self {
            games: vec![RecordJson::of(&record)?],
            numbers: vec![1],
            puzzles: vec![false],
            ..Self::default()
        })
    }

    fn add_fault(&mut self, fault: Phrase) {
        self.fault_count += 1;
        if self.faults.len() < MAX_REMARKS {
            self.faults.push(fault);
        }
    }
}

fn with_line(remark: &Remark) -> Phrase {
    let frame = Phrase::new("in-line").with("number", remark.line as usize);
    frame.with("text", remark.phrase())
}
