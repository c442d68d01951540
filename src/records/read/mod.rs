//! Reads games from text as people really save it, one at a time and in bounded memory.
//!
//! `lexer` cuts a line into tokens, and `prose` tells moves from the text around them. `splitter`
//! finds where games begin and gathers each into a `draft`, which `replay` checks against the rules.
//!
//! Two rules settle doubts. Move numbers are checks, so a reading that disagrees with them is
//! never given as sure. And a line that is partly moves is never dropped or played silently.

mod below;
mod branch;
mod draft;
mod json;
mod lexer;
mod numbering;
mod output;
mod prose;
mod replay;
mod result;
mod semicolon;
mod splitter;
mod tags;

use std::io::{self, Read};

use itertools::peek_nth;

use super::Record;
use crate::rules::Rules;
use crate::util::text::{Line, Lines, MAX_BYTES, quoted};
use below::{Below, line_below};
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
    lines: Below<'a>,
    splitter: Splitter,
    ended: bool,
}

impl<'a> Reader<'a> {
    /// `assumed` are the rules for games that name none that we have.
    pub(crate) fn open(source: impl Read + 'a, assumed: Option<Rules>) -> io::Result<Self> {
        Ok(Self {
            lines: peek_nth(Lines::open(source)?.cut_at(json::last_seam)),
            splitter: Splitter::new(assumed),
            ended: false,
        })
    }

    fn take(&mut self, Line { number, text }: Line) {
        match text {
            None => self
                .splitter
                .refuse(number, "the line is longer than 1 MiB"),
            Some(text) if text == "{" && self.next_is_member() => self.take_object(number),
            Some(text) => self.splitter.take_line(number, &text, &mut self.lines),
        }
    }

    fn next_is_member(&mut self) -> bool {
        let next = line_below(&mut self.lines, 0);
        next.is_some_and(|text| json::begins_value(&format!("{{{text}"), true))
    }

    /// Reads the rest of a JSON object that is spread over lines.
    fn take_object(&mut self, number: u64) {
        let (mut object, mut depth) = ("{".to_owned(), 1);
        while depth > 0 && line_below(&mut self.lines, 0).is_some() {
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
