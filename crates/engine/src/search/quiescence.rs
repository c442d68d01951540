//! The edge of the tree: finished games, and captures played out until the position is quiet.

use super::pruning::QUIESCENCE_WIDTH;
use super::score::{MATE, MAX_PLY};
use super::worker::Worker;
use crate::eval::Evaluator;
use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Board, Ending, PointSet, Variant};

impl<C: Cpu, V: Variant, E: Evaluator> Worker<'_, C, V, E> {
    /// The score of a game that is over at `ply`, which is below the root.
    #[inline(always)]
    pub(super) fn final_score(&self, board: Board, ply: usize) -> Option<i32> {
        let (rules, quiet) = (self.variant.rules(), self.quiet[ply % MAX_PLY]);
        let ending = board.ending(
            rules,
            #[inline(always)]
            || self.draws.draw(board, quiet, &self.boards[..ply]),
        );
        Some(match ending? {
            Ending::Loss(_) => ply as i32 - MATE,
            Ending::Draw(_) => 0,
        })
    }

    /// The score when the mover may close a mill or keep his `stand_pat` evaluation. `depth` is 0
    /// at the edge of the main search, and falls.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        board: Board,
        threats: PointSet,
        stand_pat: i32,
        (alpha, beta): (i32, i32),
        depth: i32,
        ply: usize,
    ) -> i32 {
        self.thread.seldepth = self.thread.seldepth.max(ply + 1);
        let (floor, at) = (self.stack.len(), self.context(ply));
        self.stack_mill_moves(board, threats, at);
        let mut best = stand_pat;
        for _ in 0..QUIESCENCE_WIDTH {
            let Some(turn) = self.stack.pop_best(floor) else {
                break;
            };
            let next = self.descend(board, turn, ply);
            best =
                best.max(-self.search::<false>(next, -beta, -alpha.max(best), depth - 1, ply + 1));
            if best >= beta {
                break;
            }
        }
        self.stack.truncate(floor);
        best
    }
}
