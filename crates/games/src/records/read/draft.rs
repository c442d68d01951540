//! One game as it is written, gathered token by token and not yet checked against the rules.

use std::collections::BTreeMap;

use mylly_rules::notation::read_position;
use mylly_rules::util::text::{GAME_TOO_LONG, MAX_BYTES, quoted};
use mylly_rules::{Color, Move, Rules};

use super::branch::{Branch, WrittenMove};
use super::gaps::{TableSigns, is_dash};
use super::numbering::Numbering;
use super::prose::{ProseContext, closing_result, is_filler, is_slip};
use crate::records::lexer::{MoveNumber, Token};
use crate::records::record::{append_text, one_line};
use crate::records::{GameResult, Remark, tags};

pub(super) const MAX_TURNS: usize = 10_000;
pub(super) const MAX_NESTING: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// The rules to play by, if the game names none that we have.
    pub(super) assumed: Option<Rules>,
    /// Each value with its line.
    pub(super) tags: BTreeMap<String, Remark>,
    /// The rule options of Sanmill's fault report, as a name of rules.
    pub(super) switches: Option<Remark>,
    pub(super) main: Branch,
    /// The variations that are open, the innermost last.
    pub(super) open: Vec<Branch>,
    /// The result after the moves, which ends the game's text.
    pub(super) result: Option<GameResult>,
    /// A sentence after the last move that tells the result.
    pub(super) closing: Option<(Remark, GameResult)>,
    /// A result between the title and the moves.
    pub(super) heading: Option<(Remark, GameResult)>,
    /// Whether the position was pasted with no tag, and so may not be the game's start.
    pub(super) has_bare_position: bool,
    pub(super) fault: Option<Remark>,
    pub(super) notes: Vec<Remark>,
    pub(super) numbering: Numbering,
    /// Whether the moves are those of an engine's `position` command.
    pub(super) is_command: bool,
    /// Whether the moves are the solution of a puzzle.
    pub(super) is_puzzle: bool,
    /// Whether semicolons have been seen to part its moves.
    pub(super) is_list: bool,
    /// The side that a word has named for the next turns.
    pub(super) side: Option<Color>,
    /// The last number in a variation, until a move follows it.
    inner_label: Option<MoveNumber>,
    /// The text in the open brackets, in case it is prose.
    bracketed: String,
    /// The last line with prose among the moves.
    wordy_line: u64,
    numeric: Option<bool>,
    /// A word among the moves that may stand for one, and the count of turns before it.
    suspect: Option<(Remark, usize)>,
    pub(super) cells: TableSigns,
    bytes: usize,
}

