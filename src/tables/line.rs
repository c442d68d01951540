//! Lines of best play.

use super::error::TableError;
use super::probe::Prober;
use super::value::{Value, Wdl};
use crate::rules::{Board, Game, Move};

/// A line ends when it has cost this much work, which is about a millisecond.
const LINE_WORK: u64 = 1800;

/// A line with no known end is this long.
const OPEN_LINE_PLIES: usize = 10;

impl Prober<'_> {
    /// The legal move `first`, and best play after it for as long as that is quick to find.
    pub(crate) fn best_line(&mut self, game: &Game, first: Move) -> Result<Vec<Move>, TableError> {
        let (mut game, mut line, deadline) = (game.clone(), Vec::new(), self.work + LINE_WORK);
        let (mut turn, mut known) = (first, None);
        while game.play(turn).is_ok() {
            line.push(turn);
            let board = game.position().board();
            if game.outcome().is_some() || self.work >= deadline {
                break;
            }
            let Some(value) = known.map_or_else(|| self.value(board), |known| Ok(Some(known)))?
            else {
                break;
            };
            if value.plies().is_none() && line.len() >= OPEN_LINE_PLIES {
                break;
            }
            (turn, known) = (self.best_move(board, value)?, after_best_move(value));
        }
        Ok(line)
    }

    /// Whether best play from a board with this value takes a man or ends within `plies`.
    pub(super) fn best_line_captures_within(
        &mut self,
        mut board: Board,
        mut value: Value,
        plies: u32,
    ) -> Result<bool, TableError> {
        for _ in 0..plies {
            let Some(next) = after_best_move(value) else {
                break;
            };
            let turn = self.best_move(board, value)?;
            if turn.is_capture() {
                return Ok(true);
            }
            (board, value) = (board.play(turn, &self.rules), next);
        }
        Ok(value.plies() == Some(0))
    }

    /// A move that bears out the value of a board on which the game goes on.
    fn best_move(&mut self, board: Board, value: Value) -> Result<Move, TableError> {
        if let Value::Win(Some(plies)) = value {
            return Ok(self.fastest_win(board, plies)?.0);
        }
        for turn in self.moves(board) {
            let after = board.play(turn, &self.rules);
            let is_best = match value {
                // No reply is slower than the best, so one faster win rules a reply out.
                Value::Loss(Some(plies)) => {
                    self.fastest_win(after, plies.saturating_sub(3))?.1 + 1 == plies
                }
                Value::Loss(None) => true,
                Value::Draw => !self.is_won(after)?,
                Value::Win(_) => self.wdl(after)? == Some(Wdl::Loss),
            };
            if is_best {
                return Ok(turn);
            }
        }
        Err(self.contradiction(board))
    }
}

/// The opponent's value after a best move, if the plies are known and the game goes on.
fn after_best_move(value: Value) -> Option<Value> {
    let plies = Some(value.plies()?.checked_sub(1)?);
    Some(if value.wdl() == Wdl::Win {
        Value::Loss(plies)
    } else {
        Value::Win(plies)
    })
}
