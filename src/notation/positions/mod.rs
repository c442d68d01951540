//! The file of positions, read a line at a time in bounded memory. `docs/positions.md` has its format.
//!
//! `cells` and `header` cut a line into columns, `row` reads them, and `words` reads the game in
//! them. `passage` finds lines that are a game's record, which are handed on unread.

mod cells;
mod header;
mod passage;
mod row;
mod words;

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

use super::moves::paired_move;
use crate::rules::{Game, Move, Rules};
use crate::util::text::{Line, Lines, MAX_BYTES, quoted};
use cells::without_comment;
use header::Header;
use passage::{Passage, is_tag};
use row::Layout;
use words::{after_keywords, begins_with_board, is_board, is_like_a_move, is_one_of, words};

/// Lines above the first position that may be a title.
const MAX_TITLE_LINES: u32 = 100;
/// How many notes are remembered, so that one that holds for every row is told once.
const REMEMBERED_NOTES: usize = 100;

/// What a command wants of each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The game. Its words may be spread over the columns, and further columns are ignored.
    Openings,
    /// The game, which ends with its column. Further columns are ignored.
    Positions,
    /// The game, and the moves that the other columns list as sound.
    Suite,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// It may be over, or in the middle of a turn.
    pub(crate) game: Game,
    /// Legal moves. Empty if the line does not say, or if the purpose is not [`Purpose::Suite`].
    pub(crate) sound_moves: Vec<Move>,
}

#[derive(Debug)]
pub(crate) enum Event {
    Entry(Box<Entry>),
    /// A line that cannot be read. The lines after it still are.
    Fault(String),
    /// Something was skipped or assumed.
    Note(String),
    /// The record of a game, as lines with their numbers.
    Record(Vec<(u64, String)>),
}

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
        if has_tag || is_json || is_goldtoken || is_old_sanmill {
            return true;
        } else if is_data(line) {
            return false;
        }
    }
    false
}

fn is_data(line: &str) -> bool {
    words(line).any(|word| is_like_a_move(word) || is_board(word) || is_one_of(word, &["startpos"]))
}

