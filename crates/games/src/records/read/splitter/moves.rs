//! Parts a line's moves from its words, and gives them to the game that they belong to.

use mylly_rules::Move;

use super::Splitter;
use crate::records::lexer::{Lexeme, Token, text_of};
use crate::records::read::lookahead::first_lexeme;
use crate::records::read::prose;
use crate::records::read::prose::LexemeCounts;
use crate::records::{Lookahead, Remark, line_below};

impl Splitter {
    pub(super) fn take_part(&mut self, lexemes: &mut [Lexeme], below: &mut Lookahead) {
        let context = self.draft.context();
        prose::settle(lexemes, context);
        let line = LexemeCounts::of(lexemes);
        // In `3. g4 would lose` above `3. a1`, the number belongs to the second.
        let is_remark = (1..=line.words).contains(&line.moves)
            && line.label.is_some()
            && line.label == first_lexeme(line_below(below, 0)).and_then(|it| it.label());
        let is_page = self.in_page_text && !prose::opens_game(lexemes);
        let start = prose::start_of_moves(lexemes, context).filter(|_| !is_page && !is_remark);
        let (words, moves) = lexemes.split_at(start.unwrap_or(lexemes.len()));
        if moves.is_empty()
            && !prose::is_filler(text_of(words))
            && (line.moves == 0 || self.after_gap)
        {
            self.title = self.title.or(Some(self.after_gap));
        }
        self.after_gap |= moves.is_empty();
        if !moves.is_empty() && self.begins_unnumbered_game(moves) {
            self.end_game();
        }
        if !words.is_empty() {
            self.take_words(words, moves);
            words.iter().for_each(|it| self.gap.push(it.spaced()));
        }
        if !moves.is_empty() {
            self.take_moves(moves);
            (self.after_gap, self.in_page_text, self.title) = (false, false, None);
        }
    }

    /// Skips the `words` before a line's `moves`. The game is told of those that it may need: as
    /// its result, or to explain a gap in its turns.
    fn take_words(&mut self, words: &[Lexeme], moves: &[Lexeme]) {
        let (text, counts) = (text_of(words), LexemeCounts::of(words));
        let numbering = self.draft.context().numbering;
        let is_closing = prose::closing_result(text).is_some();
        let may_be_turns = match (numbering.has_begun(), moves.first()) {
            (true, Some(first)) => !first.label().is_some_and(|it| numbering.restarts(it)),
            (true, None) if is_closing || prose::is_slip(text) => true,
            (true, None) if numbering.last().is_some() || words[0].is_move() => counts.moves > 0,
            (true, None) => counts.moves > 0 && counts.words < counts.moves + 2,
            (false, None) => {
                matches!(words[0].token, Token::Move(_)) && counts.moves >= counts.words
            }
            (false, Some(_)) => false,
        };
        if !may_be_turns || self.in_page_text {
            self.output.skip(self.line, text);
        } else {
            if self.draft.result.is_some() {
                self.end_game();
            }
            self.draft.add(self.line, Token::Word, text);
        }
    }

    fn take_moves(&mut self, mut lexemes: &[Lexeme]) {
        // In `White: 1. d6 2. d2`, the name holds for the whole line.
        let is_numbered = lexemes.get(1).is_some_and(|it| it.label().is_some());
        let heading = prose::side_named(lexemes[0].text).filter(|_| is_numbered);
        let mut previous = None;
        while let Some(first) = lexemes.first() {
            if self.begins_game(first.token, previous.is_none()) {
                let is_parted = previous.is_none() || self.draft.result.is_some();
                self.begin_game();
                if !is_parted {
                    let why = "took a number within this line as the start of a new game";
                    self.draft
                        .notes
                        .push(Remark::detailed(self.line, "note-new-game", why));
                }
            }
            let words = lexemes.iter().take_while(|it| it.token == Token::Word);
            let length = match words.clone().any(prose::is_prose) {
                true => prose::remark_length(lexemes, self.draft.numbering),
                false => words.count().max(1),
            };
            let (group, rest) = lexemes.split_at(length);
            let follows_number = matches!(previous.replace(first.token), Some(Token::Number(_)));
            self.mind_the_gap(group);
            match first.token {
                Token::Close if follows_number && self.draft.open.is_empty() => {}
                Token::Comment => self.draft.add(self.line, first.token, first.inner()),
                Token::OpenComment => {
                    self.draft.add(self.line, first.token, first.inner());
                    self.comment_line = Some(self.line);
                }
                token => self.draft.add(self.line, token, text_of(group)),
            }
            if first.token == Token::Word && !first.nested {
                self.draft.side = prose::side_named(text_of(group));
            } else if first.label().is_some() {
                self.draft.side = heading;
            }
            group.iter().for_each(|it| self.draft.quote(it.spaced()));
            lexemes = rest;
        }
    }

    /// Tells the game of a placeholder before `group`, and begins the next gap or adds to this one.
    fn mind_the_gap(&mut self, group: &[Lexeme]) {
        let first = &group[0];
        if first.is_move() || first.label().is_some() {
            self.draft.cross(self.line, &self.gap, first);
            self.gap.begin(&first.spaced()[first.text.len()..]);
        } else if first.nested || matches!(first.token, Token::Comment | Token::OpenComment) {
            self.gap.push(" ");
        } else {
            group.iter().for_each(|it| self.gap.push(it.spaced()));
        }
    }

    fn begins_game(&self, token: Token, starts_line: bool) -> bool {
        let (draft, numbering) = (&self.draft, self.draft.numbering);
        match token {
            Token::Comment | Token::OpenComment => draft.result.is_some() && self.after_gap,
            _ if draft.result.is_some() => true,
            Token::Number(label) if draft.open.is_empty() => numbering.restarts(label),
            Token::Number(label) => label.opens() && starts_line && numbering.last() > Some(1),
            _ => false,
        }
    }

    /// With no numbers and no result, only the layout and the rules can part two games.
    fn begins_unnumbered_game(&mut self, lexemes: &[Lexeme]) -> bool {
        let (draft, entries) = (&self.draft, &self.draft.main.entries);
        let is_number = |it: &Lexeme| it.label().is_some();
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else {
            return false;
        };
        if draft.result.is_some() || !draft.open.is_empty() || lexemes.iter().any(is_number) {
            return false;
        } else if draft.closing.is_some()
            && lexemes[0].text.starts_with('(')
            && lexemes[0].is_turn()
        {
            // Old Sanmill ends each game with a sentence.
            return true;
        }
        let moves: Vec<Move> = lexemes.iter().filter_map(Lexeme::played).collect();
        let placements = moves.iter().take_while(|turn| turn.is_placement()).count();
        let is_plain = draft.tags.is_empty() && draft.numbering.last().is_none();
        let on_last_line = entries.iter().rev().take_while(|it| it.line == last.line);
        // A shorter line is a turn or a pair, and a longer one may have been wrapped.
        let is_short_game = (3..10).contains(&on_last_line.count());
        let is_parted = self.games_are_lines || self.after_gap && is_short_game;
        self.games_are_lines &= !self.after_gap;
        if placements > 0 && is_plain && is_parted {
            return true;
        }
        let has_slid = last.played.as_ref().is_ok_and(|turn| !turn.is_placement());
        let could_end = self.after_gap || has_slid || is_plain && first.line == last.line;
        if placements < 3 || !could_end || draft.can_go_on(&moves) {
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
