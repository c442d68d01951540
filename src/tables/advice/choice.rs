//! Which moves to play.

use super::rule_draws::{WinStatus, is_drawn_by_rule};
use crate::rules::{Game, Move};
use crate::tables::probe::prober::is_placed;
use crate::tables::{Prober, TableError};
use crate::value::{Value, Wdl};

/// The quiet limit is heeded once it is this near. Until then the winner just hurries.
pub(super) const HORIZON: u32 = 40;

/// The moves among which a search may choose freely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    /// The value of each of `moves`, which is a draw if the loser can force one by repetition or
    /// the quiet limit. It may have plies on the last placement too.
    pub(crate) value: Value,
    /// Never empty, and in the order in which they were offered.
    pub(crate) moves: Vec<Move>,
}

impl Advice {
    /// The best of `options`, or `None` if there are none.
    fn best_of(options: impl Iterator<Item = (Move, Value)> + Clone) -> Option<Self> {
        let value = options.clone().map(|(_, value)| value).max()?;
        let moves = options
            .filter(|&(_, each)| each == value)
            .map(|(turn, _)| turn)
            .collect();
        Some(Self { value, moves })
    }
}

impl Prober<'_> {
    /// The best of `candidates`, which are legal moves of the game. Gives `None` if there are
    /// none, or if the tables do not know them all. The answer depends on nothing else.
    pub(crate) fn advise(
        &mut self,
        game: &Game,
        candidates: &[Move],
    ) -> Result<Option<Advice>, TableError> {
        let (position, mut options) = (game.position(), Vec::new());
        let board = position.board();
        for &turn in candidates {
            match self.move_value(board, turn)? {
                Some(value) => options.push((turn, value)),
                None => return Ok(None),
            }
        }
        let Some(plain) = Advice::best_of(options.iter().copied()) else {
            return Ok(None);
        };
        let Some(plies) = plain.value.plies().filter(|_| is_placed(board)) else {
            return Ok(Some(plain));
        };
        let plies_left = game
            .rules()
            .draws
            .quiet_limit_on(board)
            .saturating_sub(position.quiet_plies());
        let hurried = plies_left <= HORIZON && plies >= plies_left;
        if !hurried && game.seen_twice().next().is_none() {
            return Ok(Some(plain));
        }

        // A draw by rule is near, so the fastest win may be no win. Say the limit is three plies
        // off, one move wins in 9 with its first capture on ply 5, and another wins in 21 but takes
        // a man at once. The first is `Drawn` and the second `Safe`, so the second is played. The
        // loser looks for the same thing: any move that is `Drawn`.
        options.retain(|(_, value)| value.wdl() == plain.value.wdl());
        let moves: Vec<_> = options.iter().map(|&(turn, _)| turn).collect();
        let mover_wins = plain.value.wdl() == Wdl::Win;
        let statuses = self.statuses(game, &moves, mover_wins)?;
        let best_with = |wanted: &[WinStatus]| {
            let judged = options
                .iter()
                .zip(&statuses)
                .filter(|(_, status)| wanted.contains(status));
            Advice::best_of(judged.map(|(&option, _)| option))
        };
        let drawn = |advice| Advice {
            value: Value::Draw,
            ..advice
        };
        if !mover_wins {
            return Ok(Some(best_with(&[WinStatus::Drawn]).map_or(plain, drawn)));
        }
        let Some(mut fastest) = best_with(&[WinStatus::Open, WinStatus::Safe]) else {
            // The loser may yet miss his draw, so it is not handed to him.
            let goes_on = |&(turn, _): &(Move, Value)| {
                !is_drawn_by_rule(game, &position.after(turn, game.rules()))
            };
            return Ok(Some(drawn(
                Advice::best_of(options.iter().copied().filter(goes_on)).unwrap_or(plain),
            )));
        };
        let Some(safe) = best_with(&[WinStatus::Safe]).filter(|_| hurried) else {
            return Ok(Some(fastest));
        };
        if safe.value < fastest.value {
            // A slower win is sure to capture in time. The fastest must show that it does too.
            fastest.moves.truncate(1);
            let after = board.play(fastest.moves[0], &self.rules);
            let lost = Value::Loss(fastest.value.plies().map(|plies| plies - 1));
            if self.best_line_captures_within(after, lost, plies_left - 1)? {
                return Ok(Some(fastest));
            }
        }
        Ok(Some(safe))
    }
}
