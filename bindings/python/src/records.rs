//! `mylly.Record`, and the reader behind `mylly.read_games`.

use std::collections::BTreeMap;

use mylly::{RecordEvent, RecordFormat};
use pyo3::prelude::*;

use crate::convert;
use crate::game::Game;
use crate::long_work;

/// A game as a file has it.
#[pyclass(module = "mylly", frozen)]
pub struct Record(mylly::Record);

#[pymethods]
impl Record {
    /// A new copy of the game, after its last move.
    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    /// Such as "White" and "Event".
    #[getter]
    fn tags(&self) -> BTreeMap<&str, &str> {
        self.0.tags().collect()
    }

    /// "1-0", "0-1", "1/2-1/2" or "*". It may come before the rules end the game.
    #[getter]
    fn result(&self) -> String {
        self.0.result().to_string()
    }

    /// The comment after each move, which may be empty.
    #[getter]
    fn comments(&self) -> Vec<&str> {
        self.0.moves().iter().map(|it| it.comment()).collect()
    }

    fn pgn(&self) -> String {
        RecordFormat::Pgn.text(&self.0)
    }

    fn __repr__(&self) -> String {
        format!(
            "<mylly.Record of {} moves: {}>",
            self.0.moves().len(),
            self.0.result()
        )
    }
}

/// The good games, what is wrong with the others, and the notes on what was skipped or assumed.
/// Data that cannot be read at all raises `OSError`.
#[pyfunction]
pub fn read_games(
    py: Python<'_>,
    data: &[u8],
    rules: Option<&str>,
) -> PyResult<(Vec<Record>, Vec<String>, Vec<String>)> {
    let assumed = rules.map(convert::rules).transpose()?;
    long_work::run(py, |control| {
        let (mut records, mut faults, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        let events = mylly_games::positions::read_games(data, assumed);
        for event in events.take_while(|_| !control.is_stopped()) {
            match event? {
                RecordEvent::Game(_, record) => records.push(Record(*record)),
                RecordEvent::Fault(fault) => faults.push(fault.to_string()),
                RecordEvent::Note(note) => notes.push(note.to_string()),
                _ => {}
            }
        }
        Ok((records, faults, notes))
    })?
}
