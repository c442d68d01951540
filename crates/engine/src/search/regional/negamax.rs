//! Principal-variation search over tokens. A step costs a ply, and the removals that it earns are free.

use mylly_rules::util::cpu::Cpu;
use mylly_rules::util::random::mix;
use mylly_rules::{Cause, Move, PointSet};

use super::worker::{RegionalWorker, is_counting_mills};
use crate::search::blend::Blend;
use crate::search::hash_table::{Bound, Entry};
use crate::search::pruning::{
    CAPTURE_GAIN, IIR_DEPTH, LateMove, QUIESCENCE_PLIES, QUIESCENCE_WIDTH, REMEMBERED_FAILURES,
    futility, late_move_count, reverse_futility,
};
use crate::search::score::{DECIDED, INFINITY, MAX_PLY};

/// Beyond the edge of the search, so many removals that no step has earned are played out for a
/// network that cannot weigh them. A full board brings two.
const PLAYED_REMOVALS: u8 = 2;

/// What is known of a node before its tokens are searched.
#[derive(Clone, Copy)]
struct TokenNode {
    ply: usize,
    depth: i32,
    /// What the mover can have without capturing, if quiet steps are not to be searched.
    floor: Option<i32>,
    capture_points: [PointSet; 2],
    blend: Option<Blend>,
}

