//! The file of positions, read a line at a time in bounded memory. `docs/positions.md` has its format.
//!
//! `cells` and `header` cut a line into columns, `row` reads them, and `words` reads the game in
//! them. `passage` finds lines that are a game's record, which is handed on unread.

use std::collections::{HashSet, VecDeque};
use std::io;

use mylly_rules::Rules;
use mylly_rules::notation::moves::paired_move;
use mylly_rules::util::pauses::is_pause;
use mylly_rules::util::text::{GAME_TOO_LONG, LINE_TOO_LONG, MAX_BYTES, TextLine, quoted};

use super::cells::{DELIMITERS, MAX_CELL_LINES, ends_in_cell, has_odd_quotes, without_comment};
use super::games::{agree, read_passage};
use super::passage::Passage;
use super::row::RowReader;
use super::words::{
    after_keywords, begins_with_board, has_numbered_points, is_data, is_like_a_move, is_one_of,
    words,
};
use super::{Event, Place, Purpose, bare, json};
use crate::records::{Lookahead, begins_with_tag, line_below, stated_rules};

/// Lines above the first position that may be a title.
const MAX_TITLE_LINES: u32 = 100;
/// How many notes are remembered, so that one that holds for every row is told once.
const REMEMBERED_NOTES: usize = 100;

/// Yields what a file holds, in order.
pub(super) struct PositionReader<'a> {
    lines: Lookahead<'a>,
    rows: RowReader,
    /// Whether a flag, a comment or a position has settled the rules of `rows`.
    has_rules: bool,
    events: VecDeque<(Place, Event)>,
    titles_left: u32,
    numbers_count_lines: bool,
    told: HashSet<String>,
    has_failed: bool,
    /// The last passage, if it got its row without a look at the line below.
    answered: Option<Passage>,
}

impl<'a> PositionReader<'a> {
    pub(super) fn new(lines: Lookahead<'a>, rules: Option<Rules>, purpose: Purpose) -> Self {
        Self {
            lines,
            rows: RowReader {
                purpose,
                rules: rules.unwrap_or_default(),
                header: None,
            },
            has_rules: rules.is_some(),
            events: VecDeque::new(),
            titles_left: MAX_TITLE_LINES,
            numbers_count_lines: false,
            told: HashSet::new(),
            has_failed: false,
            answered: None,
        }
    }

    fn rules(&self) -> Option<Rules> {
        self.has_rules.then_some(self.rows.rules)
    }

    fn adopt(&mut self, named: Rules) -> Result<(), String> {
        (self.rows.rules, self.has_rules) = (agree(self.rules(), named)?, true);
        Ok(())
    }

    fn tell(&mut self, line: u64, event: Event) {
        self.has_rules |= matches!(event, Event::Entry(_));
        self.events.push_back((Place::Line(line), event));
    }

    fn note(&mut self, line: u64, text: &str) {
        if !self.told.contains(text) {
            let has_room = self.told.len() < REMEMBERED_NOTES;
            self.told.extend(has_room.then(|| text.to_owned()));
            self.tell(line, Event::Note(text.to_owned()));
        }
    }

    /// Whether `line` is a title. Among openings, any word like a move rules that out, so that a
    /// mistyped opening is an error. The title of a suite may name a move.
    fn is_title(&self, line: &str) -> bool {
        let is_mostly_moves = || {
            let words = || words(line).filter(|word| word.contains(char::is_alphabetic));
            2 * words().filter(|word| is_like_a_move(word)).count() > words().count()
        };
        match self.rows.purpose {
            _ if self.titles_left == 0 || begins_with_tag(line) => false,
            _ if paired_move(after_keywords(line)).is_ok() => false,
            _ if has_numbered_points(line) => false,
            Purpose::Openings => !is_data(line),
            _ if self.rows.header.as_ref().is_some_and(|it| !it.is_comment) => !is_data(line),
            _ => {
                let has_start = line.split(DELIMITERS).any(begins_with_board)
                    || words(line).any(|word| is_one_of(word, &["startpos"]));
                !has_start && !is_mostly_moves()
            }
        }
    }

    /// Fails at a comment that names other rules, since all rows below it would be misjudged.
    fn take_rules_or_row(&mut self, line: TextLine) -> io::Result<()> {
        let fault = |why| io::Error::other(format!("line {}: {why}", line.number));
        match line.text.as_deref().and_then(stated_rules) {
            Some(Ok(named)) => self.adopt(named).map_err(fault)?,
            Some(Err(why)) if !self.has_rules => {
                return Err(fault(format!("{why}; --rules names a preset to try")));
            }
            Some(Err(why)) => {
                self.note(line.number, &format!("{why}, and took {}", self.rows.rules))
            }
            None => self.take(line),
        }
        Ok(())
    }

