//! How hard it is to hold a draw, judged by where the evaluation and the tables part.

use mylly_engine::eval::Evaluator;
use mylly_engine::eval::network::odds::{exponential, sigmoid};
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::Board;

/// A board that looks this bad is half as dangerous as one that looks hopeless.
const BAD_OUTLOOK: f32 = -200.0;
/// An outlook that is this much worse makes the board e times as tempting to the opponent.
const OUTLOOK_SCALE: f32 = 100.0;
/// How far the scores of two moves must lie apart before a search trusts their order.
const GAP_SCALE: f32 = 40.0;
/// A losing move that looks this much worse than a sound one is no temptation.
const SAFE_GAP: f32 = 250.0;

/// Of a drawn board, for the mover.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    /// From 0 to 1.
    pub(super) level: f32,
    /// The weight with which an opponent who seeks a win steers for this board. It is above 0.
    pub(super) appeal: f32,
}

impl Danger {
    /// Half of the level is for a bad outlook, which means trouble to come. The other half is for a
    /// losing move that looks as good as the best sound one, which means trouble now.
    pub(super) fn of(
        board: Board,
        prober: &mut Prober,
        evaluator: &impl Evaluator,
    ) -> Result<Self, TableError> {
        let rules = prober.rules;
        let score = |board| evaluator.evaluate(board, &rules) as f32;
        let mut moves = Vec::new();
        if prober.ended(board).is_none() {
            board.for_each_move(&rules, |turn| {
                let next = board.play(turn, &rules);
                moves.push((-score(next), next));
            });
        }
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut sound, mut losing) = (None, None);
        for (score, next) in moves {
            if sound.is_some_and(|sound| losing.is_some() || score < sound - SAFE_GAP) {
                break;
            } else if prober.is_won(next)? {
                losing.get_or_insert(score);
            } else {
                sound.get_or_insert(score);
            }
        }
        let Some(sound) = sound else {
            // The game has ended in a draw.
            let (level, appeal) = (0.0, 1e-9);
            return Ok(Self { level, appeal });
        };
        let outlook = (score(board) + sound) / 2.0;
        let gap = sound - losing.unwrap_or(sound - SAFE_GAP);
        let to_come = sigmoid((BAD_OUTLOOK - outlook) / OUTLOOK_SCALE);
        Ok(Self {
            level: (to_come + sigmoid(-gap / GAP_SCALE)) / 2.0,
            appeal: exponential(-outlook / OUTLOOK_SCALE),
        })
    }
}