impl<C: Cpu> RegionalWorker<'_, C> {
    /// The score, for the side that played it, of the token that led to the frame below `ply`.
    #[inline(always)]
    pub(super) fn try_token<const PV: bool>(
        &mut self,
        (alpha, beta): (i32, i32),
        depth: i32,
        mut reduction: i32,
        first: bool,
        is_plain: bool,
        ply: usize,
    ) -> i32 {
        let (from, to) = (
            &self.frames[ply % MAX_PLY],
            &self.frames[(ply + 1) % MAX_PLY],
        );
        let is_same_side = !is_plain && from.position.side_to_move() == to.position.side_to_move();
        // A free token uses up no depth. In a search for a mate, which counts turns, every token is
        // free after which the same side plays on. In other searches only the removals that a step
        // has earned are free, or the long runs of removals after a full board would never end.
        let is_free = !is_plain
            && match self.thread.exhaustive {
                true => is_same_side,
                false => to.is_turn_open && to.position.extras.cause == Cause::Step,
            };
        let depth = depth - i32::from(!is_free);
        let sign = if is_same_side { 1 } else { -1 };
        let window = |alpha: i32, beta: i32| {
            if is_same_side {
                (alpha, beta)
            } else {
                (-beta, -alpha)
            }
        };
        if !PV || !first {
            loop {
                let score = sign
                    * self.search::<false>(window(alpha, alpha + 1), depth - reduction, ply + 1);
                if score <= alpha || !PV && reduction == 0 {
                    return score;
                } else if std::mem::take(&mut reduction) == 0 {
                    break;
                }
            }
        }
        sign * self.search::<true>(window(alpha, beta), depth, ply + 1)
    }

    /// The first look at a node, which is the last for most.
    #[inline(always)]
    fn search<const PV: bool>(&mut self, (alpha, beta): (i32, i32), depth: i32, ply: usize) -> i32 {
        if PV {
            self.lines[ply].clear();
            self.thread.seldepth = self.thread.seldepth.max(ply);
        }
        let (frame, rules) = (&self.frames[ply % MAX_PLY], &self.rules);
        let position = &frame.position;
        let is_repeated = self.is_repeated(ply);
        if (frame.may_be_over || is_repeated)
            && let Some(outcome) = position.regional_outcome(rules, is_repeated)
        {
            return outcome
                .winner()
                .map_or(0, |winner| frame.score_of_win(winner));
        }
        if self.prober.is_some()
            && let Some(score) = self.table_score(ply)
        {
            return score;
        }
        let mut node = TokenNode {
            ply,
            depth,
            floor: None,
            capture_points: [0; 2],
            blend: None,
        };
        let is_last = ply >= MAX_PLY - 1;
        if let Some(eval) = self.evaluate(depth, is_last, ply) {
            let (position, rules) = (&self.frames[ply % MAX_PLY].position, &self.rules);
            if is_last
                || depth <= 0
                    && (eval >= beta
                        || depth <= -QUIESCENCE_PLIES
                        || position.pending_captures() > 0)
            {
                return eval;
            }
            node.capture_points = position.capture_points(rules);
            let [captures, threats] = node.capture_points;
            let can_capture = captures != 0 || rules.regional.leap.enabled;
            // Until placing ends, any placement may be the last before a block or a settlement.
            let prunes =
                !PV && !self.thread.exhaustive && !(1..=2).contains(&position.board().own_hand());
            if depth <= 0 {
                if !can_capture || is_counting_mills(position, rules) {
                    return eval;
                } else if eval + CAPTURE_GAIN <= alpha {
                    return eval + CAPTURE_GAIN;
                }
                node.floor = Some(eval);
            } else if prunes && let Some(score) = reverse_futility(eval, beta, depth, threats != 0)
            {
                return score;
            } else if prunes && let Some(futility_value) = futility(eval, alpha, depth) {
                if !can_capture {
                    return futility_value;
                }
                node.floor = Some(futility_value);
            }
            let blends = self.network.is_some() && depth > 0 && position.board().own_hand() > 0;
            node.blend = blends.then(|| Blend::new(eval, depth));
        }
        self.cpu.run(
            #[inline(always)]
            move || self.through_hash_table::<PV>(node, alpha, beta),
        )
    }

    /// The static score, or `None` if removals are owed that must be searched first.
    #[inline(always)]
    fn evaluate(&mut self, depth: i32, is_last: bool, ply: usize) -> Option<i32> {
        let position = &self.frames[ply % MAX_PLY].position;
        let (owed, extras) = (position.pending_captures(), &position.extras);
        if owed > 0 && !is_last && (depth > 0 || extras.cause == Cause::Step) {
            return None;
        }
        let can_play_on = self.network.is_some()
            && !is_last
            && depth > -QUIESCENCE_PLIES
            && owed.saturating_add(extras.owed_next) <= PLAYED_REMOVALS;
        match self.network_score(ply) {
            None if !can_play_on => Some(self.classical_score(ply)),
            score => score,
        }
    }

    #[inline(always)]
    fn through_hash_table<const PV: bool>(
        &mut self,
        mut node: TokenNode,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let (frame, shared) = (&self.frames[node.ply % MAX_PLY], self.thread.shared);
        let (position, mover) = (&frame.position, frame.position.side_to_move());
        // Mate distance pruning: the mover needs this turn at least, and his enemy perhaps no more.
        let fastest_win = frame.score_of_win(mover) - 2 * i32::from(!frame.is_turn_open);
        if fastest_win <= alpha {
            return fastest_win;
        } else if frame.score_of_win(!mover) >= beta {
            return frame.score_of_win(!mover);
        } else if node.depth <= 0 {
            return self.search_blended::<PV>(node, Move::STAY, alpha, beta).0;
        }
        let quiet = position.quiet_plies();
        let turn = mover.index() as u64
            | u64::from(frame.is_turn_open) << 1
            | u64::from(position.pending_captures()) << 2;
        let [first, second, third] = position.extras.words();
        let extras = mix(first ^ mix(second ^ mix(third | turn << 48)));
        let key = mix(shared.draws.hash_key(position.board(), quiet, 0)) ^ extras;
        let mut hash_move = Move::STAY;
        if let Some(entry) = shared.table.probe(key) {
            let score = frame.rebase(entry.score(), -1);
            let bound = if score >= beta {
                Bound::Lower
            } else {
                Bound::Upper
            };
            // A win is counted in turns, which does not say whether it beats the quiet limit.
            let is_trusted = match score.abs() >= DECIDED {
                true => quiet == 0 && (!self.thread.exhaustive || (score > 0) == (score >= beta)),
                false => !self.thread.exhaustive,
            };
            if !PV && entry.depth() >= node.depth && entry.is_bound(bound) && is_trusted {
                return score;
            }
            hash_move = entry.best_move();
        } else if node.depth >= IIR_DEPTH && !self.thread.exhaustive && !frame.is_turn_open {
            node.depth -= 1;
        }
        let (score, best) = self.search_blended::<PV>(node, hash_move, alpha, beta);
        if !self.thread.aborted {
            let stored = self.frames[node.ply % MAX_PLY].rebase(score, 1);
            shared.table.store(
                key,
                Entry::new(best, Bound::of(score, alpha, beta), node.depth, stored),
            );
        }
        score
    }

    #[inline(always)]
    fn search_blended<const PV: bool>(
        &mut self,
        node: TokenNode,
        hash_move: Move,
        alpha: i32,
        beta: i32,
    ) -> (i32, Move) {
        let (low, high) = Blend::window::<PV>(node.blend, alpha, beta);
        let (score, best) = self.search_tokens::<PV>(node, hash_move, low, high);
        (node.blend.map_or(score, |blend| blend.apply(score)), best)
    }

    /// The best score, and the token that raised alpha or else the hash move.
    #[inline(always)]
    fn search_tokens<const PV: bool>(
        &mut self,
        node: TokenNode,
        hash_move: Move,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Move) {
        let (TokenNode { ply, depth, .. }, at) = (node, self.context(node.ply));
        let position = &self.frames[ply % MAX_PLY].position;
        let (is_removing, cause) = (position.pending_captures() > 0, position.extras.cause);
        let [captures, threats] = node.capture_points;
        if is_removing {
            self.list_removals(ply, hash_move);
        } else {
            self.list_steps(
                ply,
                node.floor.map_or(PointSet::MAX, |_| captures),
                node.capture_points,
                hash_move,
            );
        }
        let (mut best, mut best_move) = (node.floor.unwrap_or(-INFINITY), hash_move);
        let (mut failed, mut tried) = ([Move::STAY; REMEMBERED_FAILURES], 0);
        alpha = alpha.max(best);
        let (prunes, leaps) = (
            !PV && !self.thread.exhaustive,
            self.rules.regional.leap.enabled,
        );
        while let Some(listed) = self.steps[ply % MAX_PLY].next_best() {
            let token = listed
                .target()
                .filter(|_| is_removing)
                .map_or(listed, Move::removal);
            let is_ordinary = !is_removing && (captures | threats) >> token.target_index() & 1 == 0;
            let is_late = match depth {
                ..=0 => tried >= QUIESCENCE_WIDTH && cause == Cause::Step,
                _ => prunes && is_ordinary && tried >= late_move_count(depth),
            };
            if is_late && best > -DECIDED {
                break;
            }
            let is_plain = !is_removing && !leaps && captures >> token.target_index() & 1 == 0;
            let passes_turn = is_plain && self.descend_plainly(token, ply);
            if !passes_turn {
                let this = &mut *self;
                this.cpu.run(
                    #[inline(always)]
                    move || this.descend([token], ply),
                );
            }
            let (mut depth, mut reduction) = (depth, 0);
            if depth > 0 && !self.thread.exhaustive {
                // Only after a plain step is it sure that the other side is to move, and owes nothing.
                let reply = passes_turn.then(|| self.network_score(ply + 1)).flatten();
                let places = passes_turn && token.is_placement();
                let next = &self.frames[(ply + 1) % MAX_PLY].position;
                let late = LateMove {
                    tried,
                    history: is_ordinary.then(|| self.history.of_quiet(token, at)),
                    is_threatened: threats != 0,
                    threatens: places && tried > 0 && next.capture_points(&self.rules)[1] != 0,
                    shortfall: reply.map(|eval| alpha + eval),
                };
                reduction = late.reduction::<PV>(depth);
                depth += i32::from(places && !is_ordinary);
            }
            let score = self.try_token::<PV>(
                (alpha, beta),
                depth,
                reduction,
                tried == 0,
                passes_turn,
                ply,
            );
            if self.thread.aborted {
                break;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, token);
                if PV && let [line, rest, ..] = &mut self.lines[ply..] {
                    line.clear();
                    line.push(token);
                    line.extend_from_slice(rest);
                }
                if score >= beta {
                    if depth > 0 {
                        self.history.reward(
                            token,
                            &failed[..tried.min(REMEMBERED_FAILURES)],
                            depth,
                            at,
                        );
                    }
                    break;
                }
            }
            failed[tried % REMEMBERED_FAILURES] = token;
            tried += 1;
        }
        (best, best_move)
    }
}
