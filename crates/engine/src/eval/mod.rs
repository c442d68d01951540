//! Position to score, with no search.

mod any_rules;
mod classical;
pub mod network;

pub(crate) use any_rules::static_score;
pub use classical::Classical;
pub(crate) use classical::evaluate_regional;
use mylly_rules::{Board, Classic};

/// No evaluation is larger than this.
pub const EVAL_LIMIT: i32 = 3000;

pub trait Evaluator: Copy + Send + Sync {
    /// A network's scores are slow enough to cache, and good enough to blend with the search's.
    const IS_NETWORK: bool = false;

    /// The mover's prospects in a game that is not over, where 100 is about one man.
    fn evaluate(&self, board: Board, rules: &Classic) -> i32;
}
