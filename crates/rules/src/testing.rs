//! Seeded games and rules, for the tests of every crate.

use crate::util::random::Random;
use crate::{Game, Rules, SwitchValues};

/// Every state of one game of random moves, from the empty board to its end.
pub fn random_game(rules: Rules, seed: u64) -> Vec<Game> {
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
#[doc(hidden)]
#[macro_export]
macro_rules! seeded {
    ($cases:expr) => {
        proptest::test_runner::Config {
            cases: $cases,
            rng_seed: proptest::test_runner::RngSeed::Fixed(9),
            failure_persistence: None,
            ..Default::default()
        }
    };
}
pub use seeded;

/// Rules that are a [`Mix`](crate::Mix), with each of its switches drawn at random.
pub fn random_mix(seed: u64) -> Rules {
    let (mut random, mut rules) = (Random::new(!seed), Rules::STANDARD);
    let flag: &[&str] = &["false", "true"];
    let switches = [
        ("Men", &["5", "9", "12"][..]),
        ("FewestMen", &["3", "3", "4", "5"]),
        ("Diagonals", flag),
        ("Flying", flag),
        ("FlyingMen", &["3", "4"]),
        ("FlyWhilePlacing", flag),
        ("SlideWhilePlacing", flag),
        ("TakeFromMills", &["never", "when-all", "always"]),
        ("CapturePerMill", flag),
        ("BlackSlidesFirst", flag),
        ("FullBoard", &["loss", "draw", "white-loses"]),
        ("Blocked", &["loses", "passes", "draws"]),
    ];
    for (name, values) in switches {
        let set = rules.set(name, values[random.below(values.len())]);
        set.expect("it is one of the switch's values");
    }
    rules
}

/// Rules with every switch drawn at random, and a regional one likelier off than on.
pub fn random_rules(seed: u64) -> Rules {
    let (mut random, mut rules) = (Random::new(!seed), Rules::STANDARD);
    for switch in Rules::switches() {
        let number = match switch.values() {
            _ if random.below(2) == 0 => continue,
            SwitchValues::Flag => random.below(2),
            SwitchValues::Choice(words) => random.below(words.len()),
            SwitchValues::Range(_, 12) => [6, 12, 12, 12][random.below(4)],
            SwitchValues::Range(0, _) => 5 + random.below(40),
            SwitchValues::Range(min, max) => min as usize + random.below((max - min + 1) as usize),
        };
        let set = rules.set(switch.name(), &switch.text(number as u32));
        set.expect("it is one of the switch's values");
    }
    rules
}
