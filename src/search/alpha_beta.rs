//! Principal-variation search below the root.
//!
//! A win is only ever reported when it is proved. So no move is skipped until one that does not
//! lose has been found, and no estimate is returned in place of a search when a bound is decided.

use super::hash_table::{Bound, Entry};
use super::params::{
    FUTILITY_BASE, FUTILITY_DEPTH, FUTILITY_PER_PLY, HISTORY_PER_PLY, NULL_MOVE_DEPTH,
    NULL_MOVE_HAND, STANDING_DEPTH, STANDING_MARGIN, late_move_count, reduction,
};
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
    ply: usize,
    depth: i32,
    eval: i32,
    hash_move: Move,
    /// The points where the enemy could close a mill.
    threats: PointSet,
}

/// Which moves go on the stack when it runs out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Mills,
    Others,
    Done,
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
        if PV {
            self.lines[ply].clear();
        }
        let shows_last_move = PV && self.wins_at_once(board);
        if depth <= 0 && !shows_last_move || ply >= MAX_PLY - 1 {
            return self.quiesce(board, alpha, beta, 0, ply);
        }
        self.interior::<PV>(board, alpha, beta, depth.max(1), ply)
    }

    fn interior<const PV: bool>(
        &mut self,
        board: Board,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || self.visit::<PV>(board, alpha, beta, depth, ply),
        )
    }

    #[inline(always)]
    fn visit<const PV: bool>(
        &mut self,
        board: Board,
        alpha: i32,
        beta: i32,
        mut depth: i32,
        ply: usize,
    ) -> i32 {
        let quiet = self.quiet[ply % MAX_PLY];
        let key = self.draws.hash_key(board, quiet, ply);
        self.table.prefetch(key);
        if let Some(score) = self.final_score(board, ply) {
            return score;
        }
        let fastest_win = MATE - ply as i32 - 1;
        if fastest_win <= alpha || !PV && self.wins_at_once(board) {
            return fastest_win;
        }
        if -fastest_win >= beta {
            return -fastest_win;
        }

        let rules = self.variant.rules();
        let threats = board.flipped().mill_targets(rules);
        let entry = self.table.probe(key);
        let eval = match entry {
            Some(entry) => {
                let score = rebase(entry.score(), -(ply as i32));
                let bound = if score >= beta {
                    Bound::Lower
                } else {
                    Bound::Upper
                };
                // Other threads and earlier searches prune, so only their proofs bind this one.
                let binding = !self.exhaustive || score.abs() >= DECIDED;
                if !PV
                    && entry.depth() >= depth
                    && entry.is_bound(bound)
                    && binding
                    && self.draws.trusts(entry.score(), quiet)
                {
                    return score;
                }
                entry.eval()
            }
            None => self.evaluator.evaluate(board, rules),
        };
        let hash_move = entry.map_or(Move::STAY, Entry::best_move);
        if depth >= 5 && entry.is_none() && !self.exhaustive {
            // Nothing is known here, so a shallower search prepares the next iteration's.
            depth -= 1;
        }
        let node = Node {
            board,
            ply,
            depth,
            eval,
            hash_move,
            threats,
        };
        if !PV && let Some(score) = self.cut_without_moving(node, beta) {
            return score;
        }

        let (score, best_move) = self.search_moves::<PV>(node, alpha, beta);
        if !self.aborted {
            let bound = match score {
                _ if score >= beta => Bound::Lower,
                _ if score > alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let stored = rebase(score, ply as i32);
            self.table
                .store(key, Entry::new(best_move, bound, depth, stored, eval));
        }
        score
    }

    /// A score of at least `beta`, if the mover stands so well that his moves need no search.
    #[inline(always)]
    fn cut_without_moving(&mut self, node: Node, beta: i32) -> Option<i32> {
        let Node {
            board,
            ply,
            depth,
            eval,
            ..
        } = node;
        if eval < beta || node.threats != 0 || beta.abs() >= DECIDED {
            return None;
        }
        if depth <= STANDING_DEPTH && eval - STANDING_MARGIN * depth >= beta {
            return Some((eval + beta) / 2);
        }
        let after_pass = self.arrived_by[ply % MAX_PLY] == Move::STAY;
        if depth < NULL_MOVE_DEPTH || board.own_hand() < NULL_MOVE_HAND || after_pass {
            return None;
        }
        self.enter(board.flipped(), Move::STAY, 0, ply + 1);
        let shallow = depth - 3 - depth / 4;
        let score = -self.search::<false>(board.flipped(), -beta, 1 - beta, shallow, ply + 1);
        (score >= beta).then_some(beta)
    }

    /// The best score, and the move that raised alpha or else the hash move.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: Node,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Move) {
        let Node {
            board, ply, depth, ..
        } = node;
        let (floor, at) = (self.stack.len(), self.context(ply));
        let (mut best, mut best_move) = (-INFINITY, node.hash_move);
        let mut failed = [Move::STAY; REMEMBERED_FAILURES];
        let (mut stage, mut tried) = (Stage::HashMove, 0);
        let hopeless = node.eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth;
        loop {
            let turn = match self.stack.pop_best(floor) {
                Some(turn) if turn == node.hash_move => continue,
                Some(turn) => turn,
                None => match self.next_stage(&mut stage, node) {
                    Some(turn) => turn,
                    None if stage == Stage::Done && self.stack.len() == floor => break,
                    None => continue,
                },
            };
            let blocks = node.threats >> turn.target_index() & 1 != 0;
            let ordinary = stage == Stage::Done && !blocks;
            if !PV && ordinary && best > -DECIDED && !self.exhaustive {
                let futile = depth <= FUTILITY_DEPTH && hopeless <= alpha;
                if futile {
                    best = best.max(hopeless);
                }
                if futile || tried >= late_move_count(depth) {
                    break;
                }
            }

            let next = self.descend(board, turn, ply);
            let mut score = INFINITY;
            if !PV || tried > 0 {
                let mut less = 0;
                if tried > 0 && depth >= 3 && !self.exhaustive {
                    less = reduction(depth, tried + 1) - i32::from(PV);
                    less -= if ordinary {
                        self.history.of_quiet(turn, at) / HISTORY_PER_PLY
                    } else {
                        1
                    };
                    less = less.clamp(0, depth - 2);
                }
                // One call site for the reduced search and its repeat keeps the code small.
                loop {
                    let plies = depth - 1 - less;
                    score = -self.search::<false>(next, -alpha - 1, -alpha, plies, ply + 1);
                    if score <= alpha || std::mem::take(&mut less) == 0 {
                        break;
                    }
                }
            }
            if PV && score > alpha {
                score = -self.search::<true>(next, -beta, -alpha, depth - 1, ply + 1);
            }
            if self.aborted {
                break;
            }

            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, turn);
                if PV {
                    self.extend_line(turn, ply);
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

    /// Moves on one stage: returns the hash move, or stacks the next kind of move.
    #[inline(always)]
    fn next_stage(&mut self, stage: &mut Stage, node: Node) -> Option<Move> {
        let (board, at) = (node.board, self.context(node.ply));
        let (rules, stack) = (self.variant.rules(), &mut self.stack);
        if *stage == Stage::HashMove {
            *stage = Stage::Mills;
            if node.hash_move != Move::STAY {
                return Some(node.hash_move);
            }
        }
        if *stage == Stage::Mills {
            *stage = Stage::Others;
            if board.mill_targets(rules) != 0 {
                self.history.stack_mill_moves(stack, board, rules, at);
                return None;
            }
        }
        if std::mem::replace(stage, Stage::Done) == Stage::Others {
            self.history
                .stack_other_moves(stack, board, rules, node.threats, at);
        }
        None
    }
}
