//! A game with all that its record says about it.

#![deny(missing_docs)]

use std::collections::BTreeMap;
use std::fmt;

use mylly_rules::util::text::quoted;
use mylly_rules::{Color, Game, IllegalMove, Move, NotationError, Outcome, Position, Rules};
use serde::{Deserialize, Serialize};

use super::tags;

/// The result that a record gives, which may come before the rules end the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`.
    #[default]
    Unfinished,
}

impl From<Option<Outcome>> for GameResult {
    fn from(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::Unfinished, |outcome| {
            outcome.winner().map_or(Self::Draw, Self::Win)
        })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
        })
    }
}

/// A move and its annotations. Only the last turn of a line may stop short of its capture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnnotatedMove {
    #[doc(hidden)]
    pub played: Move,
    #[doc(hidden)]
    pub glyphs: Vec<u8>,
    #[doc(hidden)]
    pub comment: String,
    #[doc(hidden)]
    pub variations: Vec<Vec<Self>>,
    pub(crate) margins: Margins,
}

/// The comments round a move, other than the one that follows it. For the move `d2` they stand
/// as in `({intro} 1... {lead} d2 2. b4) {outro}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Margins {
    /// This opens the variation that the move begins.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) intro: String,
    /// This stands between the move's number and the move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) lead: String,
    /// This follows the variation that the move begins.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) outro: String,
}

impl Margins {
    pub(super) fn append(&mut self, more: &Self) {
        append_text(&mut self.intro, &more.intro);
        append_text(&mut self.lead, &more.lead);
        append_text(&mut self.outro, &more.outro);
    }
}

/// The signs for glyphs 1 to 6.
pub(super) const GLYPH_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl AnnotatedMove {
    #[doc(hidden)]
    pub fn plain(played: Move) -> Self {
        Self {
            played,
            glyphs: Vec::new(),
            comment: String::new(),
            variations: Vec::new(),
            margins: Margins::default(),
        }
    }

    /// The move itself.
    pub fn played(&self) -> Move {
        self.played
    }

    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub fn glyphs(&self) -> &[u8] {
        &self.glyphs
    }

    /// The comment after the move, which may be empty.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// The other comments, which may be empty: before the variation that the move begins, between
    /// the move's number and the move, and after that variation's closing bracket.
    pub fn other_comments(&self) -> [&str; 3] {
        let Margins { intro, lead, outro } = &self.margins;
        [intro, lead, outro]
    }

    /// Legal lines that could have been played instead, from the position before the move.
    pub fn variations(&self) -> impl Iterator<Item = &[Self]> {
        self.variations.iter().map(Vec::as_slice)
    }
}

/// A legal game with its tags, annotations and result. [`RecordReader`](crate::records::RecordReader) reads
/// records, and [`RecordFormat`](crate::records::RecordFormat) writes them.
///
/// Each text is one line: a run of spaces, line ends and control characters becomes one space.
///
/// ```
/// # mod mylly { pub use {mylly_games::records::*, mylly_rules::*}; }
/// use mylly::{Color, Game, GameResult, Record, Rules};
///
/// let mut game = Game::new(Rules::default());
/// game.play("d6".parse()?)?;
/// let mut record = Record::new(game);
/// record.set_tag("White", "mylly")?;
/// record.annotate(0, &[1], "the usual\nstart");
/// record.set_result(GameResult::Win(Color::White));
/// assert_eq!(record.moves()[0].comment(), "the usual start");
/// assert!(record.set_tag("Result", "0-1").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    #[doc(hidden)]
    pub tags: BTreeMap<String, String>,
    #[doc(hidden)]
    pub comment: String,
    /// One for each move of `game`.
    #[doc(hidden)]
    pub turns: Vec<AnnotatedMove>,
    #[doc(hidden)]
    pub result: GameResult,
    #[doc(hidden)]
    pub game: Game,
    /// Those of `game`, but for draw rules that it had to drop or bend to be replayed.
    #[doc(hidden)]
    pub rules: Rules,
    /// Whether the moves are the solution of a puzzle, which is about its first position.
    pub(crate) is_puzzle: bool,
}

