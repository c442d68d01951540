//! The classical evaluation, with what regional rules add to it.

use super::EVAL_LIMIT;
use super::classical::{Adjustments, MAN, material, positional};
use mylly_rules::geometry::{ALL, Sets, completions, count_mills};
use mylly_rules::{Cause, FEWEST_MEN, PlacingMill, Position, Rules};

/// For each mill ahead before a settlement. A lead of one wins a man, and more only keep it safe.
const MILL_AHEAD: i32 = 24;
/// Room to slide counts for less before a settlement, which makes new room.
const SETTLEMENT_SLIDE: i32 = -5;
/// With one-time mills, few games are won by taking men and many by a block. So a man is worth
/// less, and a slide more: once placing has ended, and before.
const ONE_TIME_MAN: i32 = -30;
const ONE_TIME_SLIDE: [i32; 2] = [12, 8];

/// The mover's prospects in a game that is not over, where 100 is about one man.
#[inline(always)]
pub(crate) fn evaluate_regional(position: &Position, rules: &Rules) -> i32 {
    let (board, extras) = (position.board(), &position.extras);
    let (classic, regional) = (&rules.classic, &rules.regional);
    // A mark bars a mill now, but is room to slide in later, so it still counts as free.
    let mut changes = Adjustments {
        barren: u64::each(extras.marks),
        spent: 0,
        per_slide: 0,
    };
    let (mut score, is_placing) = (0, board.own_hand() + board.enemy_hand() > 0);
    if regional.one_time_mills {
        changes.barren |=
            completions(board.both(), classic.spokes()) & !position.live_pairs(rules).any();
        changes.spent = position.used_points();
        changes.per_slide = ONE_TIME_SLIDE[usize::from(is_placing)];
        score += ONE_TIME_MAN * (board.own_men() as i32 - board.enemy_men() as i32);
    }
    if regional.placing_mill == PlacingMill::Settlement && is_placing {
        changes.per_slide += SETTLEMENT_SLIDE;
        let mills = |men| count_mills(men, classic.spokes()) as i32;
        let (own, enemy) = (mills(board.own()), mills(board.enemy()));
        score += MAN * (own - enemy).signum() + MILL_AHEAD * (own - enemy);
        changes.spent = u64::each(ALL);
    }
    let owed = i32::from(position.pending_captures()) - i32::from(extras.owed_next);
    score += MAN
        * if extras.cause == Cause::Own {
            -owed
        } else {
            owed
        };
    score += match u32::from(regional.fewest_men) {
        FEWEST_MEN => material(board, classic),
        _ => MAN * (board.own_men() as i32 - board.enemy_men() as i32),
    };
    let flies = [rules.lets_fly(board), rules.lets_fly(board.flipped())];
    (score + positional(board, classic, flies, changes)).clamp(-EVAL_LIMIT, EVAL_LIMIT)
}
