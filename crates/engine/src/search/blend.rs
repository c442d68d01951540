//! Pulls a node's score a little towards its own evaluation.
//!
//! Minimax passes up the score of one leaf, and favours the leaves that the network misjudges. While
//! men are placed, the network judges each position on the way there about as well, and errs in
//! other ways. So a mean along the line is the better guess. The pull is limited, so that a real
//! find of the search keeps nearly all of its worth.

use super::pruning::{BLEND_REACH, BLEND_WEIGHT};
use super::score::DECIDED;

/// The weight that would leave nothing of the search's score.
const WHOLE: i32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Blend {
    eval: i32,
    weight: i32,
}

impl Blend {
    /// A node with more plies below it has less weight, so that a deep search still decides.
    #[inline(always)]
    pub(super) fn new(eval: i32, depth: i32) -> Self {
        let weight = BLEND_WEIGHT / (depth + 1);
        Self { eval, weight }
    }

    /// The node's score, given that of its best move. It never falls as that rises.
    #[inline(always)]
    pub(super) fn apply(self, score: i32) -> i32 {
        if score.abs() >= DECIDED {
            return score;
        }
        let gap = (self.eval - score).clamp(-BLEND_REACH, BLEND_REACH);
        score + (gap * self.weight).div_euclid(WHOLE)
    }

    /// The window for a node's moves, given its own.
    #[inline(always)]
    pub(super) fn window<const PV: bool>(blend: Option<Self>, alpha: i32, beta: i32) -> (i32, i32) {
        let needed = |bound| blend.map_or(bound, |blend| blend.needed_for(bound));
        let high = needed(beta);
        (if PV { needed(alpha + 1) } else { high } - 1, high)
    }

    /// The least that a move must score for the node to reach `bound`. With an evaluation of 0 and
    /// a quarter of the weight, a move of 40 gives the node 30, so a bound of 30 becomes 40.
    #[inline(always)]
    fn needed_for(self, bound: i32) -> i32 {
        if bound.abs() >= DECIDED {
            return bound;
        }
        let [least, most] =
            [-1, 1].map(|sign| (sign * BLEND_REACH * self.weight).div_euclid(WHOLE));
        let pull = ((self.eval - bound) * self.weight).div_euclid(WHOLE - self.weight);
        (bound - pull.clamp(least, most)).clamp(1 - DECIDED, DECIDED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::EVAL_LIMIT;

    #[test]
    fn the_evaluation_pulls_only_so_far_and_never_at_a_proof() {
        let blend = Blend {
            eval: 0,
            weight: WHOLE / 4,
        };
        let scores = [40, -40, 2000, DECIDED, -DECIDED].map(|score| blend.apply(score));
        assert_eq!(scores, [30, -30, 2000 - BLEND_REACH / 4, DECIDED, -DECIDED]);
    }

    #[test]
    fn a_move_reaches_the_needed_score_just_if_the_node_reaches_its_bound() {
        for eval in [-EVAL_LIMIT, -77, 0, 300, EVAL_LIMIT] {
            for depth in [1, 2, 5, 17, 100] {
                let blend = Blend::new(eval, depth);
                for bound in -DECIDED - 9..DECIDED + 9 {
                    let needed = blend.needed_for(bound);
                    let reached = blend.apply(needed - 1)..=blend.apply(needed);
                    assert!(
                        *reached.start() < bound && bound <= *reached.end(),
                        "{eval} {depth} {bound}"
                    );
                }
            }
        }
    }
}
