//! Principal-variation search below the root.
//!
//! A win is only ever reported when it is proved. So a node that skips moves never returns a
//! loss, and no estimate is returned in place of a search when a bound is decided.

use super::hash_table::{Bound, Entry};
use super::ordering::Context;
use super::params::*;
use super::score::{DECIDED, INFINITY, MATE, MAX_PLY, rebase};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::rules::{Board, Move, PointSet, Variant};

/// How many of the moves that fail before a cutoff are marked down for it.
const REMEMBERED_FAILURES: usize = 8;

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    at: Context,
    depth: i32,
    eval: i32,
    /// The points where the enemy could close a mill.
    threats: PointSet,
    closes_mill: bool,
}

/// The kinds of move, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Mills,
    Others,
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
            move || self.appraise::<PV>(board, alpha, beta, depth, ply),
        )
    }

    /// The first look at a node, which is the last for most.
    #[inline(always)]
    fn appraise<const PV: bool>(
        &mut self,
        board: Board,
        alpha: i32,
        beta: i32,
        mut depth: i32,
        ply: usize,
    ) -> i32 {
        if PV {
            self.lines[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if depth >= HASHED_DEPTH {
            self.table.prefetch(board.bits());
        }
        if let Some(score) = self.final_score(board, ply) {
            return score;
        }
        let rules = self.variant.rules();
        let [targets, threats] = board.mill_targets(rules);
        if board.enemy_men() == 3 && targets != 0 && board.removable(rules) != 0 {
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
        let eval = self.evaluator.evaluate(board, self.variant.rules());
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
        let margin =
            STANDING_BASE + STANDING_MARGIN * depth + THREAT_MARGIN * i32::from(threats != 0);
        if !PV && eval - margin >= beta && depth <= STANDING_DEPTH && beta > -DECIDED {
            return (eval + beta) / 2;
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
        // Near the leaves, a search costs less than a cache miss.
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
                    && (!self.exhaustive || score.abs() >= DECIDED && (score > 0) == (score >= beta))
                {
                    return score;
                }
                hash_move = entry.best_move();
            } else if node.depth >= UNKNOWN_DEPTH && !self.exhaustive {
                // Nothing is known here, so a shallower search prepares the next iteration's.
                node.depth -= 1;
            }
            if !PV && self.holds_without_moving(node, beta) {
                return beta;
            }
        }

        let (score, best_move) = self.search_moves::<PV>(node, hash_move, alpha, beta);
        if hashed && !self.aborted {
            let bound = match score {
                _ if score >= beta => Bound::Lower,
                _ if score > alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let entry = Entry::new(best_move, bound, node.depth, rebase(score, ply as i32));
            self.table.store(key, entry);
        }
        score
    }

    /// Whether the mover would reach `beta` even if he passed.
    #[inline(always)]
    fn holds_without_moving(&mut self, node: Node, beta: i32) -> bool {
        let Node {
            board, at, depth, ..
        } = node;
        let worth_trying = !E::IS_LEARNED
            && depth >= NULL_MOVE_DEPTH
            && board.own_hand() >= NULL_MOVE_HAND as u32
            && node.eval >= beta
            && beta > -DECIDED
            && node.threats == 0
            && at.previous != Move::STAY;
        worth_trying && {
            self.enter(board.flipped(), Move::STAY, 0, at.ply + 1);
            let shallow = depth - 3 - depth / 4;
            -self.search::<false>(board.flipped(), -beta, 1 - beta, shallow, at.ply + 1) >= beta
        }
    }

    /// The best score, and the move that raised alpha or else the hash move.
    #[inline(always)]
    fn search_moves<const PV: bool>(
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
        let prunes = !PV && !self.exhaustive;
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
                let hope = node.eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth;
                if prunes && depth <= FUTILITY_DEPTH && hope <= alpha && alpha < DECIDED {
                    best = best.max(hope);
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

            let less = self.reduction::<PV>(node, turn, tried, ordinary);
            let next = self.descend(board, turn, at.ply);
            let score = self.try_move::<PV>(next, (alpha, beta), depth, less, tried == 0, at.ply);
            if self.aborted {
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

    /// The plies by which `turn` is first searched less deeply.
    #[inline(always)]
    fn reduction<const PV: bool>(
        &self,
        node: Node,
        turn: Move,
        tried: usize,
        ordinary: bool,
    ) -> i32 {
        if tried == 0 || node.depth < 2 || self.exhaustive {
            return 0;
        }
        let promise = if ordinary {
            self.history.of_quiet(turn, node.at) / HISTORY_PER_PLY
                - IGNORES * i32::from(node.threats != 0)
        } else {
            TACTICAL
        };
        let less = reduction(node.depth, tried + 1) - promise - i32::from(PV);
        less.clamp(0, node.depth - MINLEFT)
    }

    /// The score of the move that led to `next`. All but the `first` must beat alpha in a null
    /// window, `less` deeply and then in full, before they get the open window.
    #[inline(always)]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        next: Board,
        (alpha, beta): (i32, i32),
        depth: i32,
        mut less: i32,
        first: bool,
        ply: usize,
    ) -> i32 {
        if !PV || !first {
            // One call site for the reduced search and its repeat keeps the code small.
            loop {
                let score =
                    -self.search::<false>(next, -alpha - 1, -alpha, depth - 1 - less, ply + 1);
                if score <= alpha || !PV && less == 0 {
                    return score;
                } else if std::mem::take(&mut less) == 0 {
                    break;
                }
            }
        }
        -self.search::<true>(next, -beta, -alpha, depth - 1, ply + 1)
    }
}
