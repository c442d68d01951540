//! Finds where each game begins and ends, and gathers its tags and tokens.

mod moves;

use std::collections::BTreeSet;

use mylly_rules::{Color, Rules};

use super::draft::Draft;
use super::gaps::Gap;
use super::lookahead::{begins_moves, closes_comment, heading_result, heads_whites_moves};
use super::output::EventQueue;
use super::prose::without_bullet;
use super::{json, prose, semicolon};
use crate::records::lexer::{Lexeme, Token, is_separator, lex, lex_with, text_of};
use crate::records::{Lookahead, Remark, line_below, sanmill_report, tags};

#[derive(Default)]
pub(super) struct Splitter {
    pub(super) output: EventQueue,
    draft: Draft,
    /// The game of a `position` command, held back in case the next one repeats it.
    command: Option<Draft>,
    line: u64,
    /// The line on which a comment began that has not ended.
    comment_line: Option<u64>,
    /// Whether a line below has the bracket that closes that comment.
    comment_closes: bool,
    /// `Some` if a title has come since the last move, with `true` if a gap was above that title.
    title: Option<bool>,
    /// Whether a blank line or prose has come since the last tag or move.
    after_gap: bool,
    /// Whether GoldToken's page text has begun.
    in_page_text: bool,
    /// Whether the file has held one unnumbered game to a line since the last gap.
    games_are_lines: bool,
    /// What has stood since the last move or number.
    gap: Gap,
}

impl Splitter {
    pub(super) fn new(assumed: Option<Rules>) -> Self {
        Self {
            draft: Draft::new(assumed),
            ..Self::default()
        }
    }

    pub(super) fn has_game(&self) -> bool {
        self.draft.is_game()
    }

    pub(super) fn end_game(&mut self) {
        if let Some(line) = self.comment_line.take() {
            let why = "the comment that begins here is never closed";
            self.draft.fail_as(line, "open-comment", why);
        }
        let draft = self.take_draft();
        self.output.finish(draft);
        self.in_page_text = false;
    }

    /// Ends the game if it has had its moves and its result.
    pub(super) fn end_finished_game(&mut self) {
        if self.draft.result.is_some() && self.comment_line.is_none() {
            self.end_game();
        }
    }

    fn take_draft(&mut self) -> Draft {
        let next = Draft::new(self.draft.assumed);
        let mut draft = std::mem::replace(&mut self.draft, next);
        match self.command.take() {
            Some(command) if draft.repeats(&command) => {
                let why = "skipped these moves, which the game below repeats";
                let line = command.main.entries[0].line;
                draft.notes.push(Remark::new(line, why));
                if draft.main.entries.len() == command.main.entries.len() {
                    draft.tags.extend(command.tags);
                }
            }
            Some(command) => self.output.finish(command),
            None => {}
        }
        draft
    }

    /// Sanmill's fault report gives a game twice: as a command, and then as a list.
    fn begin_game(&mut self) {
        if !self.draft.is_command || !self.draft.has_moves() || self.draft.result.is_some() {
            return self.end_game();
        }
        let command = self.take_draft();
        self.draft.switches.clone_from(&command.switches);
        self.command = Some(command);
    }

    /// Ends the game if it is past its header.
    fn end_moves(&mut self) {
        if self.draft.result.is_some() || self.draft.numbering.has_begun() {
            self.end_game();
        }
    }

    /// Fails the game that `line` belongs to.
    pub(super) fn refuse(&mut self, line: u64, why: &str) {
        if self.draft.result.is_some() || self.draft.has_moves() && self.after_gap {
            self.end_game();
        }
        self.draft.fail(line, why);
        self.end_game();
    }

    pub(super) fn take_json(&mut self, line: u64, text: &str) {
        self.end_game();
        let mut unread = BTreeSet::new();
        let drafts = json::drafts(line, text, self.draft.assumed, &mut unread);
        self.output.skip_fields(line, unread);
        for draft in drafts {
            self.output.finish(draft);
        }
    }

    pub(super) fn take_line(&mut self, line: u64, text: &str, below: &mut Lookahead) {
        self.line = line;
        let Some(text) = self.finish_comment(text) else {
            return;
        };
        let text = without_bullet(text);
        let between_games = !self.draft.is_game() || self.draft.result.is_some();
        if text.starts_with(['{', '['])
            && json::begins_value(text, between_games && !begins_moves(line_below(below, 0)))
        {
            return self.take_json(line, text);
        }
        if text.is_empty() || text.starts_with(['%', '#']) || text.starts_with("//") {
            self.title = self.title.or((!text.is_empty()).then_some(self.after_gap));
            self.after_gap = true;
            return self.output.skip(line, text);
        }
        if sanmill_report::add_option(&mut String::new(), text) {
            self.end_moves();
            let switches = self.draft.switches.get_or_insert(Remark::new(line, ""));
            sanmill_report::add_option(&mut switches.text, text);
        } else if let Some(result) = self.title.and_then(|it| heading_result(text, it, below)) {
            self.end_moves();
            self.draft.heading = Some((Remark::new(line, text), result));
        } else {
            self.take_text(text, below);
        }
    }

