//! Seeded randomness for the crate's unit tests.

use proptest::test_runner::{Config, RngSeed};

use super::{Game, Rules};
use crate::util::random::Random;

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

/// Settings for a property test that tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}
