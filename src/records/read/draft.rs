//! One game as it is written, gathered token by token and not yet checked against the rules.

use std::collections::BTreeMap;

use super::lexer::Token;
use super::numbering::Numbering;
use super::prose::{Context, closing_result, is_filler};
use super::{Remark, tags};
use crate::records::record::{GameResult, append_text, joined};
use crate::rules::Move;
use crate::util::text::{MAX_BYTES, quoted};

pub(super) const MAX_TURNS: usize = 10_000;
pub(super) const MAX_NESTING: usize = 32;

/// A turn as it is written.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) line: u64,
    /// The move, or why the text is none.
    pub(super) played: Result<Move, String>,
    pub(super) text: String,
    pub(super) glyphs: Vec<u8>,
    pub(super) comment: String,
    pub(super) variations: Vec<Vec<Entry>>,
}

/// The main line, or a variation.
#[derive(Debug, Default)]
pub(super) struct Branch {
    /// The line of the file where it begins.
    pub(super) line: u64,
    /// The comment before the first turn.
    pub(super) comment: String,
    pub(super) entries: Vec<Entry>,
}

impl Branch {
    fn add_comment(&mut self, text: &str) {
        let last = self.entries.last_mut();
        append_text(last.map_or(&mut self.comment, |it| &mut it.comment), text);
    }
}

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Each value with its line.
    pub(super) tags: BTreeMap<String, Remark>,
    pub(super) main: Branch,
    /// The variations that are open, the innermost last.
    pub(super) open: Vec<Branch>,
    /// The result after the moves, which ends the game's text.
    pub(super) result: Option<GameResult>,
    /// A sentence after the last move that tells the result.
    pub(super) closing: Option<(Remark, GameResult)>,
    /// Whether the position was pasted with no tag, and so may not be the game's start.
    pub(super) has_bare_position: bool,
    pub(super) fault: Option<Remark>,
    pub(super) notes: Vec<Remark>,
    pub(super) numbering: Numbering,
    numeric: Option<bool>,
    /// A word among the moves that may stand for one, and the count of turns before it.
    suspect: Option<(Remark, usize)>,
    bytes: usize,
}

impl Draft {
    pub(super) fn has_moves(&self) -> bool {
        !self.main.entries.is_empty()
    }

    pub(super) fn is_game(&self) -> bool {
        self.has_moves() || !self.tags.is_empty() || self.fault.is_some()
    }

    pub(super) fn context(&self) -> Context {
        match self.result {
            Some(_) => Context::default(),
            None => Context {
                in_moves: self.has_moves() || self.numbering.last().is_some(),
                has_tags: !self.tags.is_empty(),
                last_number: self.numbering.last().unwrap_or(0),
                numeric: self.numeric,
            },
        }
    }

    /// Keeps the first fault only, since later ones may follow from it.
    pub(super) fn fail(&mut self, line: u64, why: impl Into<String>) {
        self.fault.get_or_insert_with(|| Remark::new(line, why));
    }

    /// Whether the game is still small enough to keep `text` too.
    fn admits(&mut self, line: u64, text: &str) -> bool {
        if !self.is_game() {
            self.main.line = line;
        }
        self.bytes = self.bytes.saturating_add(text.len() + 1);
        if self.bytes > MAX_BYTES {
            self.fail(line, "the game is longer than 1 MiB");
        }
        self.fault.is_none()
    }

    pub(super) fn add_tag(&mut self, line: u64, name: &str, value: &str) {
        if !self.admits(line, name) || !self.admits(line, value) {
            return;
        }
        let mut text = String::new();
        append_text(&mut text, value);
        let name = tags::known_name(name).unwrap_or(name);
        let new = Remark::new(line, text.as_str());
        if let Some(old) = self.tags.insert(name.to_owned(), new)
            && old.text != text
        {
            let why = format!(
                "skipped the first of two {name} tags, {}",
                quoted(&old.text)
            );
            self.notes.push(Remark::new(old.line, why));
        }
    }

    /// `text` is the token as written, but for a comment's brackets.
    pub(super) fn add(&mut self, line: u64, token: Token, text: &str) {
        let in_main = self.open.is_empty();
        let admitted = self.admits(line, text);
        // A game with a fault is still followed, so that its end is found.
        match token {
            Token::Result(result) if in_main => self.result = Some(result),
            Token::Number(number) if in_main => self.add_number(line, number, false),
            Token::Resume(number) if in_main => self.add_number(line, number, true),
            _ if !admitted => self.open.clear(),
            Token::Number(_) | Token::Resume(_) | Token::Result(_) => {}
            Token::Move(played) | Token::Numeric(played) => {
                self.numeric = Some(token != Token::Move(played));
                self.add_move(line, Ok(played), text);
            }
            Token::Misspelt if in_main => self.add_move(line, Err(self.misspelling(text)), text),
            Token::Word if in_main => self.add_words(line, text),
            Token::Glyph(glyph) => match self.branch().entries.last_mut() {
                Some(entry) => entry.glyphs.push(glyph),
                None => self.skip(line, text),
            },
            Token::Open if self.open.len() == MAX_NESTING => {
                self.fail(
                    line,
                    format!("variations nest more than {MAX_NESTING} deep"),
                );
            }
            Token::Open => self.open.push(Branch {
                line,
                ..Branch::default()
            }),
            Token::Close => self.close_variation(line),
            // Words in brackets are a comment too.
            _ => self.branch().add_comment(text),
        }
    }

