//! Finds where each game begins and ends, and gathers its tags and tokens.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::lexer::{Lexeme, Token, lex, text_of};
use super::output::Output;
use super::{Remark, json, prose, tags};
use crate::rules::{Move, Rules};

#[derive(Default)]
pub(super) struct Splitter {
    pub(super) output: Output,
    assumed: Option<Rules>,
    draft: Draft,
    line: u64,
    /// The line on which a comment began that has not ended.
    comment_line: Option<u64>,
    /// Whether a blank line or prose has come since the last tag or move.
    after_gap: bool,
    /// Whether GoldToken's page text has begun.
    in_page_text: bool,
    /// Whether the file has shown itself to hold one unnumbered game to a line.
    games_are_lines: bool,
}

impl Splitter {
    pub(super) fn new(assumed: Option<Rules>) -> Self {
        Self {
            assumed,
            ..Self::default()
        }
    }

    pub(super) fn end_game(&mut self) {
        if let Some(line) = self.comment_line.take() {
            let why = "the comment that begins here is never closed";
            self.draft.fail(line, why);
        }
        let draft = std::mem::take(&mut self.draft);
        self.output.finish(draft, self.assumed);
        self.in_page_text = false;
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
        let drafts = json::drafts(line, text, &mut unread);
        self.output.skip_fields(line, unread);
        for draft in drafts {
            self.output.finish(draft, self.assumed);
        }
    }

    pub(super) fn take_line(&mut self, line: u64, text: &str) {
        self.line = line;
        let Some(text) = self.finish_comment(text) else {
            return;
        };
        let text = without_bullet(text);
        let between_games = !self.draft.is_game() || self.draft.result.is_some();
        if json::begins_value(text, between_games) {
            return self.take_json(line, text);
        }
        if text.is_empty() || text.starts_with(['%', '#']) || text.starts_with("//") {
            self.after_gap = true;
            return self.output.skip(line, text);
        }
        let mut rest = text;
        while !rest.is_empty() {
            let moves = self.take_header(rest);
            // Looking for a tag can take the whole line, so it is not done in vain twice.
            let tags_may_follow = rest.len() == text.len() || moves.len() < rest.len();
            let (lexemes, next_game) = lex(moves, tags_may_follow);
            self.take_lexemes(lexemes);
            rest = next_game;
        }
    }

