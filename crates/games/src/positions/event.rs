//! What the reader finds in a file, and where.

use std::fmt;

use super::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Line(u64),
    /// Among the games of a file of records, from 1.
    Game(u64),
}

impl Place {
    pub fn number(self) -> u64 {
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
pub enum Event {
    Entry(Box<Entry>),
    /// A line or a game that cannot be read. Those after it still are.
    Fault(String),
    /// Something was skipped or assumed.
    Note(String),
}
