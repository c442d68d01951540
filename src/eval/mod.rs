//! Position to score, with no search.

mod handmade;
pub(crate) mod network;

pub(crate) use handmade::Handmade;

use crate::rules::{Board, Rules};

/// No evaluation is larger than this.
pub(crate) const EVAL_LIMIT: i32 = 3000;

pub(crate) trait Evaluator: Copy + Send + Sync {
    /// The mover's prospects in a game that is not over, where 100 is about one man.
    fn evaluate(&self, board: Board, rules: &Rules) -> i32;
}
