//! What is added to the scores of root moves, to play on and to vary the play.

use mylly_rules::util::random::Random;
use mylly_rules::{Classic, Game, Move, Value, Wdl};

use crate::Options;
use crate::search::Request;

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

/// What each move is worth beyond its score. Empty where the network does not apply: the classical
/// evaluation has ties enough for the seed to break. `known` is the value of all the moves, if the
/// book or the tables give it.
pub(super) fn root_bonuses(options: &Options, request: &Request, known: Option<Value>) -> Vec<i32> {
    let Request { game, moves, .. } = *request;
    if request.network.is_none() || moves.len() < 2 {
        return Vec::new();
    }
    let are_safe = known.is_some_and(|value| value.wdl() != Wdl::Loss);
    let variety = match is_opening(game) {
        false => VARIETY,
        true if are_safe && game.rules().classic != Classic::STANDARD => WIDE_VARIETY,
        true => OPENING_VARIETY,
    };
    let mut random = Random::new(options.seed << 32 ^ !game.position().board().bits());
    let bonus = |&turn: &Move| {
        // The opponent has found his way there once, so a new position tests him more.
        let repeats = game.occurrences(&game.position().after(turn, game.rules())) > 0;
        random.below(variety + 1) as i32 - options.contempt * i32::from(repeats)
    };
    moves.iter().map(bonus).collect()
}