impl Record {
    /// A record of the moves of `game`, with the result that its rules give.
    pub fn new(game: Game) -> Self {
        let moves = game.moves().iter().copied();
        Self {
            tags: BTreeMap::new(),
            comment: String::new(),
            turns: moves.map(AnnotatedMove::plain).collect(),
            result: game.outcome().into(),
            rules: *game.rules(),
            is_puzzle: false,
            game,
        }
    }

    /// The game after the last move. If play went on past a draw by repetition or by the quiet
    /// limit, its rules have neither.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rules that the game is played by, with their draws, even if play went on past one.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each of [`Game::moves`] with its annotations.
    pub fn moves(&self) -> &[AnnotatedMove] {
        &self.turns
    }

    /// Replaces the glyphs and the comment of a move.
    ///
    /// # Panics
    ///
    /// If `index` is past the end of [`Record::moves`].
    pub fn annotate(&mut self, index: usize, glyphs: &[u8], comment: &str) {
        let turn = &mut self.turns[index];
        (turn.glyphs, turn.comment) = (glyphs.to_vec(), one_line(comment));
    }

    /// The comment before the first move, which may be empty.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// Replaces the comment before the first move.
    pub fn set_comment(&mut self, comment: &str) {
        self.comment = one_line(comment);
    }

    /// The result that was stated, or else the one by the rules.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// States the result, as after a resignation or a loss on time.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
    }

    /// Names and values, without the tags that the game and the result stand for, such as `FEN`.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The value of one of [`Record::tags`].
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(tags::usual_name(name)).map(String::as_str)
    }

    /// Sets a tag. An empty value removes it, and so does PGN's `?` for an unknown player or event.
    ///
    /// # Errors
    ///
    /// If PGN allows no such name, or if the game or the result stands for the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), NotationError> {
        let (name, value) = (tags::usual_name(name), one_line(value));
        if !tags::is_name(name) || tags::DERIVED.contains(&name) {
            let why = format!("{} is no tag that can be set", quoted(name));
            return Err(NotationError::new(why));
        } else if value.is_empty() || tags::ROSTER.contains(&(name, &value)) {
            self.tags.remove(name);
        } else {
            self.tags.insert(name.to_owned(), value);
        }
        Ok(())
    }

    /// How many moves at the start of the game were given to its players as their opening.
    #[doc(hidden)]
    pub fn book_plies(&self) -> usize {
        let is_given = |turn: &&AnnotatedMove| turn.comment.eq_ignore_ascii_case(BOOK_COMMENT);
        self.turns.iter().take_while(is_given).count()
    }

    #[doc(hidden)]
    pub fn player(&self, side: Color) -> Option<&str> {
        self.tag(&side.to_string())
    }

    /// Plays a turn, or a part of one. A capture joins the move that earned it.
    pub(crate) fn play(&mut self, part: Move) -> Result<(), IllegalMove> {
        self.game.play_part(part)?;
        let last = self.game.moves().len() - 1;
        match self.turns.get_mut(last) {
            Some(begun) => begun.played = self.game.moves()[last],
            None => self.turns.push(AnnotatedMove::plain(part)),
        }
        self.result = self.game.outcome().into();
        Ok(())
    }

    /// Takes back all but the first `count` turns.
    pub(crate) fn truncate(&mut self, count: usize) {
        while self.turns.len() > count {
            self.turns.pop();
            self.game.undo();
        }
        self.result = self.game.outcome().into();
    }
}

/// `12.` if White is to move, and `12...` if Black is.
pub fn move_label(position: &Position) -> String {
    let dots = [".", "..."][position.side_to_move().index()];
    format!("{}{dots}", position.move_number())
}

/// Adds a user's text to `line`, with one space for each run of spaces and control characters.
pub(super) fn append_text(line: &mut String, text: &str) {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    for word in words.filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
}

pub(super) fn one_line(text: &str) -> String {
    let mut line = String::new();
    append_text(&mut line, text);
    line
}

/// The comment on each move of a match's opening, here as in the PGN of chess's match runners.
pub const BOOK_COMMENT: &str = "book";
