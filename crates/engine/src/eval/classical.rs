//! The classical evaluation, whose terms are written by hand. It serves every set of rules.
//!
//! Both sides are measured at once, in the two halves of a `u64`.

use mylly_rules::geometry::{
    ALL, Pairs, Sets, anticlockwise, completions, count_mills, inward, neighbours,
};
use mylly_rules::{Board, Cause, Classic, FEWEST_MEN, PlacingMill, Position, Rules};

use super::{EVAL_LIMIT, Evaluator};

const MAN: i32 = 100;
const TEMPO: i32 = 8;
/// For each slide that is open while men are still being placed.
const PLACING_MOBILITY: i32 = 11;
/// By the number of slides. The last few matter most, since none at all loses.
const SLIDING_MOBILITY: [i32; 16] = [
    -190, -125, -80, -50, -28, -12, 0, 10, 18, 25, 31, 36, 40, 44, 47, 50,
];
/// A side that flies counts as having this many slides.
const FLYING_SLIDES: usize = 10;
/// For each man of a closed mill that can step out and back.
const MILL_OPENER: i32 = 14;
/// By the number of points where a mill can be closed. One can be blocked; two cannot.
const OPEN_MILLS: [i32; 4] = [0, 18, 75, 95];
const DOUBLE_MILL: i32 = 110;
/// What a side of this many men is worth against three that fly. Up to six rarely win.
const AGAINST_FLYING: [i32; 13] = [0, 0, 0, 0, 10, 40, 110, 300, 450, 580, 680, 780, 880];

#[derive(Clone, Copy)]
pub struct Classical;

/// What one side has on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Features {
    slides: u32,
    mill_openers: u32,
    /// Free points that would complete a line.
    open_pairs: u32,
    /// Free points where a slide would close a mill.
    open_mills: u32,
    double_mill: bool,
}

/// What regional rules change in the features. The sets are for both sides, the mover's low.
#[derive(Clone, Copy)]
pub(super) struct Adjustments {
    /// Free points where no mill can be closed now.
    pub(super) barren: u64,
    /// Men whose mill takes nothing when it is closed again.
    pub(super) spent: u64,
    /// What each slide that is open is worth beyond the usual.
    pub(super) per_slide: i32,
}

impl Adjustments {
    const NONE: Self = Self {
        barren: 0,
        spent: 0,
        per_slide: 0,
    };
}

/// The mover's features, then his enemy's.
#[inline(always)]
fn features(board: Board, rules: &Classic, changes: Adjustments) -> [Features; 2] {
    let (men, spokes) = (board.both(), rules.spokes());
    let empty = u64::each(board.empty());
    let pairs = Pairs::of(men, spokes);
    let (in_mills, fertile) = (men & pairs.any(), empty & !changes.barren);
    // One bit for each road with a man at one end and a free point at the other.
    let ring_roads = men & anticlockwise(empty) | empty & anticlockwise(men);
    let spoke_roads = men & inward(empty, spokes) | empty & inward(men, spokes);
    let sets = [
        ring_roads,
        spoke_roads,
        in_mills & !changes.spent & neighbours(empty, spokes),
        pairs.any() & fertile,
        pairs.closed_by_slide(men, spokes) & fertile,
        pairs.closed_by_slide(in_mills & !changes.spent, spokes) & fertile,
    ];
    [count_half(&sets, 0), count_half(&sets, 32)]
}

#[inline(always)]
fn count_half(sets: &[u64; 6], shift: u32) -> Features {
    let half = |index: usize| (sets[index] >> shift) as u32;
    Features {
        slides: half(0).count_ones() + half(1).count_ones(),
        mill_openers: half(2).count_ones(),
        open_pairs: half(3).count_ones(),
        open_mills: half(4).count_ones(),
        double_mill: half(5) != 0,
    }
}

#[inline(always)]
fn placing_activity(features: Features) -> i32 {
    PLACING_MOBILITY * features.slides as i32
        + MILL_OPENER * features.mill_openers as i32
        + OPEN_MILLS[features.open_pairs.min(3) as usize]
}

/// The worth of the mover's features, material aside.
#[inline(always)]
fn activity(board: Board, flies: bool, features: Features) -> i32 {
    let open = |points: u32| OPEN_MILLS[points.min(3) as usize];
    let mills = MILL_OPENER * features.mill_openers as i32;
    if board.own_hand() > 0 {
        placing_activity(features)
    } else if flies {
        SLIDING_MOBILITY[FLYING_SLIDES] + open(features.open_pairs)
    } else {
        SLIDING_MOBILITY[features.slides.min(15) as usize]
            + mills
            + open(features.open_mills)
            + DOUBLE_MILL * i32::from(features.double_mill)
    }
}

impl Evaluator for Classical {
    #[inline(always)]
    fn evaluate(&self, board: Board, rules: &Classic) -> i32 {
        let flies = [board.may_fly(rules), board.flipped().may_fly(rules)];
        let score = material(board, rules) + positional(board, rules, flies, Adjustments::NONE);
        score.clamp(-EVAL_LIMIT, EVAL_LIMIT)
    }
}

