//! Seeded random games for the crate's unit tests.

use super::{Game, Rules};
use crate::random::Random;

/// Every state of one game of random moves, from the empty board to its end.
pub(crate) fn random_game(rules: Rules, seed: u64) -> Vec<Game> {
    let mut random = Random::new(seed);
    let mut game = Game::new(rules);
    let mut states = vec![game.clone()];
    while let Some(turn) = random.pick(&game.legal_moves()) {
        game.play(turn).expect("a generated move is legal");
        states.push(game.clone());
    }
    states
}