    fn take(&mut self, TextLine { number, text, note }: TextLine) {
        note.inspect(|note| self.note(number, note));
        let Some(mut whole) = text else {
            return self.tell(number, Event::Fault(LINE_TOO_LONG.into()));
        };
        if json::is_row(&whole) {
            (self.titles_left, self.answered) = (0, None);
            let row = json::with_tabs(&whole, self.rows.purpose)
                .and_then(|(row, rules)| rules.map_or(Ok(()), |it| self.adopt(it)).map(|()| row));
            return match row {
                Ok(row) => _ = self.take_row(number, row.trim_end(), false),
                Err(why) => self.tell(number, Event::Fault(why)),
            };
        }
        self.join_wrapped_cell(&mut whole);
        let header = self.rows.header.as_ref();
        let named = header.and_then(|it| it.rules_in(without_comment(&whole)));
        if let Some(Err(why)) = named.map(|it| self.adopt(it?)) {
            return self.tell(number, Event::Fault(why));
        }
        // The fast path needs a position on the next line too, since moves there would go on from
        // this one.
        if line_below(&mut self.lines, 0).is_some_and(bare::begins_plainly)
            && let Some(entry) = bare::read(&whole, &self.rows.rules)
        {
            self.titles_left = 0;
            return self.tell(number, Event::Entry(Box::new(entry)));
        }
        let line = without_comment(&whole);
        let is_blank = after_keywords(line).is_empty() && !line.contains(char::is_alphabetic);
        if let Some(header) = self.rows.header_in(&whole, self.titles_left > 0) {
            if self.rows.purpose == Purpose::Openings && header.has_moves_beside_positions() {
                self.note(number, "moves in a column beside a board are not played; write POSITION moves ... in one column");
            }
            (self.rows.header, self.answered) = (Some(header), None);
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

    /// A spreadsheet writes a cell that has line breaks in quotes, over several lines. This adds
    /// those lines to `row`, so that none of them is taken for a position or a list of moves.
    fn join_wrapped_cell(&mut self, row: &mut String) {
        if !ends_in_cell(row) {
            return;
        }
        let closes = |&n: &usize| line_below(&mut self.lines, n).is_some_and(has_odd_quotes);
        let count = (0..MAX_CELL_LINES).find(closes).map_or(0, |last| last + 1);
        for line in self.lines.by_ref().take(count).flatten() {
            row.extend([" ", &line.text.unwrap_or_default()]);
        }
    }

    /// Waits out pauses for the line below `passage`, and returns false if it is to be answered
    /// instead. A co-process needs that for each position, so no pause has a say in it.
    fn wait_below(&mut self, passage: &Passage) -> bool {
        let waits = self.rows.purpose != Purpose::Positions || !passage.is_whole();
        while waits && (self.lines.next_if(|it| it.as_ref().is_err_and(is_pause))).is_some() {}
        waits
    }

    /// Takes `first`, and the lines below that go on with its game.
    fn take_passage(&mut self, number: u64, first: &str) {
        self.numbers_count_lines &= !first.starts_with("1.");
        let above = self.answered.take();
        let above = above.filter(|it| it.goes_on_with(first, self.numbers_count_lines));
        let mut passage = above.unwrap_or_default();
        passage.push(number, first);
        while self.wait_below(&passage)
            && let Some(Ok(next)) = self.lines.peek()
            && let Some(whole) = &next.text
            && stated_rules(whole).is_none()
        {
            let line = match passage.in_comment {
                true => whole,
                false => without_comment(whole),
            };
            if line.is_empty() && self.rows.header_in(whole, false).is_none() {
                self.lines.next();
                continue;
            } else if line.is_empty() || !passage.goes_on_with(line, self.numbers_count_lines) {
                break;
            }
            passage.push(next.number, line);
            self.lines.next();
            if passage.bytes > MAX_BYTES {
                return self.tell(number, Event::Fault(GAME_TOO_LONG.into()));
            } else if let Some(plies) = passage.as_list(&self.rows) {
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
        let next = line_below(&mut self.lines, 0);
        if let Some(doubt) = passage.doubt(without_comment(next.unwrap_or_default())) {
            self.note(number, doubt);
        }
        if passage.is_record() || !self.take_row(number, first, passage.may_be_record()) {
            let mut rules = self.rules();
            self.events.extend(read_passage(&passage.lines, &mut rules));
            (self.rows.rules, self.has_rules) = (rules.unwrap_or_default(), rules.is_some());
        }
        self.answered = passage.is_whole().then_some(passage);
    }

    /// Returns whether the line is dealt with. A fault is not told if the line is to have a
    /// `second_try`.
    fn take_row(&mut self, number: u64, line: &str, second_try: bool) -> bool {
        let mut notes = Vec::new();
        let event = match self.rows.read(line, &mut notes) {
            Ok(entry) => Event::Entry(Box::new(entry)),
            Err(_) if second_try => return false,
            Err(why) => Event::Fault(why),
        };
        notes.iter().for_each(|text| self.note(number, text));
        self.tell(number, event);
        true
    }
}

impl Iterator for PositionReader<'_> {
    type Item = io::Result<(Place, Event)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.events.is_empty() && !self.has_failed {
            let taken = self
                .lines
                .next()?
                .and_then(|line| self.take_rules_or_row(line));
            if let Err(error) = taken {
                self.has_failed = !is_pause(&error);
                return Some(Err(error));
            }
        }
        self.events.pop_front().map(Ok)
    }
}
