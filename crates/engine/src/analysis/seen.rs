//! Which positions have been met, in a fixed amount of memory.

use mylly_rules::Position;
use mylly_rules::util::random::mix;

/// 32 MiB. It drops one new position in 2,700 when it holds ten million, and one in three at a
/// hundred million.
const WORDS: usize = 1 << 22;
const BITS_PER_POSITION: u64 = 4;

/// A Bloom filter of positions, in which the images of one under symmetry count as the same. It may
/// take a new position for an old one, but never an old one for new.
pub struct SeenPositions(Vec<u64>);

impl Default for SeenPositions {
    fn default() -> Self {
        Self(vec![0; WORDS])
    }
}

impl SeenPositions {
    /// Returns whether the position is surely new.
    pub fn insert(&mut self, position: &Position) -> bool {
        let least = position.canonical();
        // The board is seen from the mover, so a position with its colours swapped is the same too.
        let start = mix(least.board().bits()) ^ u64::from(least.pending_captures());
        let words = least.extras.words().into_iter();
        let key = words.fold(start, |key, word| mix(key) ^ word);
        let mut is_new = false;
        for round in 0..BITS_PER_POSITION {
            let place = mix(mix(key).wrapping_add(round));
            let index = (place / 64 % self.0.len() as u64) as usize;
            let bit = 1 << (place % 64);
            is_new |= self.0[index] & bit == 0;
            self.0[index] |= bit;
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use mylly_rules::testing::{random_game, random_rules};

    use super::*;

    #[test]
    fn it_agrees_with_a_set_and_when_overfull_errs_only_by_dropping() {
        let (mut roomy, mut cramped) = (SeenPositions::default(), SeenPositions(vec![0; 32]));
        let (mut set, mut dropped) = (HashSet::new(), 0);
        for game in (0..60).flat_map(|seed| random_game(random_rules(seed % 20), seed)) {
            let least = game.position().canonical();
            let is_new = set.insert((least.board(), least.pending_captures(), least.extras));
            assert_eq!(roomy.insert(game.position()), is_new);
            let passes = cramped.insert(game.position());
            assert!(is_new || !passes);
            dropped += usize::from(is_new && !passes);
        }
        assert!(dropped > 0);
    }
}
