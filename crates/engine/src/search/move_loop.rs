//! Tries a node's moves in order, reducing and skipping the late ones.
//!
//! There is no null move: having to move decides many sliding games, and it gains nothing in placing.

use super::alpha_beta::Node;
use super::pruning::{REMEMBERED_FAILURES, futility, late_move_count, reduction};
use super::score::{DECIDED, INFINITY, MAX_PLY};
use super::worker::Worker;
use crate::eval::Evaluator;
use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Board, Move, Variant};

/// The kinds of move, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Mills,
    Others,
}

impl<C: Cpu, V: Variant, E: Evaluator> Worker<'_, C, V, E> {
    /// The best score, and the move that raised alpha or else the hash move.
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(
        &mut self,
        node: Node,
        hash_move: Move,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Move) {
        let Node {
            board, at, depth, ..
        } = node;
        let floor = self.stack.len();
        let (mut best, mut best_move) = (-INFINITY, hash_move);
        let mut failed = [Move::STAY; REMEMBERED_FAILURES];
        let (mut stage, mut tried) = (Stage::HashMove, 0);
        let prunes = !PV && !self.thread.exhaustive;
        loop {
            let next_move = match stage {
                Stage::HashMove => Some(hash_move).filter(|&turn| turn != Move::STAY && tried == 0),
                Stage::Mills => self.stack.pop_best(floor),
                Stage::Others => self.steps[at.ply % MAX_PLY].next_best(),
            };
            let Some(turn) = next_move else {
                if stage == Stage::HashMove && node.closes_mill {
                    stage = Stage::Mills;
                    self.stack_mill_moves(board, node.threats, at);
                    continue;
                } else if stage == Stage::Others {
                    break;
                }
                if prunes && let Some(value) = futility(node.eval, alpha, depth) {
                    best = best.max(value);
                    break;
                }
                stage = Stage::Others;
                self.list_other_moves(board, node.threats, at);
                continue;
            };
            if turn == hash_move && stage != Stage::HashMove {
                continue;
            }
            let ordinary = stage == Stage::Others && node.threats >> turn.target_index() & 1 == 0;
            if prunes && ordinary && tried >= late_move_count(depth) && best > -DECIDED {
                break;
            }

            let reduction = if tried > 0 && depth >= 2 && !self.thread.exhaustive {
                let history = ordinary.then(|| self.history.of_quiet(turn, at));
                reduction::<PV>(depth, tried, history, node.threats != 0)
            } else {
                0
            };
            let next = self.descend(board, turn, at.ply);
            let score =
                self.try_move::<PV>(next, (alpha, beta), depth, reduction, tried == 0, at.ply);
            if self.thread.aborted {
                break;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, turn);
                if PV {
                    self.extend_line(turn, at.ply);
                }
                if score >= beta {
                    let failed = &failed[..tried.min(REMEMBERED_FAILURES)];
                    self.history.reward(turn, failed, depth, at);
                    break;
                }
            }
            failed[tried % REMEMBERED_FAILURES] = turn;
            tried += 1;
        }
        self.stack.truncate(floor);
        (best, best_move)
    }

    /// The score of the move that led to `next`. All but the `first` must beat alpha in a null
    /// window, first `reduction` plies less deeply and then in full, before they get the open window.
    #[inline(always)]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        next: Board,
        (alpha, beta): (i32, i32),
        depth: i32,
        mut reduction: i32,
        first: bool,
        ply: usize,
    ) -> i32 {
        if !PV || !first {
            // One call site for the reduced search and its repeat keeps the code small.
            loop {
                let score =
                    -self.search::<false>(next, -alpha - 1, -alpha, depth - 1 - reduction, ply + 1);
                if score <= alpha || !PV && reduction == 0 {
                    return score;
                } else if std::mem::take(&mut reduction) == 0 {
                    break;
                }
            }
        }
        -self.search::<true>(next, -beta, -alpha, depth - 1, ply + 1)
    }
}
