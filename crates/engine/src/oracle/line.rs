//! Lines of best play.

use crate::tables::{Prober, TableError};
use mylly_rules::value::{Value, Wdl};
use mylly_rules::{Board, Move};

/// A line ends when it has cost this much work, which is about a millisecond.
const LINE_WORK: u64 = 1800;

impl Prober {
    /// The fastest win against the longest defence, from a board whose value has plies, for as
    /// long as that is quick to find. Draws by rule are ignored.
    pub fn fastest_line(
        &mut self,
        mut board: Board,
        mut value: Value,
    ) -> Result<Vec<Move>, TableError> {
        let (mut line, deadline) = (Vec::new(), self.work + LINE_WORK);
        while let Some(next) = value.after_move().filter(|_| self.work < deadline) {
            let turn = self.best_move(board, value)?;
            line.push(turn);
            (board, value) = (board.play(turn, &self.rules), next);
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
            let Some(next) = value.after_move() else {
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

    /// A move that bears out a value with plies, on a board where the game goes on.
    fn best_move(&mut self, board: Board, value: Value) -> Result<Move, TableError> {
        let plies = value.plies().unwrap_or_default();
        if value.wdl() == Wdl::Win {
            return Ok(self.fastest_win(board, plies)?.0);
        }
        for turn in self.moves(board) {
            // No reply is slower than the best, so one faster win rules a reply out.
            let after = board.play(turn, &self.rules);
            if self.fastest_win(after, plies.saturating_sub(3))?.1 + 1 == plies {
                return Ok(turn);
            }
        }
        Err(self.contradiction(board))
    }
}
