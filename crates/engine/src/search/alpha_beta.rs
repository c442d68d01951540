//! Principal-variation search below the root.
//!
//! A win is only ever reported when it is proved. So a node that skips moves never returns a
//! loss, and no estimate is returned in place of a search when a bound is decided.

use super::blend::Blend;
use super::hash_table::{Bound, Entry};
use super::ordering::Context;
use super::pruning::{CAPTURE_GAIN, HASHED_DEPTH, IIR_DEPTH, QUIESCENCE_PLIES, reverse_futility};
use super::score::{DECIDED, MATE, MAX_PLY, rebase};
use super::worker::Worker;
use crate::eval::Evaluator;
use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Board, FEWEST_MEN, Move, PointSet, Variant};

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) board: Board,
    pub(super) at: Context,
    pub(super) depth: i32,
    pub(super) eval: i32,
    /// The points where the enemy could close a mill.
    pub(super) threats: PointSet,
    pub(super) closes_mill: bool,
}

impl<C: Cpu, V: Variant, E: Evaluator> Worker<'_, C, V, E> {
    /// The score of the board at `ply`, or a bound on it outside the window. `PV` marks a node
    /// with an open window, whose line is wanted. The result means nothing once `aborted` is set.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        board: Board,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.enter_node::<PV>(board, alpha, beta, depth, ply),
        )
    }

    /// The first look at a node, which is the last for most.
    #[inline(always)]
    fn enter_node<const PV: bool>(
        &mut self,
        board: Board,
        alpha: i32,
        beta: i32,
        mut depth: i32,
        ply: usize,
    ) -> i32 {
        if PV {
            self.lines[ply].clear();
            self.thread.seldepth = self.thread.seldepth.max(ply);
        }
        if depth >= HASHED_DEPTH {
            self.table.prefetch(board.bits());
        }
        if let Some(score) = self.final_score(board, ply) {
            return score;
        }
        let rules = self.variant.rules();
        let [targets, threats] = board.mill_targets(rules);
        if board.enemy_men() == FEWEST_MEN && targets != 0 && board.removable(rules) != 0 {
            if !PV || ply >= MAX_PLY - 1 {
                return MATE - ply as i32 - 1;
            }
            // The line should show the move that ends the game.
            depth = 1;
        }
        if self
            .prober
            .as_ref()
            .is_some_and(|prober| prober.covers(board))
            && let Some(score) = self.table_score(board, ply)
        {
            return score;
        }
        let eval = self.evaluate(board);
        if depth <= 0 || ply >= MAX_PLY - 1 {
            let at_limit = depth <= -QUIESCENCE_PLIES || ply >= MAX_PLY - 1;
            return if eval >= beta || targets == 0 || at_limit {
                eval
            } else if eval + CAPTURE_GAIN <= alpha {
                eval + CAPTURE_GAIN
            } else {
                self.cpu.run(
                    #[inline(always)]
                    move || self.quiesce(board, threats, eval, (alpha, beta), depth, ply),
                )
            };
        }
        if !PV && let Some(score) = reverse_futility(eval, beta, depth, threats != 0) {
            return score;
        }
        let at = self.context(ply);
        let node = Node {
            board,
            at,
            depth,
            eval,
            threats,
            closes_mill: targets != 0,
        };
        self.cpu.run(
            #[inline(always)]
            move || self.through_hash_table::<PV>(node, alpha, beta),
        )
    }

    #[inline(always)]
    fn through_hash_table<const PV: bool>(&mut self, mut node: Node, alpha: i32, beta: i32) -> i32 {
        let ply = node.at.ply;
        let fastest_win = MATE - ply as i32 - 1;
        if fastest_win <= alpha {
            return fastest_win;
        } else if -fastest_win >= beta {
            return -fastest_win;
        }
        let hashed = PV || node.depth >= HASHED_DEPTH;
        let quiet = self.quiet[ply % MAX_PLY];
        let (mut key, mut hash_move) = (0, Move::STAY);
        if hashed {
            key = self.draws.hash_key(node.board, quiet, ply);
            if let Some(entry) = self.table.probe(key) {
                let score = rebase(entry.score(), -(ply as i32));
                let bound = if score >= beta {
                    Bound::Lower
                } else {
                    Bound::Upper
                };
                if !PV
                    && entry.depth() >= node.depth
                    && entry.is_bound(bound)
                    && self.draws.trusts(entry.score(), quiet)
                    // Other threads and earlier searches prune, so only their proofs bind.
                    && (!self.thread.exhaustive || score.abs() >= DECIDED && (score > 0) == (score >= beta))
                {
                    return score;
                }
                hash_move = entry.best_move();
            } else if node.depth >= IIR_DEPTH && !self.thread.exhaustive {
                // Nothing is known here, so a shallower search prepares the next iteration's.
                node.depth -= 1;
            }
        }

        // Once all men are placed, blending gains nothing.
        let blend =
            (E::IS_NETWORK && node.board.own_hand() > 0).then(|| Blend::new(node.eval, node.depth));
        let needed = |bound| blend.map_or(bound, |blend| blend.needed_for(bound));
        let high = needed(beta);
        let low = if PV { needed(alpha + 1) } else { high } - 1;
        let (score, best_move) = self.search_moves::<PV>(node, hash_move, low, high);
        let score = blend.map_or(score, |blend| blend.apply(score));
        if hashed && !self.thread.aborted {
            let bound = Bound::of(score, alpha, beta);
            let entry = Entry::new(best_move, bound, node.depth, rebase(score, ply as i32));
            self.table.store(key, entry);
        }
        score
    }
}
