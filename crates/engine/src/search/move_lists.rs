//! Moves that wait to be searched. Most nodes need only one or two, so nothing is sorted.

use mylly_rules::{Move, Point, PointSet};

/// The ranked mill moves of every ply of the current line, the deepest ply's on top.
#[derive(Default)]
pub(super) struct CaptureStack(Vec<i64>);

impl CaptureStack {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, floor: usize) {
        self.0.truncate(floor);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, turn: Move, rank: i32) {
        self.0.push(i64::from(rank) << 32 | i64::from(turn.bits()));
    }

    /// Removes the best move above `floor`.
    #[inline(always)]
    pub(super) fn pop_best(&mut self, floor: usize) -> Option<Move> {
        if self.0.len() <= floor {
            return None;
        }
        let mut best = self.0.pop()?;
        for other in &mut self.0[floor..] {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(Move::from_bits(best as u32))
    }
}

const BLOCK: usize = 24;

/// One node's moves that take nothing, laid out so that the best is found with vector instructions.
#[derive(Clone, Copy)]
pub(super) struct StepList {
    /// Rank above step, or 0 for no move. There is room for 24 placements, and for the 72
    /// flights, or 56 slides and leaps, that are the most a board can have.
    entries: [u32; 4 * BLOCK],
    len: usize,
    /// The entry given last; only lower ones are left.
    ceiling: u32,
}

/// `rank` must be within ±2^20.
#[inline(always)]
fn entry(turn: Move, rank: i32) -> u32 {
    (rank + (1 << 20)) as u32 * Move::STEP_INDICES as u32 + turn.step_index() as u32
}

impl StepList {
    pub(super) const EMPTY: Self = Self {
        entries: [0; _],
        len: 0,
        ceiling: 0,
    };

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.entries[..BLOCK].copy_from_slice(&[0; BLOCK]);
        (self.len, self.ceiling) = (0, 1 << 31);
    }

    /// Fills a list that was just cleared. `rank` is also asked about points outside `targets`.
    #[inline(always)]
    pub(super) fn set_placements(&mut self, targets: PointSet, rank: impl Fn(Move, usize) -> i32) {
        for target in 0..BLOCK {
            let turn = Move::place(Point::new(target as u32));
            self.entries[target] =
                entry(turn, rank(turn, target)) & (targets >> target & 1).wrapping_neg();
        }
        self.len = BLOCK;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, turn: Move, rank: i32) {
        self.entries[self.len] = entry(turn, rank);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn next_best(&mut self) -> Option<Move> {
        // Subtracting the ceiling wraps the entries below it round to the top.
        let ceiling = self.ceiling;
        let keep_best = |best: u32, entry: &u32| best.max(entry.wrapping_sub(ceiling));
        let mut best = self.entries[..BLOCK]
            .iter()
            .fold(ceiling.wrapping_neg(), keep_best);
        if self.len > BLOCK {
            best = self.entries[BLOCK..self.len].iter().fold(best, keep_best);
        }
        let best = best.wrapping_add(ceiling);
        if best == 0 {
            return None;
        }
        self.ceiling = best;
        Some(Move::from_bits(best).step())
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use mylly_rules::Rules;
    use mylly_rules::testing::random_game;
    use mylly_rules::util::random::mix;

    use super::*;

    #[test]
    fn both_lists_give_moves_in_the_order_of_a_plain_sort() {
        let (mut list, mut stack) = (StepList::EMPTY, CaptureStack::default());
        for (seed, (_, rules)) in (0..12).zip(Rules::CLASSIC_PRESETS.into_iter().cycle()) {
            for game in random_game(rules, seed) {
                let board = game.position().board();
                let rank = |turn: Move| {
                    (mix(board.bits() ^ u64::from(turn.bits())) % 9) as i32 * 20_000 - 80_000
                };
                let mut plain = game.position().moves(&rules);
                plain.retain(|&turn| board.mills_closed(turn, &rules.classic) == 0);
                if plain.is_empty() {
                    continue;
                }
                plain.iter().for_each(|&turn| stack.push(turn, rank(turn)));
                plain.sort_by_key(|&turn| Reverse((rank(turn), turn.bits())));
                list.clear();
                list.set_placements(board.placements(&rules.classic, false), |turn, _| {
                    rank(turn)
                });
                board.for_each_slide(&rules.classic, false, |turn| list.push(turn, rank(turn)));
                assert_eq!(
                    Vec::from_iter(std::iter::from_fn(|| list.next_best())),
                    plain
                );
                assert_eq!(
                    Vec::from_iter(std::iter::from_fn(|| stack.pop_best(0))),
                    plain
                );
            }
        }
    }
}