    fn branch(&mut self) -> &mut Branch {
        self.open.last_mut().unwrap_or(&mut self.main)
    }

    fn skip(&mut self, line: u64, text: &str) {
        self.notes.push(Remark::skipped(line, text));
    }

    fn misspelling(&self, text: &str) -> String {
        let why = match text.parse::<Move>() {
            _ if text.starts_with('(') => "rings run from 1 to 3, and places from 1 to 8",
            _ if self.numeric == Some(true) || text.starts_with(|c: char| c.is_ascii_digit()) => {
                "numbered points run from 1 to 24, as in 5, 5-8 or 5-8x11"
            }
            Err(error) => return error.to_string(),
            Ok(_) => "it is not spelt like the others",
        };
        format!("{} is not a move: {why}", quoted(text))
    }

    fn add_number(&mut self, line: u64, number: u32, resumes: bool) {
        let last = self.numbering.last().unwrap_or(0);
        if number > 1 && !self.context().in_moves && !self.tags.contains_key("FEN") {
            self.fail(
                line,
                format!("the game begins at move {number}, and no position is given"),
            );
        }
        let is_short = self.numbering.is_short_at(number, resumes);
        match self.suspect.take() {
            _ if self.fault.is_some() => {}
            Some(word) if is_short => self.refuse(word),
            _ if is_short && number - last > 1 => {
                let why = format!("the move numbers jump from {last} to {number}");
                self.notes.push(Remark::new(line, why));
            }
            _ => {}
        }
    }

    /// Call it when the game's text has ended, and no number can clear a suspect word any more.
    pub(super) fn close(&mut self) {
        let turns = self.main.entries.len();
        if let Some(word) = self.suspect.take().filter(|&(_, before)| before < turns)
            && !self.numbering.is_complete()
        {
            self.refuse(word);
        }
    }

    /// Puts `word` in the main line, for the replay to stop at.
    fn refuse(&mut self, (word, turns_before): (Remark, usize)) {
        self.main.entries.truncate(turns_before);
        let why = format!("{} is not a move", quoted(&word.text));
        self.notes.pop_if(|note| note.line == word.line);
        self.add_move(word.line, Err(why), &word.text);
    }

    fn add_words(&mut self, line: u64, text: &str) {
        match closing_result(text).filter(|_| self.has_moves() && self.closing.is_none()) {
            Some(result) => self.closing = Some((Remark::new(line, text), result)),
            None => self.skip(line, text),
        }
        if self.context().in_moves && !is_filler(text) {
            self.suspect = Some((Remark::new(line, text), self.main.entries.len()));
        }
    }

    fn add_move(&mut self, line: u64, played: Result<Move, String>, text: &str) {
        if let Some((sentence, _)) = self.closing.take() {
            self.skip(sentence.line, &sentence.text);
        }
        // With no numbers, nothing shows that a word between two moves is not one of them.
        if self.numbering.last().is_none()
            && let Some(word) = self.suspect.take().filter(|(word, _)| word.line == line)
        {
            self.refuse(word);
        }
        if let Some(captures) = played.as_ref().ok().filter(|part| part.target().is_none())
            && let Some(last) = self.branch().entries.last_mut()
        {
            last.text.extend([" ", text]);
            if let Ok(turn) = last.played {
                let too_many = || format!("{turn} is followed by more captures than a turn has");
                last.played = joined(turn, *captures).ok_or_else(too_many);
            }
            return;
        }
        if self.branch().entries.len() == MAX_TURNS {
            return self.fail(line, format!("the game has more than {MAX_TURNS} turns"));
        }
        if self.open.is_empty() {
            self.numbering.count_turn();
        }
        self.branch().entries.push(Entry {
            line,
            played,
            text: text.to_owned(),
            glyphs: Vec::new(),
            comment: String::new(),
            variations: Vec::new(),
        });
    }

    fn close_variation(&mut self, line: u64) {
        let Some(mut variation) = self.open.pop() else {
            return self.skip(line, ")");
        };
        let Some(first) = variation.entries.first_mut() else {
            return self.branch().add_comment(&variation.comment);
        };
        append_text(&mut variation.comment, &first.comment);
        first.comment = variation.comment;
        match self.branch().entries.last_mut() {
            Some(replaced) => replaced.variations.push(variation.entries),
            None => {
                let why = "skipped a variation that follows no move";
                self.notes.push(Remark::new(variation.line, why));
            }
        }
    }
}
