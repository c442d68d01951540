//! Seeded random openings, no two of which end in the same position under symmetry.
//!
//! Resumed matches and shards rely on the sequence, so it is part of the journal's format.

use std::collections::HashSet;

use mylly_rules::util::random::Random;
use mylly_rules::{Board, Game, Rules};

const DEFAULT_PLIES: u32 = 4;
/// After this many repeats in a row, openings of the default length get longer.
const REPEATS_TO_LENGTHEN: u32 = 10;
/// After this many repeats in a row, the openings of a fixed length count as used up.
const REPEATS_TO_RESTART: u32 = 3000;
/// If this many such runs follow each other, hardly any game lasts as long as an opening.
const MAX_ROUNDS: u32 = 8;

pub(super) struct Generator {
    rules: Rules,
    seed: u64,
    fixed_plies: Option<u32>,
    /// Whether openings of no fixed length grow by one ply at a time. In older matches it is two.
    grows_by_one: bool,
    random: Random,
    plies: u32,
    /// The final boards that must not come again.
    seen: HashSet<Board>,
    /// How often the openings have been used up.
    pub(super) restarts: u32,
}

impl Generator {
    pub(super) fn new(
        rules: Rules,
        seed: u64,
        fixed_plies: Option<u32>,
        grows_by_one: bool,
    ) -> Self {
        Self {
            rules,
            seed,
            fixed_plies,
            grows_by_one,
            random: Random::new(seed),
            plies: fixed_plies.unwrap_or(DEFAULT_PLIES),
            seen: HashSet::new(),
            restarts: 0,
        }
    }

    /// Returns the next opening. When no more are found, the sequence begins again.
    pub(super) fn next_opening(&mut self) -> Game {
        self.find_new().unwrap_or_else(|| {
            *self = Self {
                restarts: self.restarts + 1,
                ..Self::new(self.rules, self.seed, self.fixed_plies, self.grows_by_one)
            };
            self.find_new()
                .expect("the book has checked that there is a first opening")
        })
    }

    pub(super) fn find_new(&mut self) -> Option<Game> {
        let tries = self
            .fixed_plies
            .map_or(REPEATS_TO_LENGTHEN, |_| REPEATS_TO_RESTART);
        for _ in 0..MAX_ROUNDS {
            for _ in 0..tries {
                if let Some(game) = self.random_game()
                    && self.seen.insert(game.position().board().canonical())
                {
                    return Some(game);
                }
            }
            match self.fixed_plies {
                Some(_) => self.restarts += 1,
                // `seen` is kept, since under `lasker` a slide can lead to a shorter opening's board.
                None if self.grows_by_one => {
                    self.plies += 1;
                    continue;
                }
                None => self.plies += 2,
            }
            self.seen.clear();
        }
        None
    }

    /// Plays random moves, and returns the game unless it is over.
    fn random_game(&mut self) -> Option<Game> {
        let mut game = Game::new(self.rules);
        for _ in 0..self.plies {
            game.play(self.random.pick(&game.legal_moves())?).ok()?;
        }
        game.outcome().is_none().then_some(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generator(seed: u64, plies: Option<u32>) -> Generator {
        Generator::new(Rules::STANDARD, seed, plies, false)
    }

    fn count_different(generator: &mut Generator, openings: usize) -> usize {
        let ends = (0..openings).map(|_| generator.next_opening().position().board().canonical());
        ends.collect::<HashSet<_>>().len()
    }

    #[test]
    fn no_two_are_alike_even_past_the_supply_of_four_plies() {
        assert_eq!(count_different(&mut generator(3, None), 6000), 6000);
    }

    #[test]
    fn a_fixed_length_is_used_up_before_any_repeat() {
        for (plies, classes) in [(0, 1), (1, 4), (2, 46)] {
            let mut generator = generator(5, Some(plies));
            for restarts in 0..2 {
                assert_eq!(count_different(&mut generator, classes), classes);
                assert_eq!(generator.restarts, restarts);
            }
        }
    }

    #[test]
    fn the_sequence_never_changes() {
        let text = |seed, index| {
            let mut generator = generator(seed, None);
            count_different(&mut generator, index);
            itertools::join(generator.next_opening().moves(), " ")
        };
        assert_eq!(
            [text(0, 0), text(1, 0), text(0, 5000)],
            ["g1 d1 a1 g7", "e5 c5 d2 g7", "c5 c4 a7 d2 e3 d1"]
        );
    }
}
