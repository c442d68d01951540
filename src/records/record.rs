//! A game with all that its record says about it.

use std::collections::BTreeMap;
use std::fmt;

use crate::rules::{Color, Game, IllegalMove, Move, Outcome, Position};

/// The result that a record gives, which may come before the rules end the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GameResult {
    Win(Color),
    Draw,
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
pub(crate) struct Turn {
    pub(crate) played: Move,
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub(crate) glyphs: Vec<u8>,
    pub(crate) comment: String,
    /// Lines that replace this turn.
    pub(crate) variations: Vec<Vec<Turn>>,
}

/// The signs for glyphs 1 to 6.
pub(super) const GLYPH_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Turn {
    pub(super) fn plain(played: Move) -> Self {
        Self {
            played,
            glyphs: Vec::new(),
            comment: String::new(),
            variations: Vec::new(),
        }
    }
}

/// A game whose moves are known to be legal. Its texts are single lines with no control characters.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Without the tags that the other fields stand for: rules, position and result.
    pub(crate) tags: BTreeMap<String, String>,
    /// The comment before the first move.
    pub(crate) comment: String,
    pub(crate) turns: Vec<Turn>,
    pub(crate) result: GameResult,
    /// The game after the last turn.
    pub(crate) game: Game,
}

impl Record {
    /// A record of `game`, in which no move may have been played yet.
    pub(crate) fn new(game: Game) -> Self {
        Self {
            tags: BTreeMap::new(),
            comment: String::new(),
            turns: Vec::new(),
            result: game.outcome().into(),
            game,
        }
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(String::as_str)
    }

    pub(crate) fn player(&self, side: Color) -> Option<&str> {
        self.tag(&side.to_string())
    }

    /// The game as it stood after `count` turns.
    pub(crate) fn game_after(&self, count: usize) -> Game {
        let start = Game::from_position(*self.game.start(), *self.game.rules());
        let mut game = start.expect("the game began there");
        for turn in &self.turns[..count] {
            game.play_part(turn.played).expect("it was played there");
        }
        game
    }

    /// Plays a turn, or a part of one. A capture joins the move that earned it.
    pub(crate) fn play(&mut self, part: Move) -> Result<(), IllegalMove> {
        self.game.play_part(part)?;
        match self.turns.last_mut().filter(|_| part.target().is_none()) {
            Some(last) => last.played = joined(last.played, part).expect("it is legal"),
            None => self.turns.push(Turn::plain(part)),
        }
        self.result = self.game.outcome().into();
        Ok(())
    }

    /// Takes back all but the first `count` turns.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.turns.truncate(count);
        self.game = self.game_after(self.turns.len());
        self.result = self.game.outcome().into();
    }
}

/// `turn` with the captures of `rest` too, or `None` if they are more than any turn takes.
pub(super) fn joined(turn: Move, rest: Move) -> Option<Move> {
    rest.captures().try_fold(turn, Move::also_taking)
}

/// `12.` if White is to move, and `12...` if Black is.
pub(crate) fn move_label(position: &Position) -> String {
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
