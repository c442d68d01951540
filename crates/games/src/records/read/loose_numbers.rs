//! Checks the move numbers of a regional game, where only the replay knows whose turn it is.
//!
//! We number a turn as its position does. Sanmill fills two columns, whoever moves: a word there is
//! one step or removal and up to three more removals, which may be the other side's. So Black's last
//! placement and a removal by each side are `12... g7 13. xb6 13... xd6` or `12... g7xb6xd6`.

use mylly_rules::{Color, Game, Move};

use crate::records::lexer::MoveNumber;

/// A word of Sanmill's has one step or removal, and up to three more removals.
const PARTS_IN_WORD: u8 = 4;

/// What a number covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberScheme {
    Moves,
    /// The field of this scheme and the next is 1 if the game begins with Black, and otherwise 0.
    PairsOfWords(i64),
    PairsOfTurns(i64),
    Turns,
    Parts,
}

pub(super) struct LooseNumbers {
    /// The schemes that agree with all numbers so far, each with the offset of the written numbers
    /// from its own count.
    schemes: Vec<(NumberScheme, Option<i64>)>,
    words: i64,
    /// How many more removals the last word takes.
    room: u8,
    parts: i64,
}

impl LooseNumbers {
    pub(super) fn new(first: Color) -> Self {
        use NumberScheme::{Moves, PairsOfTurns, PairsOfWords, Parts, Turns};
        let half = first.index() as i64;
        let pairs = [0, half].map(|half| [PairsOfWords(half), PairsOfTurns(half)]);
        let schemes = [Moves, Turns, Parts].into_iter().chain(pairs.concat());
        Self {
            schemes: schemes.map(|scheme| (scheme, None)).collect(),
            words: 0,
            room: 0,
            parts: 0,
        }
    }

    /// Counts `word`, which is to be played next in `game`, and checks the number before it.
    pub(super) fn count(
        &mut self,
        label: Option<MoveNumber>,
        word: Move,
        game: &Game,
    ) -> Result<(), String> {
        let (position, is_open) = (game.position(), game.is_turn_open());
        let turns = game.moves().len() as i64 - i64::from(is_open);
        let words = self.words - i64::from(word.target().is_none() && self.room > 0);
        let agrees = |(scheme, ahead): &mut (NumberScheme, Option<i64>)| {
            let Some(label) = label else {
                return !matches!(scheme, NumberScheme::Turns | NumberScheme::Parts) || is_open;
            };
            let ply = match *scheme {
                NumberScheme::Moves => {
                    2 * i64::from(position.move_number()) + position.side_to_move().index() as i64
                }
                NumberScheme::PairsOfWords(half) => words + half,
                NumberScheme::PairsOfTurns(half) => turns + half,
                NumberScheme::Turns => 2 * turns,
                NumberScheme::Parts => 2 * self.parts,
            };
            let lead = label.number as i64 - ply / 2;
            *ahead.get_or_insert(lead) == lead && (!label.is_blacks || ply % 2 == 1)
        };
        self.schemes.retain_mut(agrees);
        for part in word.parts() {
            let goes_on = part.target().is_none() && self.room > 0;
            self.room = if goes_on { self.room } else { PARTS_IN_WORD } - 1;
            self.words += i64::from(!goes_on);
            self.parts += 1;
        }
        match self.schemes.is_empty() {
            true => Err(
                "the move numbers disagree with the turns: there is a gap, or a turn too many"
                    .into(),
            ),
            false => Ok(()),
        }
    }

    /// The move number and the side that `label` stands for, if the numbers are those of the moves.
    pub(super) fn meaning(&self, label: MoveNumber) -> Option<(i64, Color)> {
        let &(_, ahead) = self.schemes.iter().find(|it| it.0 == NumberScheme::Moves)?;
        let number = label.number as i64 - ahead?;
        Some((number, Color::BOTH[usize::from(label.is_blacks)]))
    }
}
