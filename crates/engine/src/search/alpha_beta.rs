//! Principal variation search below the root: a node, its loop over the moves, and quiescence.
//!
//! A win is only ever reported when it is proved. So a node that skips moves never returns a
//! loss, and no estimate is returned in place of a search when a bound is decided.

use std::ops::ControlFlow::{self, Break, Continue};

use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Board, Ending, FEWEST_MEN, Move, PointSet, Variant};

use super::blend::Blend;
use super::hash_table::{Bound, Entry};
use super::pruning::{
    CAPTURE_GAIN, IIR_DEPTH, LateMove, QUIESCENCE_PLIES, QUIESCENCE_WIDTH, REMEMBERED_FAILURES,
    futility, late_move_count, reverse_futility,
};
use super::score::{DECIDED, INFINITY, MATE, MAX_PLY, rebase};
use super::worker::Worker;
use crate::eval::Evaluator;

/// A board on which the game goes on, after a first look.
#[derive(Clone, Copy)]
pub(super) struct Node {
    board: Board,
    eval: i32,
    /// The points where the enemy could close a mill.
    threats: PointSet,
    closes_mill: bool,
}

impl<C: Cpu, V: Variant, E: Evaluator> Worker<'_, C, V, E> {
    /// Makes a move at `ply`, and takes a first look at the board. That breaks off with the move's
    /// score if nothing is left to search. `PV` marks a node with an open window, whose line is wanted.
    #[inline(always)]
    pub(super) fn look<const PV: bool>(
        &mut self,
        board: Board,
        turn: Move,
        ply: usize,
    ) -> ControlFlow<i32, Node> {
        let (board, ply) = (self.descend(board, turn, ply), ply + 1);
        if PV {
            self.lines[ply].clear();
            self.thread.seldepth = self.thread.seldepth.max(ply);
        }
        if let Some(score) = self.final_score(board, ply) {
            return Break(-score);
        }
        let rules = self.variant.rules();
        let [targets, threats] = board.mill_targets(rules);
        if board.enemy_men() == FEWEST_MEN && targets != 0 && board.removable(rules) != 0 {
            if PV {
                self.end_line(board, ply);
            }
            return Break(ply as i32 + 1 - MATE);
        }
        if self.prober.as_ref().is_some_and(|it| it.covers(board))
            && let Some(score) = self.table_score(board, ply)
        {
            return Break(-score);
        }
        Continue(Node {
            board,
            eval: self.evaluate(board),
            threats,
            closes_mill: targets != 0,
        })
    }

    /// The score of `node`, or a bound on it outside the window. The result means nothing once
    /// `aborted` is set. Most nodes end here, with no call.
    #[inline(always)]
    fn search<const PV: bool>(
        &mut self,
        node: Node,
        (alpha, beta): (i32, i32),
        depth: i32,
        ply: usize,
    ) -> i32 {
        let eval = node.eval;
        if depth <= 0 || ply >= MAX_PLY - 1 {
            // A network has learned what a mill in one is worth.
            let at_limit = E::IS_NETWORK || depth <= -QUIESCENCE_PLIES || ply >= MAX_PLY - 1;
            return if at_limit || eval >= beta || !node.closes_mill {
                eval
            } else if eval + CAPTURE_GAIN <= alpha {
                eval + CAPTURE_GAIN
            } else {
                self.cpu.run(
                    #[inline(always)]
                    move || self.quiesce(node, (alpha, beta), depth, ply),
                )
            };
        }
        if !PV && let Some(score) = reverse_futility(eval, beta, depth, node.threats != 0) {
            return score;
        }
        self.cpu.run(
            #[inline(always)]
            move || self.through_hash_table::<PV>(node, (alpha, beta), depth, ply),
        )
    }

    #[inline(always)]
    fn through_hash_table<const PV: bool>(
        &mut self,
        node: Node,
        (alpha, beta): (i32, i32),
        mut depth: i32,
        ply: usize,
    ) -> i32 {
        let fastest_win = MATE - ply as i32 - 1;
        if fastest_win <= alpha {
            return fastest_win;
        } else if -fastest_win >= beta {
            return -fastest_win;
        }
        let quiet = self.quiet[ply % MAX_PLY];
        let key = self.draws.hash_key(node.board, quiet, ply);
        let mut hash_move = Move::STAY;
        if let Some(entry) = self.table.probe(key) {
            let score = rebase(entry.score(), -(ply as i32));
            let bound = if score >= beta {
                Bound::Lower
            } else {
                Bound::Upper
            };
            if !PV
                && entry.depth() >= depth
                && entry.is_bound(bound)
                && self.draws.trusts(entry.score(), quiet)
                // Other threads and earlier searches prune, so only their proofs bind.
                && (!self.thread.exhaustive || score.abs() >= DECIDED && (score > 0) == (score >= beta))
            {
                return score;
            }
            hash_move = entry.best_move();
        } else if depth >= IIR_DEPTH && !self.thread.exhaustive {
            // Nothing is known here, so a shallower search prepares the next iteration's.
            depth -= 1;
        }

        // Once all men are placed, blending gains nothing.
        let blend =
            (E::IS_NETWORK && node.board.own_hand() > 0).then(|| Blend::new(node.eval, depth));
        let window = Blend::window::<PV>(blend, alpha, beta);
        let (score, best_move) = self.search_moves::<PV>(node, hash_move, window, depth, ply);
        let score = blend.map_or(score, |blend| blend.apply(score));
        if !self.thread.aborted {
            let bound = Bound::of(score, alpha, beta);
            let entry = Entry::new(best_move, bound, depth, rebase(score, ply as i32));
            self.table.store(key, entry);
        }
        score
    }

    /// Tries a node's moves in order, reducing and skipping the late ones. Returns the best score,
    /// and the move that raised alpha or else the hash move.
    ///
    /// There is no null move: having to move decides many sliding games, and it gains nothing in placing.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: Node,
        hash_move: Move,
        (mut alpha, beta): (i32, i32),
        depth: i32,
        ply: usize,
    ) -> (i32, Move) {
        let (Node { board, threats, .. }, at) = (node, self.context(ply));
        let floor = self.stack.len();
        let (mut best, mut best_move) = (-INFINITY, hash_move);
        let mut failed = [Move::STAY; REMEMBERED_FAILURES];
        let (mut stage, mut tried) = (Stage::HashMove, 0);
        let prunes = !PV && !self.thread.exhaustive;
        loop {
            let next_move = match stage {
                Stage::HashMove => Some(hash_move).filter(|&turn| turn != Move::STAY && tried == 0),
                Stage::Mills => self.stack.pop_best(floor),
                Stage::Others => self.steps[ply % MAX_PLY].next_best(),
            };
            let Some(turn) = next_move else {
                if stage == Stage::HashMove && node.closes_mill {
                    stage = Stage::Mills;
                    self.stack_mill_moves(board, threats, at);
                    continue;
                } else if stage == Stage::Others {
                    break;
                }
                if prunes && let Some(value) = futility(node.eval, alpha, depth) {
                    best = best.max(value);
                    break;
                }
                stage = Stage::Others;
                self.list_other_moves(board, threats, at);
                continue;
            };
            if turn == hash_move && stage != Stage::HashMove {
                continue;
            }
            let blocks = threats >> turn.target_index() & 1 != 0 && !turn.is_capture();
            let ordinary = stage == Stage::Others && !blocks;
            if prunes && ordinary && tried >= late_move_count(depth) && best > -DECIDED {
                break;
            }

            if depth > 1 {
                self.table
                    .prefetch(board.play(turn, self.variant.rules()).bits());
            }
            let score = match self.look::<PV>(board, turn, ply) {
                Break(score) => score,
                Continue(next) => {
                    let late = LateMove {
                        tried,
                        history: ordinary.then(|| self.history.of_quiet(turn, at)),
                        is_threatened: threats != 0,
                        threatens: turn.is_placement()
                            && stage == Stage::Others
                            && next.threats != 0,
                        shortfall: E::IS_NETWORK.then_some(alpha + next.eval),
                    };
                    let (depth, reduction) = match self.thread.exhaustive {
                        true => (depth, 0),
                        // A placement that stops a mill is all but forced, so it uses up no depth.
                        false => (
                            depth + i32::from(blocks && turn.is_placement()),
                            late.reduction::<PV>(depth),
                        ),
                    };
                    self.try_move::<PV>(next, (alpha, beta), depth, reduction, tried == 0, ply)
                }
            };
            if self.thread.aborted {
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

    /// The score of the move that led to `next`. All but the `first` must beat alpha in a null
    /// window, first `reduction` plies less deeply and then in full, before they get the open window.
    #[inline(always)]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        next: Node,
        (alpha, beta): (i32, i32),
        depth: i32,
        mut reduction: i32,
        first: bool,
        ply: usize,
    ) -> i32 {
        if !PV || !first {
            // One call site for the reduced search and its repeat keeps the code small.
            loop {
                let window = (-alpha - 1, -alpha);
                let score = -self.search::<false>(next, window, depth - 1 - reduction, ply + 1);
                if score <= alpha || !PV && reduction == 0 {
                    return score;
                } else if std::mem::take(&mut reduction) == 0 {
                    break;
                }
            }
        }
        -self.search::<true>(next, (-beta, -alpha), depth - 1, ply + 1)
    }

    /// The score of a game that is over at `ply`, which is below the root.
    #[inline(always)]
    fn final_score(&self, board: Board, ply: usize) -> Option<i32> {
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

    /// Plays out captures until the position is quiet. The mover may close a mill or keep his
    /// evaluation. `depth` is 0 at the edge of the main search, and falls.
    #[inline(always)]
    fn quiesce(&mut self, node: Node, (alpha, beta): (i32, i32), depth: i32, ply: usize) -> i32 {
        self.thread.seldepth = self.thread.seldepth.max(ply + 1);
        let (floor, at) = (self.stack.len(), self.context(ply));
        self.stack_mill_moves(node.board, node.threats, at);
        let mut best = node.eval;
        for _ in 0..QUIESCENCE_WIDTH {
            let Some(turn) = self.stack.pop_best(floor) else {
                break;
            };
            let window = (-beta, -alpha.max(best));
            best = best.max(match self.look::<false>(node.board, turn, ply) {
                Break(score) => score,
                Continue(next) => -self.search::<false>(next, window, depth - 1, ply + 1),
            });
            if best >= beta {
                break;
            }
        }
        self.stack.truncate(floor);
        best
    }
}

/// The kinds of move, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Mills,
    Others,
}
