//! The events that wait to be read, with long runs of skipped text summed up.

use std::collections::{BTreeSet, VecDeque};

use mylly_rules::util::text::quoted;

use super::draft::Draft;
use crate::records::{RecordEvent, Remark};
use crate::words::Phrase;

/// How many skipped pieces of text are quoted for one game, before the rest are only counted.
const QUOTED_SKIPS: usize = 20;
/// How many names of unread JSON fields are remembered, so that each is told once.
const REMEMBERED_FIELDS: usize = 1000;

#[derive(Default)]
pub(super) struct EventQueue {
    pub(super) events: VecDeque<RecordEvent>,
    games: u64,
    /// Notes on the text around the game being read.
    skipped: Vec<Remark>,
    unquoted_skips: u64,
    last_skipped_line: u64,
    told_fields: BTreeSet<String>,
}

impl EventQueue {
    pub(super) fn skip(&mut self, line: u64, text: &str) {
        let is_seal = text.starts_with("% mylly ") && text.contains(", checksum ");
        if is_seal || !text.contains(char::is_alphanumeric) {
            return;
        }
        self.last_skipped_line = line;
        if self.skipped.len() < QUOTED_SKIPS {
            self.skipped.push(Remark::skipped(line, text));
        } else {
            self.unquoted_skips += 1;
        }
    }

    /// Adds a note for the game that ends next. Only the first few are kept.
    pub(super) fn note(&mut self, note: Remark) {
        if self.skipped.len() < 2 * QUOTED_SKIPS {
            self.skipped.push(note);
        }
    }

    pub(super) fn skip_fields(&mut self, line: u64, mut names: BTreeSet<String>) {
        names.retain(|name| !self.told_fields.contains(name));
        if names.is_empty() {
            return;
        }
        let listed = Vec::from_iter(names.iter().map(|name| quoted(name))).join(", ");
        let why = format!("skipped these fields, here and below: {listed}");
        self.skipped
            .push(Remark::detailed(line, "note-fields", why));
        let room = REMEMBERED_FIELDS.saturating_sub(self.told_fields.len());
        self.told_fields.extend(names.into_iter().take(room));
    }

    /// Queues the notes so far, and then the game or its fault.
    pub(super) fn finish(&mut self, mut draft: Draft) {
        let mut notes = std::mem::take(&mut self.skipped);
        if let count @ 1.. = std::mem::take(&mut self.unquoted_skips) {
            let why = format!("skipped {count} more lines of text, up to this one");
            notes.push(Remark::detailed(
                self.last_skipped_line,
                "note-more-text",
                why,
            ));
        }
        draft.close();
        notes.append(&mut draft.notes);
        let is_game = draft.is_game();
        let record = is_game.then(|| draft.to_record(&mut notes));
        if !is_game {
            let comment = Remark::new(draft.main.line, draft.main.comment);
            let unused = draft.switches.into_iter().chain([comment]);
            let unused = unused.filter(|it| !it.text.is_empty());
            notes.extend(unused.map(|it| Remark::skipped(it.line, &it.text)));
        }
        notes.sort_by_key(|note| note.line);
        notes.dedup();
        self.events.extend(notes.into_iter().map(RecordEvent::Note));
        self.games += u64::from(is_game);
        self.events.extend(record.map(|record| match record {
            Ok(record) => RecordEvent::Game(self.games, Box::new(record)),
            Err(fault) => {
                let frame = Phrase::new("in-game").with("number", self.games as usize);
                RecordEvent::Fault(fault.within(&format!("game {}: ", self.games), "", frame))
            }
        }));
    }
}
