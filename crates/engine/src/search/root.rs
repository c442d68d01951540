//! Iterative deepening over the root's moves, with aspiration windows and several lines.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use mylly_rules::Move;

use super::pruning::{ASPIRATION, ASPIRATION_FROM_DEPTH, root_reduction};
use super::score::{DECIDED, INFINITY, MATE, MAX_DEPTH, PROVED, assess, biased};
use super::tree::Tree;
use super::{Limits, Line, Report};

#[derive(Clone)]
pub(super) struct RootMove {
    /// Begins with the move itself.
    line: Vec<Move>,
    /// From the last search in which it raised alpha.
    score: i32,
    /// From its last search, which may have shown only that it is no better than this.
    bound: i32,
    /// Included in `score`, to favour the move among those that are about as good.
    bonus: i32,
    /// Moves of a later tier are known to be worse, whatever they score.
    tier: usize,
}

impl RootMove {
    pub(super) fn new(turn: Move, bonus: i32, tier: usize) -> Self {
        Self {
            line: vec![turn],
            score: 0,
            bound: 0,
            bonus,
            tier,
        }
    }
}

impl<'a> dyn Tree<'a> + 'a {
    /// The main thread's search. `moves` must not be empty.
    pub(super) fn lead(
        &mut self,
        mut moves: Vec<RootMove>,
        line_count: usize,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let line_count = line_count.clamp(1, moves.len());
        let plies = |limit: u32| limit.clamp(1, MAX_DEPTH as u32) as i32;
        let mate_plies = limits
            .mate
            .map(|moves| plies(moves.max(1).saturating_mul(2) - 1));
        let depth_limit = limits.depth.map_or(MAX_DEPTH, plies);
        let (mut report, mut stable) = (Report::default(), 0);
        for depth in depths(mate_plies.unwrap_or(MAX_DEPTH).min(depth_limit), limits) {
            let leader = moves[0].line[0];
            for first in 0..line_count {
                let end = moves.partition_point(|root| root.tier <= moves[first].tier);
                self.aspirate(&mut moves[first..end], depth);
            }
            if self.thread().aborted {
                // A move that overtook the leader is better, unless all that it does is lose later.
                if line_count == 1 && moves[0].line[0] != leader && moves[0].score > -DECIDED {
                    report.lines = lines_of(&moves[..1]);
                }
                break;
            }
            moves[..line_count].sort_by_key(|root| (root.tier, Reverse(root.score)));
            moves[line_count..].sort_by_key(|root| (root.tier, Reverse(root.bound)));
            if mate_plies == Some(depth) && moves[0].score < MATE - depth {
                self.settle_mate(&mut moves, depth);
            }
            (report.depth, report.lines) = (depth as u32, lines_of(&moves[..line_count]));
            self.update(&mut report);
            progress(&report);

            stable = if moves[0].line[0] == leader {
                stable + 1
            } else {
                0
            };
            let found_mate = mate_plies.is_some_and(|plies| moves[0].score >= MATE - plies);
            // Twice the length of a proof is deep enough to have found any shorter one.
            let proved = |root: &RootMove| 2 * (MATE - root.score.abs()) <= depth;
            let settled = limits.is_timed() && moves[..line_count].iter().all(proved);
            let forced =
                moves.len() == 1 && self.thread().shared.time.saves_time() && !limits.ponder;
            self.thread().may_abort = true;
            self.thread().poll();
            if found_mate
                || settled
                || forced
                || !self.thread().shared.time.allows_iteration(stable)
            {
                break;
            }
        }
        if self.thread().aborted {
            self.update(&mut report);
            progress(&report);
        }
        report
    }

    /// A helper thread's search, which only fills the hash table.
    pub(super) fn help(&mut self, mut moves: Vec<RootMove>, helper: usize) {
        self.thread().may_abort = true;
        self.thread().is_helper = true;
        // Helpers begin at different depths and odd ones skip half, so that their trees differ.
        for depth in (1..=MAX_DEPTH).skip(helper % 4).step_by(1 + helper % 2) {
            self.aspirate(&mut moves, depth);
        }
        self.thread().total_nodes();
    }

    fn update(&mut self, report: &mut Report) {
        report.seldepth = (self.thread().seldepth as u32).max(report.depth);
        report.nodes = self.thread().total_nodes();
        report.elapsed = self.thread().shared.time.elapsed();
        report.table_hits = self.thread().shared.table_hits.load(Relaxed);
        report.hash_per_mille = self.thread().shared.table.per_mille_full();
    }

    /// Looks at every line for a win within `plies`, which pruning may have hidden.
    fn settle_mate(&mut self, moves: &mut [RootMove], plies: i32) {
        self.thread().exhaustive = true;
        self.thread().may_abort = plies > 1;
        self.search_root(moves, (MATE - plies - 1).max(PROVED), INFINITY, plies);
        self.thread().exhaustive = false;
    }

    /// Brings the best of `moves` to the front, trying a narrow window first.
    fn aspirate(&mut self, moves: &mut [RootMove], depth: i32) {
        let (expected, mut width) = (moves[0].score, ASPIRATION);
        let (mut alpha, mut beta) = (-INFINITY, INFINITY);
        if depth >= ASPIRATION_FROM_DEPTH {
            (alpha, beta) = (expected - width, expected + width);
        }
        while !self.thread().aborted {
            let score = self.search_root(moves, alpha, beta, depth);
            width *= 2;
            if score <= alpha {
                alpha = (score - width).max(-INFINITY);
            } else if score >= beta {
                beta = (score + width).min(INFINITY);
            } else {
                break;
            }
        }
    }

    /// Each move that raises alpha goes to the front; of equal moves the earlier stays there.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        mut alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let turn = moves[index].line[0];
            let reduction = match self.thread().exhaustive {
                true => 0,
                false => root_reduction(depth, index),
            };
            let bonus = moves[index].bonus;
            let window = (biased(alpha, -bonus), biased(beta, -bonus));
            let score = self.search_move(turn, window, depth, reduction, index == 0);
            let score = biased(score, bonus);
            if self.thread().aborted {
                break;
            }
            best = best.max(score);
            moves[index].bound = score;
            if score > alpha {
                alpha = score;
                moves[index].score = score;
                moves[index].line = self.line(turn);
                moves[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}

/// The depths of the iterations: 1, 2, 4, 6 and so on, and `last`. One more ply makes the tree only
/// half as large again, so to take every depth would mostly repeat work. A search that goes on until
/// it is told to stop does take each, since its caller may be waiting for any of them.
fn depths(last: i32, limits: &Limits) -> impl Iterator<Item = i32> {
    let takes_each = limits.is_endless() || limits.ponder;
    (1..=last).filter(move |&depth| takes_each || depth % 2 == 0 || depth == 1 || depth == last)
}

fn lines_of(moves: &[RootMove]) -> Vec<Line> {
    let line = |root: &RootMove| Line {
        assessment: assess(biased(root.score, -root.bonus)),
        moves: root.line.clone(),
    };
    moves.iter().map(line).collect()
}
