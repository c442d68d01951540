//! Position to score, with no search.

mod classical;
pub(crate) mod network;
mod regional;

pub(crate) use classical::Classical;
pub(crate) use regional::evaluate_regional;

use crate::rules::{Board, Classic};

/// No evaluation is larger than this.
pub(crate) const EVAL_LIMIT: i32 = 3000;

pub(crate) trait Evaluator: Copy + Send + Sync {
    /// Whether looking a score up is much quicker than computing it.
    const IS_WORTH_CACHING: bool = false;

    /// The mover's prospects in a game that is not over, where 100 is about one man.
    fn evaluate(&self, board: Board, rules: &Classic) -> i32;
}
