//! Checks the move numbers of a regional game, where only the replay knows whose turn it is.
//!
//! We number a turn as its position does. Sanmill fills two columns, whoever moves: a word there is
//! one step or removal and up to three more removals, which may be the other side's. So Black's last
//! placement and a removal by each side are `12... g7 13. xb6 13... xd6` or `12... g7xb6xd6`.

use super::numbering::Label;
use crate::rules::{Color, Game, Move};

/// How many removals Sanmill adds to a word.
const REMOVALS_IN_WORD: u8 = 3;

/// What a number covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scheme {
    Moves,
    /// Each of these two holds 1 if the first pair lacks its first half.
    PairsOfWords(i64),
    PairsOfTurns(i64),
    Turns,
    Parts,
}

pub(super) struct LooseNumbers {
    /// Those that all numbers so far agree with, each with how far the numbers are ahead of it.
    schemes: Vec<(Scheme, Option<i64>)>,
    words: i64,
    /// How many more removals the last word takes.
    room: u8,
    parts: i64,
}

impl LooseNumbers {
    pub(super) fn new(first: Color) -> Self {
        use Scheme::{Moves, PairsOfTurns, PairsOfWords, Parts, Turns};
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
        label: Option<Label>,
        word: Move,
        game: &Game,
    ) -> Result<(), String> {
        let (position, is_open) = (game.position(), game.is_turn_open());
        let turns = game.moves().len() as i64 - i64::from(is_open);
        let words = self.words - i64::from(word.target().is_none() && self.room > 0);
        let agrees = |(scheme, ahead): &mut (Scheme, Option<i64>)| {
            let Some(label) = label else {
                return !matches!(scheme, Scheme::Turns | Scheme::Parts) || is_open;
            };
            let ply = match *scheme {
                Scheme::Moves => {
                    2 * i64::from(position.move_number()) + position.side_to_move().index() as i64
                }
                Scheme::PairsOfWords(half) => words + half,
                Scheme::PairsOfTurns(half) => turns + half,
                Scheme::Turns => 2 * turns,
                Scheme::Parts => 2 * self.parts,
            };
            let lead = label.number as i64 - ply / 2;
            *ahead.get_or_insert(lead) == lead && (!label.resumes || ply % 2 == 1)
        };
        self.schemes.retain_mut(agrees);
        for part in word.parts() {
            let goes_on = part.target().is_none() && self.room > 0;
            self.room = if goes_on {
                self.room - 1
            } else {
                REMOVALS_IN_WORD
            };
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
    pub(super) fn meaning(&self, label: Label) -> Option<(i64, Color)> {
        let &(_, ahead) = self.schemes.iter().find(|it| it.0 == Scheme::Moves)?;
        let number = label.number as i64 - ahead?;
        Some((number, Color::BOTH[usize::from(label.resumes)]))
    }
}
