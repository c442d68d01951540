//! A line of turns as it is written, with its variations.

use mylly_rules::{Color, Move};

use crate::records::Remark;
use crate::records::lexer::MoveNumber;
use crate::records::record::{Margins, append_text};

pub(super) const REPLACES_NO_MOVE: &str = "kept as a comment a variation that replaces no move";

/// A turn as it is written. Under regional rules it is one word, which may be a part of a turn, or
/// run on into the removals of the next.
#[derive(Debug)]
pub(super) struct WrittenMove {
    pub(super) line: u64,
    /// The move, or why the text is none.
    pub(super) played: Result<Move, String>,
    pub(super) text: String,
    /// Its place by the move numbers, if they cover pairs.
    pub(super) ply: Option<u64>,
    /// The number before it, if that is left for the replay to check.
    pub(super) label: Option<MoveNumber>,
    /// Whose turn the text says that it is.
    pub(super) side: Option<Color>,
    pub(super) glyphs: Vec<u8>,
    pub(super) comment: String,
    pub(super) margins: Margins,
    pub(super) variations: Vec<Vec<WrittenMove>>,
    /// The text of the variation that it begins, which becomes a comment if it cannot be played.
    pub(super) whole_line: String,
}

impl WrittenMove {
    pub(super) fn new(line: u64, played: Result<Move, String>, text: &str) -> Self {
        Self {
            line,
            played,
            text: text.to_owned(),
            ply: None,
            label: None,
            side: None,
            glyphs: Vec::new(),
            comment: String::new(),
            margins: Margins::default(),
            variations: Vec::new(),
            whole_line: String::new(),
        }
    }
}

/// The main line, or what stands in brackets.
#[derive(Debug, Default)]
pub(super) struct Branch {
    /// The line of the file where it begins.
    pub(super) line: u64,
    /// The comment before the first turn.
    pub(super) comment: String,
    pub(super) entries: Vec<WrittenMove>,
    /// Where it begins in the text of the open brackets.
    pub(super) offset: usize,
    pub(super) has_words: bool,
    /// Each with the index of the turn that it replaces, which may be still to come.
    variations: Vec<(Option<usize>, Vec<WrittenMove>)>,
    /// How many turns it had when its last variation ended.
    turns_at_variation: usize,
    /// A comment after a number, which waits for that number's move.
    pub(super) waiting: String,
}

impl Branch {
    pub(super) fn add_comment(&mut self, text: &str) {
        let is_after_variation = self.turns_at_variation == self.entries.len();
        let place = match (self.variations.last_mut(), self.entries.last_mut()) {
            (Some((_, line)), _) if is_after_variation => &mut line[0].margins.outro,
            (_, Some(last)) => &mut last.comment,
            _ => &mut self.comment,
        };
        append_text(place, text);
    }

    /// No move has come for the comment that waits, so it belongs to what went before.
    pub(super) fn stop_waiting(&mut self) {
        let text = std::mem::take(&mut self.waiting);
        self.add_comment(&text);
    }

    /// A variation replaces the turn before it, unless its number names another.
    pub(super) fn add_variation(&mut self, entries: Vec<WrittenMove>) {
        let last = self.entries.len().checked_sub(1);
        let index = last.and_then(|last| match (self.entries[last].ply, entries[0].ply) {
            (Some(here), Some(ply)) => (last as u64 + ply).checked_sub(here).map(|it| it as usize),
            _ => Some(last),
        });
        self.variations.push((index, entries));
        self.turns_at_variation = self.entries.len();
    }

    /// Hands the variations to their turns. In an `inner` line, one past the end continues it.
    pub(super) fn close(&mut self, inner: bool, notes: &mut Vec<Remark>) {
        self.stop_waiting();
        for (index, entries) in std::mem::take(&mut self.variations) {
            match index {
                Some(at) if at < self.entries.len() => self.entries[at].variations.push(entries),
                Some(at) if at == self.entries.len() && inner => self.entries.extend(entries),
                _ => {
                    self.add_comment(&entries[0].whole_line);
                    self.add_comment(&entries[0].margins.outro);
                    notes.push(Remark::new(entries[0].line, REPLACES_NO_MOVE));
                }
            }
        }
    }
}
