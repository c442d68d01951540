//! Scores one position outside a search, which picks its evaluation once for all its nodes.

use mylly_rules::{Position, Rules};

use super::Evaluator;
use super::classical::{Classical, evaluate_regional};
use super::network::NetworkEval;

/// The mover's prospects under any rules: by `network` if it can weigh the position, and else by
/// the classical evaluation.
pub(crate) fn static_score(
    position: &Position,
    rules: &Rules,
    network: Option<&NetworkEval>,
) -> i32 {
    match (network, rules.as_classic()) {
        (Some(network), Some(classic)) => network.evaluate(position.board(), classic),
        (None, Some(classic)) => Classical.evaluate(position.board(), classic),
        (_, None) => (network.and_then(|it| Some(it.judge(&it.sight(position)?))))
            .unwrap_or_else(|| evaluate_regional(position, rules)),
    }
}