impl Draft {
    pub(super) fn new(assumed: Option<Rules>) -> Self {
        Self {
            assumed,
            ..Self::default()
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.main.entries.is_empty()
    }

    pub(super) fn is_game(&self) -> bool {
        self.has_moves() || !self.tags.is_empty() || self.fault.is_some()
    }

    pub(super) fn context(&self) -> ProseContext {
        let goes_on = self.result.is_none();
        ProseContext {
            numbering: Some(self.numbering).filter(|_| goes_on).unwrap_or_default(),
            has_tags: !self.tags.is_empty() && goes_on,
            after_result: !goes_on,
            depth: self.open.len(),
            numeric: self.numeric.filter(|_| goes_on),
        }
    }

    /// Keeps the first fault only, since later ones may follow from it.
    pub(super) fn fail(&mut self, line: u64, why: impl Into<String>) {
        self.fault.get_or_insert_with(|| Remark::new(line, why));
    }

    /// Like [`Self::fail`], for a common fault, whose gist is the message `id`.
    pub(super) fn fail_as(&mut self, line: u64, id: &str, why: impl Into<String>) {
        (self.fault).get_or_insert_with(|| Remark::detailed(line, id, why));
    }

    /// Counts `text` towards the game's size, and returns whether the game is still free of faults.
    fn admits(&mut self, line: u64, text: &str) -> bool {
        if !self.is_game() {
            self.main.line = line;
        }
        self.bytes = self.bytes.saturating_add(text.len() + 1);
        if self.bytes > MAX_BYTES {
            self.fail(line, GAME_TOO_LONG);
        }
        self.fault.is_none()
    }

    pub(super) fn add_tag(&mut self, line: u64, name: &str, value: &str) {
        if !self.admits(line, name) || !self.admits(line, value) {
            return;
        }
        let (name, text) = (tags::usual_name(name), one_line(value));
        if name == "FEN" && !self.numbering.has_begun() {
            let position = read_position(&text, &Rules::STANDARD);
            self.numbering.set_up = Some(position.map_or(Color::White, |it| it.side_to_move()));
        }
        self.suspect = None;
        let new = Remark::new(line, text.as_str());
        if let Some(old) = self.tags.insert(name.to_owned(), new)
            && old.text != text
        {
            let first = quoted(&old.text);
            let why = format!("skipped the first of two {name} tags, {first}");
            self.notes
                .push(Remark::detailed(old.line, "note-two-tags", why));
        }
    }

    /// Adds a token. `text` is how it was written, except that a comment has lost its brackets.
    pub(super) fn add(&mut self, line: u64, token: Token, text: &str) {
        let in_main = self.open.is_empty();
        let admitted = self.admits(line, text);
        if !self.numbering.has_begun() && (token.is_move() || matches!(token, Token::Number(_))) {
            self.numbering.is_loose = self.may_be_regional();
        }
        if matches!(token, Token::Number(_) | Token::Open) {
            self.branch().stop_waiting();
        }
        let follows_number = match in_main {
            true => self.numbering.waiting.is_some(),
            false => self.inner_label.is_some(),
        };
        // A game with a fault is still followed, so that its end is found.
        match token {
            Token::Result(result) if in_main => self.result = Some(result),
            Token::Number(label) if in_main => self.add_number(line, label),
            _ if !admitted => self.open.clear(),
            Token::Number(label) => self.inner_label = Some(label),
            Token::Result(_) => {}
            Token::Move(played) | Token::Numeric(played) => {
                self.numeric = Some(token != Token::Move(played));
                self.add_move(line, Ok(played), text);
            }
            Token::Misspelt => self.add_move(line, Err(self.misspelling(text)), text),
            Token::Word if in_main => self.add_words(line, text),
            Token::Word if text.contains(char::is_alphanumeric) => self.branch().has_words = true,
            // `(2. -- g1)` and `(2. ??? g1)` leave a turn out, and so are no lines of play.
            Token::Word if text.chars().filter(|&it| is_dash(it)).count() > 1 => {
                self.branch().has_words = true;
            }
            Token::Word | Token::Glyph(_) if self.inner_label.is_some() => {
                self.branch().has_words = true;
            }
            Token::Glyph(glyph) => match self.branch().entries.last_mut() {
                Some(entry) => entry.glyphs.push(glyph),
                None => self.skip(line, text),
            },
            Token::Open if self.open.len() == MAX_NESTING => {
                let why = format!("variations nest more than {MAX_NESTING} deep");
                self.fail(line, why);
            }
            Token::Open => {
                self.open.push(Branch::default());
                (self.branch().line, self.branch().offset) = (line, self.bracketed.len());
            }
            Token::Close => self.close_brackets(line),
            Token::Comment | Token::OpenComment if follows_number => {
                append_text(&mut self.branch().waiting, text);
            }
            _ => self.branch().add_comment(text),
        }
    }

    /// Keeps a token's text as it was written, once the token has been added.
    pub(super) fn quote(&mut self, text: &str) {
        if self.open.is_empty() {
            self.bracketed.clear();
        } else if self.bracketed.len() < MAX_BYTES {
            self.bracketed += text;
        }
    }

    pub(super) fn branch(&mut self) -> &mut Branch {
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

    fn add_number(&mut self, line: u64, label: MoveNumber) {
        let is_ahead = self.numbering.compare(label).is_gt();
        if is_ahead && !self.numbering.has_begun() {
            let side = if label.is_blacks { "Black's " } else { "" };
            let start = format!("the game begins at {side}move {}", label.number);
            self.fail_as(line, "late-start", start + ", and no position is given");
        }
        if let Some(word) = self.suspect.take().filter(|_| is_ahead) {
            self.refuse(word);
        }
        self.numbering.waiting = Some(label);
    }

    /// Settles the doubts that are left once the game's text has ended.
    pub(super) fn close(&mut self) {
        self.closing = self.closing.take().or(self.heading.take());
        self.check_rows();
        let site = self.tag("Site").map(|it| tags::letters(&it.text));
        let is_playok = site.is_some_and(|it| it.contains("playok"));
        if self.numeric == Some(true)
            && !is_playok
            && self.tag("GameType").is_none()
            && let Some(first) = self.main.entries.first()
        {
            let why = "took the numbers as PlayOK's points, from 1 for a7 to 24 for g1; \
                       OpenSpiel and Ludii count from 0, and are not read";
            (self.notes).push(Remark::detailed(first.line, "note-numbers", why));
        }
        let turns = self.main.entries.len();
        if let Some((word, before)) = self.suspect.take()
            && (before < turns || turns > 0 && is_slip(&word.text))
            && self.numbering.has_room()
        {
            self.refuse((word, before));
        }
        self.main.close(false, &mut self.notes);
        let doubt = match self.numbering.last() {
            Some(last) if self.numbering.overflows() => format!("number {last} has its two turns"),
            _ => "it stands among words".to_owned(),
        };
        if let Some(last) = self.main.entries.last()
            && self.main.entries.iter().all(|it| it.played.is_ok())
            && (self.numbering.overflows() || last.line == self.wordy_line)
        {
            let why = format!("took {} as a move, though {doubt}", quoted(&last.text));
            self.notes
                .push(Remark::detailed(last.line, "note-last-move", why));
        }
    }

    /// Puts `word` in the main line, for the replay to stop at.
    fn refuse(&mut self, (word, turns_before): (Remark, usize)) {
        self.main.entries.truncate(turns_before);
        let why = format!("{} is not a move", quoted(&word.text));
        self.notes.pop_if(|note| note.line == word.line);
        let entry = WrittenMove::new(word.line, Err(why), &word.text);
        self.main.entries.push(entry);
    }

    fn add_words(&mut self, line: u64, text: &str) {
        match closing_result(text).filter(|_| self.has_moves() && self.closing.is_none()) {
            Some(result) => self.closing = Some((Remark::new(line, text), result)),
            None => self.skip(line, text),
        }
        if !is_filler(text) {
            self.wordy_line = line;
            self.suspect = Some((Remark::new(line, text), self.main.entries.len()));
        }
    }

    fn add_move(&mut self, line: u64, played: Result<Move, String>, text: &str) {
        if let Some((sentence, _)) = self.closing.take() {
            self.skip(sentence.line, &sentence.text);
        }
        // In a list with no numbers, a stray word before a move may be a mistyped move.
        if let Some(word) = self.suspect.take_if(|_| self.numbering.last().is_none()) {
            self.refuse(word);
        }
        let has_turn = !self.branch().entries.is_empty();
        let captures = played.clone().ok();
        let captures = captures.filter(|it| it.target().is_none() && has_turn);
        let mut entry = WrittenMove::new(line, played, text);
        entry.margins.lead = std::mem::take(&mut self.branch().waiting);
        let verdict = self.place(&mut entry, captures.is_none());
        if let (Some(captures), Ok(()), false) = (captures, &verdict, self.numbering.is_loose)
            && let Some(last) = self.branch().entries.last_mut()
        {
            last.text.extend([" ", text]);
            append_text(&mut last.comment, &entry.margins.lead);
            if let Ok(turn) = last.played {
                let too_many = || format!("{turn} is followed by more captures than a turn has");
                last.played = turn.joined(captures).ok_or_else(too_many);
            }
        } else if self.branch().entries.len() >= MAX_TURNS {
            self.fail(line, format!("the game has more than {MAX_TURNS} turns"));
        } else {
            entry.played = entry.played.and_then(|played| verdict.map(|()| played));
            self.branch().entries.push(entry);
        }
    }

    /// Gives `entry` its ply and its side by the number before it, and checks that number.
    fn place(&mut self, entry: &mut WrittenMove, is_turn: bool) -> Result<(), String> {
        let black =
            |label: Option<MoveNumber>| label.filter(|it| it.is_blacks).map(|_| Color::Black);
        let label = self.inner_label.take();
        if self.numbering.is_loose {
            // Only the replay can tell what the number should be, and whose turn `12...` is.
            if !self.open.is_empty() {
                entry.label = label;
                return Ok(());
            }
            let has_step = entry.played.as_ref().is_ok_and(|it| it.target().is_some());
            (entry.label, entry.side) = (self.numbering.waiting, self.side.filter(|_| has_step));
            return self.numbering.count(is_turn);
        }
        let Some(branch) = self.open.last() else {
            entry.side = black(self.numbering.waiting).or(self.side);
            let verdict = self.numbering.count(is_turn);
            let is_known = self.numbering.last().is_some() || self.numbering.set_up.is_none();
            let next = self.numbering.ply().filter(|_| is_known);
            entry.ply = next.map(|next| next - 1);
            return verdict;
        };
        let due = branch.entries.last().and_then(|last| Some(last.ply? + 1));
        let label = label.filter(|_| is_turn && self.numbering.ply().is_some());
        // Dots with no number lead up to Black's move too, as in `(... g1)`.
        let before = self.bracketed[branch.offset..].trim_matches(['(', ' ']);
        let has_dots = ["..", "...", "…"].contains(&before);
        entry.side = black(label).or(has_dots.then_some(Color::Black));
        entry.ply = due.or(label.map(MoveNumber::ply));
        match label.zip(due).filter(|(it, due)| due / 2 != it.number) {
            Some((it, _)) => Err(format!("the number {} disagrees with the turns", it.number)),
            None => Ok(()),
        }
    }

    fn close_brackets(&mut self, line: u64) {
        self.inner_label = None;
        let Some(mut inner) = self.open.pop() else {
            return self.skip(line, ")");
        };
        let text = &self.bracketed[inner.offset..];
        let text = text.strip_prefix('(').unwrap_or(text).to_owned();
        let is_misspelt = inner.entries.first().is_some_and(|it| it.played.is_err());
        if inner.has_words || is_misspelt && inner.entries.len() == 1 {
            return self.branch().add_comment(&text);
        }
        inner.close(true, &mut self.notes);
        let Some(first) = inner.entries.first_mut() else {
            return self.branch().add_comment(&inner.comment);
        };
        append_text(&mut first.margins.intro, &inner.comment);
        first.whole_line = text;
        self.branch().add_variation(inner.entries);
    }
}
