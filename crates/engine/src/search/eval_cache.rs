//! One thread's memory of recent evaluations, since each iteration asks for most of them again.

use mylly_rules::Board;

use crate::eval::EVAL_LIMIT;

const INDEX_BITS: u32 = 16;
/// Added to a score, so that none is 0 like an empty slot.
const OFFSET: i32 = EVAL_LIMIT + 1;
const _: () = assert!(2 * OFFSET < 1 << INDEX_BITS);

/// Multiplying by an odd number gives each board a hash of its own. Its top bits pick the slot, and
/// the slot holds all the others above the score. So boards are never confused.
pub(super) struct EvalCache(Box<[u64; 1 << INDEX_BITS]>);

impl EvalCache {
    pub(super) fn new() -> Self {
        Self(
            vec![0; 1 << INDEX_BITS]
                .try_into()
                .expect("the length fits"),
        )
    }

    /// The board's slot, and the key that it would have there.
    #[inline(always)]
    fn find(&mut self, board: Board) -> (&mut u64, u64) {
        let hash = board.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = (hash >> (64 - INDEX_BITS)) as usize;
        (&mut self.0[index], hash << INDEX_BITS)
    }

    /// Reads the slot early in WebAssembly, which would spend a tenth of its time waiting for it.
    #[inline(always)]
    pub(super) fn prefetch(&mut self, board: Board) {
        if cfg!(target_family = "wasm") {
            std::hint::black_box(*self.find(board).0);
        }
    }

    #[inline(always)]
    pub(super) fn get_or_insert(&mut self, board: Board, evaluate: impl FnOnce() -> i32) -> i32 {
        let (slot, key) = self.find(board);
        if (1..1 << INDEX_BITS).contains(&(*slot ^ key)) {
            return (*slot ^ key) as i32 - OFFSET;
        }
        let score = evaluate();
        *slot = key | (score + OFFSET) as u64;
        score
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::{Random, mix};

    use super::*;

    #[test]
    fn a_cached_score_is_the_computed_one() {
        let (mut cache, mut random, mut computed) = (EvalCache::new(), Random::new(1), 0);
        let plain = |board: Board| (mix(board.bits()) % 3) as i32 * EVAL_LIMIT - EVAL_LIMIT;
        for _ in 0..400_000 {
            let [own, enemy] = [(); 2].map(|()| random.below(256) as u32);
            let board = Board::new(own, enemy << 16, 0, 0);
            let cached = cache.get_or_insert(board, || {
                computed += 1;
                plain(board)
            });
            assert_eq!(cached, plain(board));
        }
        assert!(computed < 300_000, "{computed} were computed");
    }
}