/// Yields what a file holds in order, each with the number of its line.
pub(crate) struct Reader<'a> {
    lines: Lines<'a>,
    /// A line that was looked at, and is no part of the passage above it.
    ahead: Option<Line>,
    layout: Layout,
    events: VecDeque<(u64, Event)>,
    titles_left: u32,
    numbers_count_lines: bool,
    told: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub(crate) fn open(source: impl Read + 'a, rules: Rules, purpose: Purpose) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::open(source)?,
            ahead: None,
            layout: Layout {
                purpose,
                rules,
                header: None,
            },
            events: VecDeque::new(),
            titles_left: MAX_TITLE_LINES,
            numbers_count_lines: false,
            told: HashSet::new(),
        })
    }

    fn next_line(&mut self) -> io::Result<Option<Line>> {
        self.ahead
            .take()
            .map(Ok)
            .or_else(|| self.lines.next())
            .transpose()
    }

    fn note(&mut self, line: u64, text: String) {
        if !self.told.contains(&text) {
            self.told
                .extend((self.told.len() < REMEMBERED_NOTES).then(|| text.clone()));
            self.events.push_back((line, Event::Note(text)));
        }
    }

    fn refuse(&mut self, line: u64, why: &str) {
        self.events.push_back((line, Event::Fault(why.to_owned())));
    }

    /// A remark can look like a header, so one behind a `#` never replaces a plain one.
    fn header_in(&self, line: &str) -> Option<Header> {
        let Some(comment) = line.strip_prefix('#') else {
            return Header::read(without_comment(line), false);
        };
        let is_likely = match &self.layout.header {
            Some(old) => old.is_comment && comment.contains('\t'),
            None => self.layout.purpose != Purpose::Openings || comment.contains('\t'),
        };
        Header::read(comment, true).filter(|_| is_likely)
    }

    /// A mistyped opening must not pass for a title. A suite's title may well name a move.
    fn is_title(&self, line: &str) -> bool {
        let is_mostly_moves = || {
            let words = || words(line).filter(|word| word.contains(char::is_alphabetic));
            2 * words().filter(|word| is_like_a_move(word)).count() > words().count()
        };
        match self.layout.purpose {
            _ if self.titles_left == 0 || is_tag(line) => false,
            _ if paired_move(after_keywords(line)).is_ok() => false,
            Purpose::Openings => !is_data(line),
            _ if self.layout.header.as_ref().is_some_and(|it| !it.is_comment) => !is_data(line),
            _ => {
                let has_start = line.split(['\t', ',', ';']).any(begins_with_board)
                    || words(line).any(|word| is_one_of(word, &["startpos"]));
                !has_start && !is_mostly_moves()
            }
        }
    }

    fn take(&mut self, Line { number, text }: Line) -> io::Result<()> {
        let Some(whole) = text else {
            self.refuse(number, "the line is longer than 1 MiB");
            return Ok(());
        };
        let line = without_comment(&whole);
        if let Some(header) = self.header_in(&whole) {
            if self.layout.purpose == Purpose::Openings && header.has_moves_beside_positions() {
                self.note(number, "moves in a column beside a board are not played; write POSITION moves ... in one column".into());
            }
            self.layout.header = Some(header);
        } else if after_keywords(line).is_empty() && !line.contains(char::is_alphabetic) {
            // A blank line, or a row of empty cells.
        } else if self.is_title(line) {
            self.titles_left -= 1;
            self.note(
                number,
                format!("skipped {} as a title", quoted(&line.replace('\t', " "))),
            );
        } else {
            self.titles_left = 0;
            self.take_passage(number, line)?;
        }
        Ok(())
    }

    /// Takes `first`, and the lines below that go on with its game.
    fn take_passage(&mut self, number: u64, first: &str) -> io::Result<()> {
        self.numbers_count_lines &= !first.starts_with("1.");
        let mut passage = Passage::default();
        passage.push(number, first);
        while let Some(next) = self.next_line()? {
            let whole = next.text.as_deref();
            let line = whole.map(|it| {
                if passage.in_comment {
                    it
                } else {
                    without_comment(it)
                }
            });
            match line {
                Some("") if whole.and_then(|it| self.header_in(it)).is_none() => continue,
                Some(line)
                    if !line.is_empty() && passage.goes_on_with(line, self.numbers_count_lines) =>
                {
                    passage.push(next.number, line)
                }
                _ => {
                    self.ahead = Some(next);
                    break;
                }
            }
            if passage.bytes > MAX_BYTES {
                self.refuse(number, "the game is longer than 1 MiB");
                return Ok(());
            } else if let Some(plies) = passage.as_list(&self.layout) {
                if plies <= 2 && !begins_with_board(first) {
                    self.note(number, "took each numbered line as an opening, since together they are no legal game".into());
                }
                self.numbers_count_lines = true;
                for (number, line) in &passage.lines {
                    self.take_row(*number, line, false);
                }
                return Ok(());
            }
        }
        let next = self.ahead.as_ref().and_then(|line| line.text.as_deref());
        if let Some(doubt) = passage.doubt(without_comment(next.unwrap_or_default())) {
            self.note(number, doubt.into());
        }
        if passage.is_record() || !self.take_row(number, first, passage.may_be_record()) {
            self.events
                .push_back((number, Event::Record(passage.lines)));
        }
        Ok(())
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
        notes.into_iter().for_each(|text| self.note(number, text));
        self.events.push_back((number, event));
        true
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<(u64, Event)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.events.is_empty() {
            if let Err(error) = self
                .next_line()
                .transpose()?
                .and_then(|line| self.take(line))
            {
                return Some(Err(error));
            }
        }
        self.events.pop_front().map(Ok)
    }
}
