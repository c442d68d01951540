//! The classical evaluation, with what regional rules add to it.

use super::EVAL_LIMIT;
use super::classical::{Limitations, MAN, material, positional};
use crate::rules::geometry::{ALL, Sets, completions, count_mills};
use crate::rules::{Cause, FEWEST_MEN, PlacingMill, Position, Rules};

/// For each mill ahead before a settlement. A lead of one wins a man, and more only keep it safe.
const MILL_AHEAD: i32 = 12;

/// The mover's prospects in a game that is not over, where 100 is about one man.
#[inline(always)]
pub(crate) fn evaluate_regional(position: &Position, rules: &Rules) -> i32 {
    let (board, extras) = (position.board(), &position.extras);
    let (classic, regional) = (&rules.classic, &rules.regional);
    // A mark bars a mill now, but is room to slide in later, so it still counts as free.
    let mut limits = Limitations {
        barren: u64::each(extras.marks),
        spent: 0,
    };
    if regional.one_time_mills {
        limits.barren |=
            completions(board.both(), classic.spokes()) & !position.live_pairs(rules).any();
        limits.spent = position.used_points();
    }
    let is_counting = regional.placing_mill == PlacingMill::Settlement
        && board.own_hand() + board.enemy_hand() > 0;
    let mut score = 0;
    if is_counting {
        let mills = |men| count_mills(men, classic.spokes()) as i32;
        let (own, enemy) = (mills(board.own()), mills(board.enemy()));
        score += MAN * (own - enemy).signum() + MILL_AHEAD * (own - enemy);
        limits.spent = u64::each(ALL);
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
    (score + positional(board, classic, flies, limits)).clamp(-EVAL_LIMIT, EVAL_LIMIT)
}