    fn take_lexemes(&mut self, mut lexemes: Vec<Lexeme>) {
        let page_text = lexemes.windows(2).position(prose::begins_page_text);
        let page_text = page_text.map(|start| lexemes.split_off(start));
        // A result ends a game, so what follows it is judged like a new line.
        for part in lexemes.split_inclusive_mut(|it| matches!(it.token, Token::Result(_))) {
            self.take_part(part);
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
        let stays_open = rest.is_none() || inside.contains('{');
        let is_header = tags::read_tag(text).is_some_and(|tag| tags::known_name(tag.0).is_some());
        if stays_open && (is_header || self.after_gap && text.starts_with("1.")) {
            self.end_game();
            return Some(text);
        }
        self.after_gap = text.is_empty();
        self.draft.add(self.line, Token::Comment, inside);
        self.comment_line = self.comment_line.filter(|_| rest.is_none());
        rest.filter(|rest| !rest.is_empty())
    }

    /// Takes the tags or the bare position that `text` begins with, and returns the rest.
    fn take_header<'a>(&mut self, mut text: &'a str) -> &'a str {
        while let Some((name, value, rest)) = tags::read_tag(text) {
            self.begin_tag(tags::known_name(name).unwrap_or(name));
            self.draft.add_tag(self.line, name, &value);
            text = rest.trim_start();
        }
        if let Some(name) = tags::broken_tag(text) {
            self.begin_tag(name);
            let why = format!("the tag is not of the form [{name} \"...\"]");
            self.draft.fail(self.line, why);
            return "";
        }
        if let Some((before, position, rest)) = tags::find_position(text) {
            self.after_gap = true;
            self.begin_tag("FEN");
            self.output.skip(self.line, before.trim());
            self.draft.add_tag(self.line, "FEN", position);
            self.draft.has_bare_position = true;
            return rest;
        }
        text
    }

    fn begin_tag(&mut self, name: &str) {
        let repeats = self.draft.tags.contains_key(name) && (self.after_gap || name == "Event");
        if repeats || self.draft.result.is_some() || self.draft.context().in_moves {
            self.end_game();
        }
        (self.after_gap, self.in_page_text) = (false, false);
    }

    fn take_part(&mut self, lexemes: &mut [Lexeme]) {
        let context = self.draft.context();
        prose::settle_numbers(lexemes, context);
        let start = match self.draft.open.is_empty() {
            _ if self.in_page_text && !prose::opens_game(lexemes) => None,
            true => prose::start_of_moves(lexemes, context),
            false => Some(0),
        };
        let (words, moves) = lexemes.split_at(start.unwrap_or(lexemes.len()));
        if !words.is_empty() {
            let text = text_of(words);
            let has_moves = words.iter().any(|word| word.token.played().is_some());
            // The game may need these: as its result, or to explain a gap in its numbers.
            if context.in_moves && (has_moves || prose::closing_result(text).is_some()) {
                self.draft.add(self.line, Token::Word, text);
            } else {
                self.output.skip(self.line, text);
            }
            self.after_gap = true;
        }
        if !moves.is_empty() {
            if self.begins_unnumbered_game(moves) {
                self.end_game();
            }
            self.take_moves(moves);
            (self.after_gap, self.in_page_text) = (false, false);
        }
    }

    fn take_moves(&mut self, lexemes: &[Lexeme]) {
        let both_words = |a: &Lexeme, b: &Lexeme| a.token == Token::Word && b.token == Token::Word;
        let mut previous = None;
        for group in lexemes.chunk_by(both_words) {
            let token = group[0].token;
            if self.begins_game(token, previous.is_none()) {
                self.end_game();
            }
            let follows_number = matches!(previous.replace(token), Some(Token::Number(_)));
            match token {
                Token::Close if follows_number && self.draft.open.is_empty() => {}
                Token::Comment => self.draft.add(self.line, token, group[0].inner()),
                Token::OpenComment => {
                    self.draft.add(self.line, token, group[0].inner());
                    self.comment_line = Some(self.line);
                }
                _ => self.draft.add(self.line, token, text_of(group)),
            }
        }
    }

    fn begins_game(&self, token: Token, starts_line: bool) -> bool {
        let (draft, last_number) = (&self.draft, self.draft.numbering.last());
        match token {
            Token::Comment | Token::OpenComment => draft.result.is_some() && self.after_gap,
            _ if draft.result.is_some() => true,
            Token::Number(1) if !draft.open.is_empty() => starts_line && last_number > Some(1),
            // Some people number both sides' turns: `1. d6 1. f4`.
            Token::Number(1) if last_number == Some(1) => draft.main.entries.len() > 1,
            Token::Number(1) => draft.context().in_moves,
            _ => false,
        }
    }

    /// With no numbers and no result, only the layout and the rules can part two games.
    fn begins_unnumbered_game(&mut self, lexemes: &[Lexeme]) -> bool {
        let (draft, entries) = (&self.draft, &self.draft.main.entries);
        let is_number = |it: &Lexeme| matches!(it.token, Token::Number(_) | Token::Resume(_));
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else {
            return false;
        };
        if draft.result.is_some() || !draft.open.is_empty() || lexemes.iter().any(is_number) {
            return false;
        }
        let moves: Vec<Move> = lexemes.iter().filter_map(|it| it.token.played()).collect();
        let placements = moves.iter().take_while(|turn| turn.is_placement()).count();
        let is_plain = draft.tags.is_empty() && draft.numbering.last().is_none();
        let on_last_line = entries.iter().rev().take_while(|it| it.line == last.line);
        // A shorter line is a turn or a pair, and a longer one may have been wrapped.
        let is_short_game = (3..10).contains(&on_last_line.count());
        let is_parted = self.games_are_lines || self.after_gap && is_short_game;
        if placements > 0 && is_plain && is_parted {
            return true;
        }
        let has_slid = last.played.as_ref().is_ok_and(|turn| !turn.is_placement());
        let could_end = self.after_gap || has_slid || is_plain && first.line == last.line;
        if placements < 3 || !could_end || draft.can_go_on(self.assumed, &moves) {
            return false;
        }
        if !self.after_gap {
            self.games_are_lines = first.line == last.line;
            let why = "took this line as a new game, since it cannot continue the one above";
            self.draft.notes.push(Remark::new(self.line, why));
        }
        true
    }
}

/// Drops the marks of a quoted letter or a bulleted list.
fn without_bullet(text: &str) -> &str {
    let text = text.trim_start_matches(['>', ' ', '\t']);
    let mut bullets = ["* ", "- ", "• "].into_iter();
    let item = bullets.find_map(|bullet| text.strip_prefix(bullet));
    item.unwrap_or(text).trim_start()
}