#[inline(always)]
pub(super) fn material(board: Board, rules: &Classic) -> i32 {
    let (own_men, enemy_men) = (board.own_men(), board.enemy_men());
    if own_men.min(enemy_men) == FEWEST_MEN && rules.flying {
        AGAINST_FLYING[own_men.min(12) as usize] - AGAINST_FLYING[enemy_men.min(12) as usize]
    } else {
        MAN * (own_men as i32 - enemy_men as i32)
    }
}

/// All but material. `flies` is for the mover, and then for his enemy.
#[inline(always)]
fn positional(board: Board, rules: &Classic, flies: [bool; 2], changes: Adjustments) -> i32 {
    if board.both_have_hands() {
        // The same as below, but the features that only sliding needs compile away.
        let [own, enemy] = features(board, rules, changes);
        let coming = i32::from(board.own_hand() > board.enemy_hand());
        return TEMPO + placing_activity(own) - placing_activity(enemy)
            + 2 * PLACING_MOBILITY * coming
            + changes.per_slide * (own.slides as i32 - enemy.slides as i32);
    }
    let [own, enemy] = features(board, rules, changes);
    let mut score =
        TEMPO + activity(board, flies[0], own) - activity(board.flipped(), flies[1], enemy);
    let slides = |flies, side: Features| {
        if flies {
            FLYING_SLIDES as i32
        } else {
            side.slides as i32
        }
    };
    score += changes.per_slide * (slides(flies[0], own) - slides(flies[1], enemy));
    if board.own_hand() > 0 && board.enemy_hand() == 0 {
        // The two sides are measured on different scales; line them up at six slides.
        score -= 6 * PLACING_MOBILITY;
    } else if board.own_hand() == 0 && board.enemy_hand() > 0 {
        score += 6 * PLACING_MOBILITY;
    }
    if board.own_hand() > board.enemy_hand() {
        // The man about to be placed will bring slides of his own.
        score += 2 * PLACING_MOBILITY;
    }
    score
}

/// For each mill ahead before a settlement. A lead of one wins a man, and more only keep it safe.
const MILL_AHEAD: i32 = 24;
/// Room to slide counts for less before a settlement, which makes new room.
const SETTLEMENT_SLIDE: i32 = -5;
/// With one-time mills, few games are won by taking men and many by a block. So a man is worth
/// less, and a slide more: once placing has ended, and before.
const ONE_TIME_MAN: i32 = -30;
const ONE_TIME_SLIDE: [i32; 2] = [12, 8];

/// The mover's prospects in a game that is not over, with the terms that regional rules add. 100 is
/// about one man.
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

#[cfg(test)]
mod tests {
    use mylly_rules::geometry::lines;
    use mylly_rules::testing::random_game;
    use mylly_rules::{Symmetry, points};

    use super::*;

    /// The mover's features, one man and one line at a time.
    fn plain_features(board: Board, rules: &Classic) -> Features {
        let (own, empty, spokes) = (board.own(), board.empty(), rules.spokes());
        let in_mill = |point: u32, men: u32| lines(spokes).any(|l| l & point != 0 && l & !men == 0);
        let (mut slides, mut openers, mut open_mills, mut double_mill) = (0, 0, 0u32, false);
        for source in points(own).map(|point| point.bit()) {
            let targets = neighbours(source, spokes) & empty;
            openers += u32::from(targets != 0 && in_mill(source, own));
            for target in points(targets).map(|point| point.bit()) {
                slides += 1;
                if in_mill(target, own ^ source ^ target) {
                    open_mills |= target;
                    double_mill |= in_mill(source, own);
                }
            }
        }
        let open_pairs = points(empty).filter(|point| in_mill(point.bit(), own | point.bit()));
        Features {
            slides,
            mill_openers: openers,
            open_pairs: open_pairs.count() as u32,
            open_mills: open_mills.count_ones(),
            double_mill,
        }
    }

    #[test]
    fn features_match_a_plain_count_and_scores_ignore_symmetry() {
        for (seed, (_, rules)) in (0..30).zip(Rules::CLASSIC_PRESETS.into_iter().cycle()) {
            for game in random_game(rules, seed) {
                let board = game.position().board();
                let plain =
                    [board, board.flipped()].map(|side| plain_features(side, &rules.classic));
                assert_eq!(
                    features(board, &rules.classic, Adjustments::NONE),
                    plain,
                    "{}",
                    game.position()
                );
                let score = Classical.evaluate(board, &rules.classic);
                for symmetry in Symmetry::all() {
                    let image = symmetry.apply_to_board(board);
                    assert_eq!(Classical.evaluate(image, &rules.classic), score);
                }
            }
        }
    }

    #[test]
    fn a_double_mill_is_worth_more_than_a_plain_one() {
        let score = |text: &str| {
            let position: Position = text.parse().unwrap();
            Classical.evaluate(position.board(), &Rules::STANDARD.classic)
        };
        let double = score("WWW/W.W/.../....../B.B/B.B/.B. w 0 0");
        let plain = score("WWW/W../..W/....../B.B/B.B/.B. w 0 0");
        assert!(double > plain + MAN / 2, "{double} against {plain}");
    }
}
