//! Reads games from text as people really save it, one at a time and in bounded memory.
//!
//! `lexer` cuts a line into tokens, and `prose` tells moves from
//! the text around them. `splitter` finds where games begin and gathers each into a `draft`,
//! which `replay` checks against the rules.

mod draft;
mod json;
mod lexer;
mod numbering;
mod output;
mod prose;
mod replay;
mod result;
mod splitter;
mod tags;

use std::io::{self, Read};
use std::iter::Peekable;

use super::Record;
use crate::rules::Rules;
use crate::util::text::{Line, Lines, MAX_BYTES, quoted};
use splitter::Splitter;

/// A message about a line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) line: u64,
    pub(crate) text: String,
}

impl Remark {
    fn new(line: u64, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { line, text }
    }

    fn skipped(line: u64, text: &str) -> Self {
        Self::new(
            line,
            format!("skipped {}", quoted(&text.replace('\t', " "))),
        )
    }
}

#[derive(Debug)]
pub(crate) enum Event {
    /// A game, and its place among the file's games, from 1.
    Game(u64, Box<Record>),
    /// A game that cannot be read. The games after it still are.
    Fault(Remark),
    /// Something was skipped or assumed.
    Note(Remark),
}

/// Yields what a file holds, in order. It ends after an error of input.
pub(crate) struct Reader<'a> {
    lines: Peekable<Lines<'a>>,
    splitter: Splitter,
    ended: bool,
}

impl<'a> Reader<'a> {
    /// `assumed` are the rules for games that name none that we have.
    pub(crate) fn open(source: impl Read + 'a, assumed: Option<Rules>) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::open(source)?.peekable(),
            splitter: Splitter::new(assumed),
            ended: false,
        })
    }

    fn take(&mut self, Line { number, text }: Line) {
        match text {
            None => self
                .splitter
                .refuse(number, "the line is longer than 1 MiB"),
            Some(text) if text == "{" && self.next_is(json::is_member) => self.take_object(number),
            Some(text) => self.splitter.take_line(number, &text),
        }
    }

    fn next_is(&mut self, wanted: impl Fn(&str) -> bool) -> bool {
        let next = self.lines.peek().and_then(|line| line.as_ref().ok());
        next.is_some_and(|line| line.text.as_deref().is_some_and(wanted))
    }

    /// Reads the rest of a JSON object that is spread over lines.
    fn take_object(&mut self, number: u64) {
        let (mut object, mut depth) = ("{".to_owned(), 1);
        while depth > 0 && self.next_is(|_| true) {
            let text = self.lines.next().and_then(|line| line.ok()?.text);
            let text = text.unwrap_or_default();
            depth += json::nesting_change(&text);
            if object.len() <= MAX_BYTES {
                object += &text;
            }
        }
        match object.len() > MAX_BYTES {
            true => self
                .splitter
                .refuse(number, "the game is longer than 1 MiB"),
            false => self.splitter.take_json(number, &object),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Event>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(event) = self.splitter.output.pop() {
                return Some(Ok(event));
            } else if self.ended {
                return None;
            }
            match self.lines.next() {
                Some(Ok(line)) => self.take(line),
                Some(Err(error)) => {
                    self.ended = true;
                    return Some(Err(error));
                }
                None => {
                    self.ended = true;
                    self.splitter.end_game();
                }
            }
        }
    }
}
