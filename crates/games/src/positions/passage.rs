//! Tells which lines belong together as the record of a game, as `1. d6 f4` and `2. d2 b4` do.
//!
//! The same numbers may count a list of openings: `1. d6 f4 d2 b4` and `2. d6 b4 d2 f4`.

use mylly_rules::Game;
use mylly_rules::notation::is_board;

use super::row::RowReader;
use super::words::{
    after_keywords, ends_with_result, first_word, has_numbered_points, is_like_a_move, move_number,
    words,
};
use crate::records::begins_with_tag;
use crate::records::lexer::MoveNumber;

fn numbers(line: &str) -> impl Iterator<Item = MoveNumber> {
    words(line).filter_map(move_number).map(|it| it.1)
}

/// Lines in a row, without their blank ones.
#[derive(Default)]
pub(super) struct Passage {
    pub(super) lines: Vec<(u64, String)>,
    pub(super) bytes: usize,
    has_tags: bool,
    has_moves: bool,
    has_board: bool,
    is_numbered: bool,
    has_ended: bool,
    last_number: Option<u64>,
    words_since_number: usize,
    pub(super) in_comment: bool,
}

impl Passage {
    pub(super) fn push(&mut self, number: u64, line: &str) {
        if begins_with_tag(line) && !self.in_comment {
            self.has_tags = true;
        } else if !self.has_moves {
            self.has_moves = true;
            self.is_numbered = move_number(first_word(line)).is_some();
            self.has_board = words(line).any(is_board);
        }
        if self.is_numbered {
            for word in words(line) {
                let found = move_number(word);
                self.last_number = found.map(|it| it.1.number).or(self.last_number);
                self.words_since_number = found.map_or(self.words_since_number + 1, |it| {
                    usize::from(!it.0.is_empty())
                });
            }
        }
        let last_bracket = line.rfind(['{', '}']);
        if let Some(at) = last_bracket.filter(|_| self.is_numbered || self.has_tags) {
            self.in_comment = line[at..].starts_with('{');
        }
        self.has_ended = ends_with_result(line);
        self.bytes += line.len();
        self.lines.push((number, line.to_owned()));
    }

    /// `numbers_count_lines` is whether the file has shown its numbers to be those of a list.
    pub(super) fn goes_on_with(&self, line: &str, numbers_count_lines: bool) -> bool {
        if self.in_comment || !self.has_moves {
            return true;
        } else if self.has_ended || begins_with_tag(line) || words(line).any(is_board) {
            return false;
        }
        let begins_anew =
            |it: MoveNumber| it.number == 0 || it.opens() && self.last_number != Some(0);
        let first_number = words(line).position(|word| move_number(word).is_some());
        match first_number {
            _ if numbers(line).any(begins_anew) => false,
            Some(0) => !numbers_count_lines,
            _ if self.has_tags => true,
            _ if !self.is_numbered || self.has_board => false,
            // The rest are lines that a program has wrapped.
            Some(moves_before) => moves_before + self.words_since_number <= 2,
            None => {
                let moves = words(line).filter(|word| is_like_a_move(word)).count();
                self.words_since_number == 0
                    || line.starts_with(['{', '(', '$'])
                    || ends_with_result(line) && moves + self.words_since_number <= 2 && moves < 2
            }
        }
    }

    /// Whether it has a result, or is one line that has neither tags nor move numbers.
    pub(super) fn is_whole(&self) -> bool {
        let is_plain = matches!(&self.lines[..], [(_, line)] if numbers(line).next().is_none());
        self.has_moves && !self.in_comment && (self.has_ended || is_plain)
    }

    /// What to warn of, if the passage or the line `next` below it could be read in another way.
    pub(super) fn doubt(&self, next: &str) -> Option<&'static str> {
        let is_one_move = |text: &str| {
            let mut moves = words(after_keywords(text));
            moves.next().is_some_and(is_like_a_move) && moves.next().is_none()
        };
        let is_numbered_move = |(_, line): &(u64, String)| {
            is_one_move(line) && move_number(line).is_some_and(|it| !it.1.is_blacks)
        };
        let lacks_a_move =
            self.last_number > Some(1) && self.words_since_number == 1 && !self.has_ended;
        if self.lines.len() > 1 && self.lines.iter().all(is_numbered_move) {
            Some("took the numbered lines as one game; without numbers each would be a position")
        } else if lacks_a_move
            && is_one_move(next)
            && is_like_a_move(next)
            && move_number(next).is_none()
        {
            Some("took the lone move below as a position of its own, not as the end of this game")
        } else {
            None
        }
    }

    /// Whether it has what only the reader of game records understands.
    pub(super) fn is_record(&self) -> bool {
        let is_annotated =
            self.is_numbered && !self.has_board && self.lines[0].1.contains(['{', '$']);
        self.lines.len() > 1 || self.has_tags || is_annotated
    }

    /// Whether the reader of game records should try it, when it is no line of ours.
    pub(super) fn may_be_record(&self) -> bool {
        !self.has_board
            && (self.is_numbered || self.has_ended || has_numbered_points(&self.lines[0].1))
    }

    /// If the lines are a numbered list of openings, returns the plies of the last but one. They
    /// are such a list if each can be read alone, and together they are no game with these numbers.
    pub(super) fn as_list(&self, rows: &RowReader) -> Option<usize> {
        let mut openings = Vec::new();
        for (_, line) in &self.lines {
            let (_, label) = move_number(first_word(line)).filter(|it| !it.1.is_blacks)?;
            let game = rows.read(line, &mut Vec::new()).ok()?.game;
            openings.push((numbers(line).count() == 1).then_some((label.number, game))?);
        }
        let mut whole = Game::new(rows.rules);
        let is_legal = openings.iter().all(|(_, game)| {
            *game.start() == *whole.start()
                && game.moves().iter().all(|&turn| whole.play(turn).is_ok())
        });
        let [.., (before, earlier), (number, _)] = &openings[..] else {
            return None;
        };
        let (step, plies) = (number.wrapping_sub(*before) as usize, earlier.moves().len());
        let is_list = match plies {
            ..=2 => step == 1 && !is_legal,
            _ => !is_legal || step * 2 != plies,
        };
        is_list.then_some(plies)
    }
}
