//! What is added to the scores of root moves, to prefer traps and to vary the play.

use std::time::Duration;

use super::options::Options;
use super::traps;
use crate::rules::{Classic, Game};
use crate::search::{Limits, Request};
use crate::tables::Prober;
use crate::util::random::Random;
use crate::value::{Value, Wdl};

/// The evaluations spent on finding traps.
pub(super) const TRAP_BUDGET: u32 = 3000;
/// A sure mistake by the opponent is worth this many times `Contempt`.
const CONTEMPT_PER_CHANCE: f32 = 4.0;
/// The most that the seed adds to a move, in general and in each side's first two.
const VARIETY: usize = 1;
const OPENING_VARIETY: usize = 16;
const OPENING_PLIES: u32 = 4;
/// Under other sets than `standard` the first moves' scores lie far apart. So much is safe only
/// among moves that are known not to lose.
const WIDE_VARIETY: usize = 96;

/// Whether one of the first few placements is next.
pub(super) fn is_opening(game: &Game) -> bool {
    let (board, men) = (game.position().board(), game.rules().classic.men);
    board.own_hand() + board.enemy_hand() + OPENING_PLIES > 2 * u32::from(men)
}

/// What each move is worth beyond its score, for its traps and for variety. Empty where the
/// network does not apply: the classical evaluation has ties enough for the seed to break.
/// `known` is the value of all the moves, if the book or the tables give it.
pub(super) fn root_bonuses(
    options: &Options,
    request: &Request,
    known: Option<Value>,
    prober: Option<&mut Prober>,
    budget: u32,
) -> Vec<i32> {
    let Request {
        game,
        moves,
        network,
        ..
    } = *request;
    let Some(network) = network.filter(|_| moves.len() > 1) else {
        return Vec::new();
    };
    let chances = match options.contempt {
        0 => vec![0.0; moves.len()],
        _ => traps::chances(game, moves, network, prober, budget),
    };
    let board = game.position().board();
    let are_safe = known.is_some_and(|value| value.wdl() != Wdl::Loss);
    let variety = match is_opening(game) {
        false => VARIETY,
        true if are_safe && game.rules().classic != Classic::STANDARD => WIDE_VARIETY,
        true => OPENING_VARIETY,
    };
    let mut random = Random::new(options.seed << 32 ^ !board.bits());
    let scale = CONTEMPT_PER_CHANCE * options.contempt as f32;
    let bonus = |chance| (chance * scale) as i32 + random.below(variety + 1) as i32;
    chances.into_iter().map(bonus).collect()
}

/// Whether the time is too short to spare a millisecond.
pub(super) fn is_short_of_time(limits: &Limits) -> bool {
    let under = |time: &Duration, milliseconds| *time < Duration::from_millis(milliseconds);
    limits.move_time.is_some_and(|time| under(&time, 8))
        || limits.clocks.iter().flatten().any(|time| under(time, 200))
}

/// Whether the search is so short that finding traps would take much of it.
pub(super) fn is_hurried(limits: &Limits) -> bool {
    is_short_of_time(limits)
        || limits.nodes.is_some_and(|nodes| nodes < 20_000)
        || limits.depth.is_some_and(|depth| depth < 10)
}
