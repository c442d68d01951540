//! The file of positions, read a line at a time in bounded memory. `docs/positions.md` has its format.
//!
//! `cells` and `header` cut a line into columns, `row` reads them, and `words` reads the game in
//! them. `passage` finds lines that are a game's record, which is handed on unread.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::io;
use std::iter::Peekable;

use super::cells::without_comment;
use super::passage::{Passage, is_tag};
use super::row::{Entry, Layout, Purpose};
use super::words::{after_keywords, begins_with_board, is_data, is_like_a_move, is_one_of, words};
use super::{bare, json};
use crate::notation::moves::{numbered_move, paired_move};
use crate::rules::Rules;
use crate::util::text::{GAME_TOO_LONG, LINE_TOO_LONG, Lines, MAX_BYTES, TextLine, quoted};

/// Lines above the first position that may be a title.
const MAX_TITLE_LINES: u32 = 100;
/// How many notes are remembered, so that one that holds for every row is told once.
const REMEMBERED_NOTES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Line(u64),
    /// Among the games of a file of records, from 1.
    Game(u64),
}

impl Place {
    pub(crate) fn number(self) -> u64 {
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
pub(crate) enum Event {
    Entry(Box<Entry>),
    /// A line or a game that cannot be read. Those after it still are.
    Fault(String),
    /// Something was skipped or assumed.
    Note(String),
}

/// Reads the record of a game that stands among the lines, each of which comes with its number.
type ReadRecord = fn(&[(u64, String)], &Rules) -> Vec<(Place, Event)>;

/// Whether a file that begins so is all game records: PGN, JSON, GoldToken's or old Sanmill's.
pub(crate) fn begins_records(head: &[u8]) -> bool {
    let lines = Lines::open(head).into_iter().flatten().flatten();
    for line in lines.filter_map(|line| line.text) {
        let line = without_comment(&line);
        let is_json =
            ["{", "["].contains(&line) || line.starts_with("{\"") || line.starts_with("[{");
        let is_goldtoken = line.contains("Place to ") && line.starts_with(char::is_numeric);
        let is_old_sanmill = matches!(line.as_bytes(), [b'r', b'0'..=b'9', b' ', b's', ..]);
        let has_tag = is_tag(line) && !line.starts_with("[FEN") && !line.starts_with("[Rules");
        if json::is_row(line) {
            return false;
        } else if has_tag || is_json || is_goldtoken || is_old_sanmill {
            return true;
        } else if is_data(line) {
            return false;
        }
    }
    false
}

/// Yields what a file holds, in order.
pub(crate) struct Reader<'a> {
    lines: Peekable<Lines<'a>>,
    layout: Layout,
    read_record: ReadRecord,
    events: VecDeque<(Place, Event)>,
    titles_left: u32,
    numbers_count_lines: bool,
    told: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(lines: Lines<'a>, rules: Rules, purpose: Purpose, read: ReadRecord) -> Self {
        Self {
            lines: lines.peekable(),
            layout: Layout {
                purpose,
                rules,
                header: None,
            },
            read_record: read,
            events: VecDeque::new(),
            titles_left: MAX_TITLE_LINES,
            numbers_count_lines: false,
            told: HashSet::new(),
        }
    }

    fn tell(&mut self, line: u64, event: Event) {
        self.events.push_back((Place::Line(line), event));
    }

    fn note(&mut self, line: u64, text: &str) {
        if !self.told.contains(text) {
            let has_room = self.told.len() < REMEMBERED_NOTES;
            self.told.extend(has_room.then(|| text.to_owned()));
            self.tell(line, Event::Note(text.to_owned()));
        }
    }

    /// A mistyped opening must not pass for a title. A suite's title may well name a move.
    fn is_title(&self, line: &str) -> bool {
        let is_mostly_moves = || {
            let words = || words(line).filter(|word| word.contains(char::is_alphabetic));
            2 * words().filter(|word| is_like_a_move(word)).count() > words().count()
        };
        let is_point = |word| matches!(numbered_move(word), Ok(("", _)));
        match self.layout.purpose {
            _ if self.titles_left == 0 || is_tag(line) => false,
            _ if paired_move(after_keywords(line)).is_ok() => false,
            // PlayOK numbers its points.
            _ if line.starts_with("1.") && words(after_keywords(line)).take(2).all(is_point) => {
                false
            }
            Purpose::Openings => !is_data(line),
            _ if self.layout.header.as_ref().is_some_and(|it| !it.is_comment) => !is_data(line),
            _ => {
                let has_start = line.split(['\t', ',', ';']).any(begins_with_board)
                    || words(line).any(|word| is_one_of(word, &["startpos"]));
                !has_start && !is_mostly_moves()
            }
        }
    }

    fn take(&mut self, TextLine { number, text }: TextLine) {
        let Some(whole) = text else {
            return self.tell(number, Event::Fault(LINE_TOO_LONG.into()));
        };
        if json::is_row(&whole) {
            self.titles_left = 0;
            return match json::with_tabs(&whole, self.layout.purpose) {
                Ok(row) => _ = self.take_row(number, row.trim_end(), false),
                Err(why) => self.tell(number, Event::Fault(why)),
            };
        }
        // Only moves on the lines below could make a bare position the start of something longer.
        let below = self
            .lines
            .peek()
            .and_then(|it| it.as_ref().ok()?.text.as_deref());
        if below.is_some_and(bare::begins_plainly)
            && let Some(entry) = bare::read(&whole, &self.layout.rules)
        {
            self.titles_left = 0;
            return self.tell(number, Event::Entry(Box::new(entry)));
        }
        let line = without_comment(&whole);
        let is_blank = after_keywords(line).is_empty() && !line.contains(char::is_alphabetic);
        if let Some(header) = self.layout.header_in(&whole) {
            if self.layout.purpose == Purpose::Openings && header.has_moves_beside_positions() {
                self.note(number, "moves in a column beside a board are not played; write POSITION moves ... in one column");
            }
            self.layout.header = Some(header);
        } else if is_blank || line == "```" {
            // A blank line, a row of empty cells, or Markdown's fence.
        } else if self.is_title(line) {
            self.titles_left -= 1;
            let title = quoted(&line.replace('\t', " "));
            self.note(number, &format!("skipped {title} as a title"));
        } else {
            self.titles_left = 0;
            self.take_passage(number, line);
        }
    }

    /// Takes `first`, and the lines below that go on with its game.
    fn take_passage(&mut self, number: u64, first: &str) {
        self.numbers_count_lines &= !first.starts_with("1.");
        let mut passage = Passage::default();
        passage.push(number, first);
        while let Some(Ok(next)) = self.lines.peek()
            && let Some(whole) = &next.text
        {
            let line = match passage.in_comment {
                true => whole,
                false => without_comment(whole),
            };
            if line.is_empty() && self.layout.header_in(whole).is_none() {
                self.lines.next();
                continue;
            } else if line.is_empty() || !passage.goes_on_with(line, self.numbers_count_lines) {
                break;
            }
            passage.push(next.number, line);
            self.lines.next();
            if passage.bytes > MAX_BYTES {
                return self.tell(number, Event::Fault(GAME_TOO_LONG.into()));
            } else if let Some(plies) = passage.as_list(&self.layout) {
                if plies <= 2 && !begins_with_board(first) {
                    self.note(number, "took each numbered line as an opening, since together they are no legal game");
                }
                self.numbers_count_lines = true;
                for (number, line) in &passage.lines {
                    self.take_row(*number, line, false);
                }
                return;
            }
        }
        let next = self
            .lines
            .peek()
            .and_then(|it| it.as_ref().ok()?.text.as_deref());
        if let Some(doubt) = passage.doubt(without_comment(next.unwrap_or_default())) {
            self.note(number, doubt);
        }
        if passage.is_record() || !self.take_row(number, first, passage.may_be_record()) {
            let events = (self.read_record)(&passage.lines, &self.layout.rules);
            self.events.extend(events);
        }
    }

    /// Returns whether the line is dealt with. A fault is not told if the line is to have a
    /// `second_try`.
    fn take_row(&mut self, number: u64, line: &str, second_try: bool) -> bool {
        let mut notes = Vec::new();
        let event = match self.layout.read(line, &mut notes) {
            Ok(entry) => Event::Entry(Box::new(entry)),
            Err(_) if second_try => return false,
            Err(why) => Event::Fault(why),
        };
        notes.iter().for_each(|text| self.note(number, text));
        self.tell(number, event);
        true
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<(Place, Event)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.events.is_empty() {
            match self.lines.next()? {
                Ok(line) => self.take(line),
                Err(error) => return Some(Err(error)),
            }
        }
        self.events.pop_front().map(Ok)
    }
}
