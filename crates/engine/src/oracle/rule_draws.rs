//! Whether repetition or the quiet limit spoils a win that the tables promise.
//!
//! This is a search over the moves that keep the win. A capture or a placement ends a line in the winner's
//! favour, since it restarts the count and leaves every earlier position behind.

use std::collections::HashMap;

use crate::tables::{Prober, TableError};
use mylly_rules::{Board, Game, Move, Position};

/// The search stops after this much work, which is about two milliseconds.
const SEARCH_WORK: u64 = 4000;
const MAX_DEPTH: u32 = 40;

/// What becomes of the win. The winner prefers the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WinStatus {
    /// The loser can force a draw by rule.
    Drawn,
    /// The search did not see far enough.
    Open,
    /// The winner can force a capture, or the end, in time.
    Safe,
}

/// Whether `game` ends by repetition or the quiet limit if it goes on to `next`.
pub(crate) fn is_drawn_by_rule(game: &Game, next: &Position) -> bool {
    game.draw_by_rule(next, game.occurrences(next) + 1)
        .is_some()
}

struct DrawSearch<'a> {
    prober: &'a mut Prober,
    game: &'a Game,
    deadline: u64,
    /// By board and quiet plies, which also fix the side to move. An open status has its depth.
    known: HashMap<(Board, u32), (WinStatus, u32)>,
    /// The moves that keep the win.
    winning: HashMap<Board, Vec<Move>>,
}

impl Prober {
    /// The status of the win after each of `moves`. Either the side to move is
    /// the winner and each move keeps the win, or each move loses.
    pub(super) fn statuses(
        &mut self,
        game: &Game,
        moves: &[Move],
        mover_wins: bool,
    ) -> Result<Vec<WinStatus>, TableError> {
        let deadline = self.work + SEARCH_WORK;
        let mut search = DrawSearch {
            prober: self,
            game,
            deadline,
            known: HashMap::new(),
            winning: HashMap::new(),
        };
        let mut statuses = vec![WinStatus::Open; moves.len()];
        for depth in 0..=MAX_DEPTH {
            for (&turn, status) in moves.iter().zip(&mut statuses) {
                if *status == WinStatus::Open {
                    *status = search.after(game.position(), turn, mover_wins, depth)?;
                }
            }
            // The loser takes the quickest draw, and needs no other.
            if search.prober.work >= deadline || !mover_wins && statuses.contains(&WinStatus::Drawn)
            {
                break;
            }
        }
        Ok(statuses)
    }
}

impl DrawSearch<'_> {
    fn after(
        &mut self,
        before: &Position,
        turn: Move,
        mover_wins: bool,
        depth: u32,
    ) -> Result<WinStatus, TableError> {
        let position = before.after(turn, self.game.rules());
        let board = position.board();
        if is_drawn_by_rule(self.game, &position) {
            return Ok(WinStatus::Drawn);
        } else if !turn.is_quiet() || board.is_lost(&self.prober.rules) {
            return Ok(WinStatus::Safe);
        }
        // The move's own status and the reply to it are always looked at, whatever they cost.
        if depth == 0 || self.prober.work >= self.deadline && depth > 1 {
            return Ok(WinStatus::Open);
        }
        let key = (board, position.quiet_plies());
        match self.known.get(&key) {
            Some(&(status, searched)) if status != WinStatus::Open || searched >= depth => {
                return Ok(status);
            }
            _ => {}
        }
        let status = self.best(&position, !mover_wins, depth - 1)?;
        self.known.insert(key, (status, depth));
        Ok(status)
    }

    fn best(
        &mut self,
        position: &Position,
        mover_wins: bool,
        depth: u32,
    ) -> Result<WinStatus, TableError> {
        self.prober.work += 1;
        let (moves, mut best, ideal) = if mover_wins {
            (
                self.winning_moves(position.board())?,
                WinStatus::Drawn,
                WinStatus::Safe,
            )
        } else {
            (
                self.prober.moves(position.board()),
                WinStatus::Safe,
                WinStatus::Drawn,
            )
        };
        for turn in moves {
            let status = self.after(position, turn, mover_wins, depth)?;
            best = if mover_wins {
                best.max(status)
            } else {
                best.min(status)
            };
            if best == ideal {
                break;
            }
        }
        Ok(best)
    }

    /// The winning moves, up to the first that takes or places a man.
    fn winning_moves(&mut self, board: Board) -> Result<Vec<Move>, TableError> {
        if let Some(moves) = self.winning.get(&board) {
            return Ok(moves.clone());
        }
        let mut moves = Vec::new();
        for turn in self.prober.moves(board) {
            let after = board.play(turn, &self.prober.rules);
            if self.prober.is_lost(after)? {
                moves.push(turn);
                if !turn.is_quiet() {
                    break;
                }
            }
        }
        self.winning.insert(board, moves.clone());
        Ok(moves)
    }
}