    fn take_text(&mut self, text: &str, below: &mut Lookahead) {
        let is_command = text.starts_with("position ") && text.contains(" moves ");
        let (mut rest, mut list) = (text, None);
        self.gap.push("\n");
        self.gap
            .push(&text[..text.len() - text.trim_start_matches(is_separator).len()]);
        while !rest.is_empty() {
            let moves = self.take_header(rest);
            let list = *list.get_or_insert_with(|| self.semicolons_part_moves(moves, below));
            // Looking for a tag can take the whole line, so it is not done in vain twice.
            let tags_may_follow = rest.len() == text.len() || moves.len() < rest.len();
            let parts_moves = |it: &str| list && prose::continues_list(it);
            let (lexemes, next_game) = lex_with(moves, tags_may_follow, parts_moves);
            self.take_lexemes(lexemes, below);
            self.draft.is_list |= list;
            rest = next_game;
        }
        self.draft.is_command |= is_command && self.draft.numbering.last().is_none();
        self.draft.side = heads_whites_moves(text, below).then_some(Color::White);
        self.draft.quote(" ");
        self.comment_closes = self.comment_line.is_some() && closes_comment(below);
    }

    fn semicolons_part_moves(&mut self, text: &str, below: &mut Lookahead) -> bool {
        if !text.contains(';') || text.starts_with(';') {
            return false;
        } else if self.draft.is_list && self.draft.result.is_none() {
            return true;
        }
        let (parts, is_guess) = semicolon::parts_moves(text, self.draft.context(), below);
        if is_guess {
            let reading = if parts { "moves" } else { "a comment" };
            let why = format!("took what follows ';' as {reading}; no move number tells");
            self.output.note(Remark::new(self.line, why));
        }
        parts
    }

    fn take_lexemes(&mut self, mut lexemes: Vec<Lexeme>, below: &mut Lookahead) {
        let page_text = lexemes.windows(2).position(prose::begins_page_text);
        let page_text = page_text.map(|start| lexemes.split_off(start));
        // A result ends a game, so what follows it is judged like a new line.
        for part in lexemes.split_inclusive_mut(Lexeme::is_result) {
            self.take_part(part, below);
        }
        if let Some(page_text) = page_text {
            self.end_game();
            self.output.skip(self.line, text_of(&page_text));
            self.in_page_text = true;
        }
    }

    /// The part of `text` outside a comment that began on an earlier line.
    fn finish_comment<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        if self.comment_line.is_none() {
            return Some(text);
        }
        let (inside, rest) = match text.split_once('}') {
            Some((inside, rest)) => (inside, Some(rest)),
            None => (text, None),
        };
        // A forgotten bracket must not swallow the games below.
        let is_header = tags::read_tag(text).is_some_and(|tag| tags::known_name(tag.0).is_some());
        if !self.comment_closes && (is_header || self.after_gap && text.starts_with("1.")) {
            self.end_game();
            return Some(text);
        }
        self.after_gap = text.is_empty();
        self.draft.add(self.line, Token::Comment, inside);
        self.draft.quote(&format!("{inside} "));
        self.comment_line = self.comment_line.filter(|_| rest.is_none());
        rest.filter(|rest| !rest.is_empty())
    }

    /// Takes the tags or the bare position that `text` begins with, and returns the rest.
    fn take_header<'a>(&mut self, mut text: &'a str) -> &'a str {
        while let Some((name, value, rest)) = tags::read_tag(text) {
            self.begin_tag(tags::usual_name(name));
            self.draft.add_tag(self.line, name, &value);
            text = rest.trim_start();
        }
        if let Some(name) = tags::broken_tag(text) {
            self.begin_tag(name);
            let why = format!("the tag is not of the form [{name} \"...\"]");
            self.draft.fail_as(self.line, "bad-tag", why);
            return "";
        }
        if let Some((before, position, rest)) = tags::find_position(text) {
            self.after_gap = true;
            self.begin_tag("FEN");
            self.output.skip(self.line, before.trim());
            self.draft.add_tag(self.line, "FEN", position);
            self.draft.has_bare_position = true;
            if has_column_of_moves(&text[before.len()..]) {
                let why = "this is a row of a file of positions, and its columns are no game";
                self.draft.fail(self.line, why);
                return "";
            }
            return rest;
        }
        text
    }

    fn begin_tag(&mut self, name: &str) {
        let repeats = self.draft.tags.contains_key(name) && (self.after_gap || name == "Event");
        if repeats {
            self.end_game();
        }
        self.end_moves();
        (self.after_gap, self.in_page_text, self.title) = (false, false, None);
    }
}

/// Whether a tab or EPD's `bm` or `am` sets moves with no numbers apart from the position that
/// `row` begins with. Those are choices in that position, and not turns that follow each other.
fn has_column_of_moves(row: &str) -> bool {
    let mut columns = ["\t", " bm ", " am "]
        .into_iter()
        .filter_map(|it| row.split_once(it));
    columns.any(|(_, rest)| {
        let lexemes = lex(rest);
        let is_played = |it: &Lexeme| it.label().is_some() || it.text == "moves";
        lexemes.iter().any(Lexeme::is_move) && !lexemes.iter().any(is_played)
    })
}
