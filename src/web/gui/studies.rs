//! Keeps the trees of the analysis board on disk, as PGN with variations.
//!
//! Each saving gives out a ticket, which is good for the next saving to the same file. So when two
//! tabs change one tree, the second has a spent ticket, gets a file of its own, and nothing is lost.

use std::collections::VecDeque;

use super::library::read_file;
use super::outlet::Outcome;
use crate::play::{Autosave, Shelf, saved_files};
use crate::records::Record;

/// Each holds its file open.
const MAX_OPEN: usize = 8;

#[derive(Default)]
pub(super) struct Studies {
    /// By ticket, the newest last.
    open: VecDeque<(u64, Autosave)>,
    tickets: u64,
}

impl Studies {
    pub(super) fn keep(&mut self, ticket: Option<u64>, record: &Record) -> Outcome<u64> {
        let index = self.open.iter().position(|it| Some(it.0) == ticket);
        let held = index.and_then(|index| self.open.remove(index));
        let mut autosave = held.map_or_else(|| Autosave::on(Shelf::Analyses), |it| it.1);
        autosave.keep(record, |_| {})?;
        if self.open.len() == MAX_OPEN {
            self.open.pop_front();
        }
        self.tickets += 1;
        self.open.push_back((self.tickets, autosave));
        Ok(self.tickets)
    }

    /// The tree that was changed last, in this run or an earlier one.
    pub(super) fn latest() -> Option<Record> {
        read_file(saved_files(Shelf::Analyses).first()?).ok()
    }
}
