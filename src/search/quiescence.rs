//! The edge of the tree: finished games, and captures played out until the position is quiet.

use super::params::{CAPTURE_GAIN, QUIESCENCE_PLIES, QUIESCENCE_WIDTH};
use super::score::{MATE, MAX_PLY};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::rules::{Board, Variant};

impl<C: Cpu, V: Variant, E: Evaluator> Worker<'_, C, V, E> {
    /// The score of a game that is over at `ply`, which is below the root.
    #[inline(always)]
    pub(super) fn final_score(&self, board: Board, ply: usize) -> Option<i32> {
        let (rules, quiet) = (self.variant.rules(), self.quiet[ply % MAX_PLY]);
        if board.own_men() < 3 {
            Some(ply as i32 - MATE)
        } else if board.is_drawn_full_board(rules)
            || self.draws.is_out_of_plies(board, quiet)
            || self.draws.is_repetition(board, quiet, &self.boards[..ply])
        {
            Some(0)
        } else if board.is_blocked(rules) {
            Some(ply as i32 - MATE)
        } else {
            None
        }
    }

    /// Whether the mover can take the man that ends the game.
    #[inline(always)]
    pub(super) fn wins_at_once(&self, board: Board) -> bool {
        let rules = self.variant.rules();
        board.enemy_men() == 3 && board.mill_targets(rules) != 0 && board.removable(rules) != 0
    }

    /// The score with captures only. `depth` is 0 at the edge of the main search, and falls.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        board: Board,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> i32 {
        self.deepest_ply = self.deepest_ply.max(ply);
        if let Some(score) = self.final_score(board, ply) {
            return score;
        }
        if self.wins_at_once(board) {
            return MATE - ply as i32 - 1;
        }
        let rules = self.variant.rules();
        let standing = self.evaluator.evaluate(board, rules);
        let at_limit = depth <= -QUIESCENCE_PLIES || ply >= MAX_PLY - 1;
        if standing >= beta || board.mill_targets(rules) == 0 || at_limit {
            standing
        } else if standing + CAPTURE_GAIN <= alpha {
            standing + CAPTURE_GAIN
        } else {
            self.try_captures(board, standing, (alpha, beta), depth, ply)
        }
    }

    fn try_captures(
        &mut self,
        board: Board,
        standing: i32,
        (alpha, beta): (i32, i32),
        depth: i32,
        ply: usize,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let (floor, at) = (self.stack.len(), self.context(ply));
                self.history
                    .stack_mill_moves(&mut self.stack, board, self.variant.rules(), at);
                let mut best = standing;
                for _ in 0..QUIESCENCE_WIDTH {
                    let Some(turn) = self.stack.pop_best(floor) else {
                        break;
                    };
                    let next = self.descend(board, turn, ply);
                    best =
                        best.max(-self.quiesce(next, -beta, -alpha.max(best), depth - 1, ply + 1));
                    if best >= beta {
                        break;
                    }
                }
                self.stack.truncate(floor);
                best
            },
        )
    }
}
