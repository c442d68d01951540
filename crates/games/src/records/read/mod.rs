//! Reads games from text as people really save it, one at a time and in bounded memory.
//!
//! `records::lexer` cuts a line into tokens, and `prose` tells moves from the text around them.
//! `splitter` finds where games begin and gathers each into a `draft`, which `replay` checks.
//!
//! Two rules settle doubts. Move numbers are checks, so a reading that disagrees with them is
//! never given as sure. And a line that is partly moves is never dropped or played silently.

#![deny(missing_docs)]

mod branch;
mod draft;
mod event;
mod gaps;
mod json;
mod line_replay;
mod lookahead;
mod loose_numbers;
mod lost_turns;
mod numbering;
mod output;
mod prose;
mod puzzles;
mod replay;
mod rules_choice;
mod semicolon;
mod splitter;

use std::io::{self, Read};

pub use event::{RecordEvent, Remark};
use itertools::peek_nth;
pub(crate) use lookahead::{Lookahead, line_below};
use mylly_rules::Rules;
use mylly_rules::util::pauses::is_pause;
use mylly_rules::util::text::{LINE_TOO_LONG, Lines, MAX_BYTES, TextLine};
use splitter::Splitter;

/// A JSON object that is spread over lines may be a whole pack of puzzles.
const MAX_OBJECT_BYTES: usize = 16 * MAX_BYTES;
const OBJECT_TOO_LONG: &str = "the JSON object is longer than 16 MiB";

/// The lines of `source`, where a long array of JSON counts as several.
pub(crate) fn lines_of<'a>(source: impl Read + 'a) -> Lookahead<'a> {
    pausing_lines_of(source, |_| false)
}

/// The same, with the pauses of `source` that come after a line that `fits`.
pub(crate) fn pausing_lines_of<'a>(
    source: impl Read + 'a,
    fits: impl FnMut(&str) -> bool + 'a,
) -> Lookahead<'a> {
    peek_nth(
        Lines::new(source)
            .cut_at(json::last_seam)
            .pausing_after(fits),
    )
}

/// Reads games as people save them: plain lists, PGN, PlayOK, GoldToken, old Sanmill, JSON and
/// Sanmill's puzzles. It yields them one at a time, and ends after an error of input. Text that is
/// neither UTF-8 nor UTF-16 with a byte order mark gets a note on the encoding that was taken.
///
/// ```
/// # mod mylly { pub use {mylly_games::records::*, mylly_rules::*}; }
/// use mylly::{RecordEvent, RecordReader};
///
/// let text = "Club night\n[White \"mylly\"]\n1. d6 {the usual} f4 1-0\n\n1. d6 d6";
/// let (mut records, mut notes, mut faults) = (Vec::new(), Vec::new(), Vec::new());
/// for event in RecordReader::new(text.as_bytes(), None)? {
///     match event? {
///         RecordEvent::Game(_, record) => records.push(record),
///         RecordEvent::Note(note) => notes.push(note.to_string()),
///         RecordEvent::Fault(fault) => faults.push(fault.line()),
///         _ => {}
///     }
/// }
/// assert_eq!(records[0].tag("White"), Some("mylly"));
/// assert_eq!(records[0].moves()[0].comment(), "the usual");
/// assert_eq!(notes, ["line 1: skipped 'Club night'"]);
/// assert_eq!(faults, [5]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct RecordReader<'a> {
    lines: Lookahead<'a>,
    splitter: Splitter,
    ended: bool,
    /// A pause of the input, which is told after the game that it ended.
    pause: Option<io::Error>,
}

impl<'a> RecordReader<'a> {
    /// `assumed` are the rules for games that name none, or unknown ones. With `None`, the first are
    /// standard games and the second are faults.
    ///
    /// # Errors
    ///
    /// If the start of `source` cannot be read, or is not text.
    pub fn new(source: impl Read + 'a, assumed: Option<Rules>) -> io::Result<Self> {
        Self::of_source(Lines::new(source), assumed)
    }

    pub(crate) fn of_source(source: Lines<'a>, assumed: Option<Rules>) -> io::Result<Self> {
        let mut lines = peek_nth(source.cut_at(json::last_seam));
        lines.next_if(Result::is_err).transpose()?;
        Ok(Self::of_lines(lines, assumed))
    }

    pub(crate) fn of_lines(lines: Lookahead<'a>, assumed: Option<Rules>) -> Self {
        Self {
            lines,
            splitter: Splitter::new(assumed),
            ended: false,
            pause: None,
        }
    }

    fn text_of(&mut self, line: TextLine) -> Option<String> {
        if let Some(note) = line.note {
            let note = Remark::detailed(line.number, "note-encoding", note);
            self.splitter.output.note(note);
        }
        line.text
    }

    fn take(&mut self, line: TextLine) {
        let number = line.number;
        let Some(text) = self.text_of(line) else {
            return self.splitter.refuse(number, LINE_TOO_LONG);
        };
        let is_member = |next: &str| json::begins_value(&format!("{{{next}"), true);
        let below = &mut self.lines;
        // Blank lines may follow the brace, as in a text that mail has double-spaced.
        let opens_object = text == "{" && {
            let blanks = (0..4)
                .take_while(|&n| line_below(below, n) == Some(""))
                .count();
            line_below(below, blanks).is_some_and(is_member)
        };
        match opens_object {
            true => self.take_object(number),
            false => self.splitter.take_line(number, &text, &mut self.lines),
        }
    }

    /// Reads the rest of a JSON object that is spread over lines.
    fn take_object(&mut self, number: u64) {
        let (mut object, mut depth) = ("{".to_owned(), 1);
        while depth > 0 && line_below(&mut self.lines, 0).is_some() {
            let line = self.lines.next().and_then(Result::ok);
            let text = line.and_then(|it| self.text_of(it)).unwrap_or_default();
            depth += json::nesting_change(&text);
            if object.len() <= MAX_OBJECT_BYTES {
                object += &text;
            }
        }
        match object.len() > MAX_OBJECT_BYTES {
            true => self.splitter.refuse(number, OBJECT_TOO_LONG),
            false => self.splitter.take_json(number, &object),
        }
    }
}

impl Iterator for RecordReader<'_> {
    type Item = io::Result<RecordEvent>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(event) = self.splitter.output.events.pop_front() {
                return Some(Ok(event));
            } else if let Some(pause) = self.pause.take() {
                return Some(Err(pause));
            } else if self.ended {
                return None;
            }
            // The games above an error are given first.
            let has_failed = matches!(self.lines.peek(), Some(Err(error)) if !is_pause(error));
            if has_failed && self.splitter.has_game() {
                self.splitter.end_game();
                continue;
            }
            let line = self.lines.next();
            self.ended = !matches!(line, Some(Ok(_)));
            match line {
                Some(Ok(line)) => self.take(line),
                Some(Err(error)) if is_pause(&error) => {
                    self.splitter.end_finished_game();
                    (self.ended, self.pause) = (false, Some(error));
                }
                Some(Err(error)) => return Some(Err(error)),
                None => self.splitter.end_game(),
            }
        }
    }
}
