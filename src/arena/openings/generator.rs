//! Seeded random openings, no two of which end in the same position under symmetry.
//!
//! Resumed matches and shards rely on the sequence, so it is part of the journal's format.

use std::collections::HashSet;

use super::Opening;
use crate::random::Random;
use crate::rules::{Board, Game, Rules};

pub(crate) const MAX_RANDOM_PLIES: u32 = 40;
const DEFAULT_PLIES: u32 = 4;
/// After this many repeats in a row, openings of the default length get two more plies.
const REPEATS_TO_LENGTHEN: u32 = 10;
/// After this many, openings of a fixed length count as used up.
const REPEATS_TO_RESTART: u32 = 3000;

pub(super) struct Generator {
    rules: Rules,
    random: Random,
    plies: u32,
    may_lengthen: bool,
    /// The ends of the openings of this length.
    seen: HashSet<Board>,
}

impl Generator {
    pub(super) fn new(rules: Rules, seed: u64, plies: Option<u32>) -> Self {
        Self {
            rules,
            random: Random::new(seed),
            plies: plies.unwrap_or(DEFAULT_PLIES),
            may_lengthen: plies.is_none(),
            seen: HashSet::new(),
        }
    }

    /// How many come before the first repeat, up to `limit`.
    pub(super) fn count_up_to(mut self, limit: usize) -> usize {
        std::iter::from_fn(|| self.unseen()).take(limit).count()
    }

    fn unseen(&mut self) -> Option<Opening> {
        let tries = if self.may_lengthen {
            REPEATS_TO_LENGTHEN
        } else {
            REPEATS_TO_RESTART
        };
        (0..tries).find_map(|_| {
            let mut game = Game::new(self.rules);
            for _ in 0..self.plies {
                game.play(self.random.pick(&game.legal_moves())?).ok()?;
            }
            let is_new =
                game.outcome().is_none() && self.seen.insert(game.position().board().canonical());
            is_new.then(|| Opening::of(&game))
        })
    }
}

impl Iterator for Generator {
    type Item = Opening;

    fn next(&mut self) -> Option<Opening> {
        loop {
            if let Some(opening) = self.unseen() {
                return Some(opening);
            }
            self.seen.clear();
            if self.may_lengthen {
                self.plies += 2;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: Rules = Rules::STANDARD;

    fn ends(openings: impl Iterator<Item = Opening>) -> HashSet<Board> {
        let end = |opening: Opening| opening.game(RULES).position().board().canonical();
        openings.map(end).collect()
    }

    #[test]
    fn no_two_are_alike_even_past_the_supply_of_four_plies() {
        let openings = Generator::new(RULES, 3, None).take(6000);
        assert_eq!(ends(openings).len(), 6000);
    }

    #[test]
    fn a_fixed_length_is_used_up_before_any_repeat() {
        for (plies, classes) in [(0, 1), (1, 4), (2, 46)] {
            let generator = || Generator::new(RULES, 5, Some(plies));
            assert_eq!(generator().count_up_to(100), classes);
            assert_eq!(ends(generator().skip(classes).take(classes)).len(), classes);
        }
    }

    #[test]
    fn the_sequence_never_changes() {
        let text = |seed, index| {
            Generator::new(RULES, seed, None)
                .nth(index)
                .unwrap()
                .text(&RULES)
        };
        assert_eq!(
            [text(0, 0), text(1, 0), text(0, 5000)],
            ["g1 d1 a1 g7", "e5 c5 d2 g7", "c5 c4 a7 d2 e3 d1"]
        );
    }
}
