//! One thread's memory of recent evaluations, since each iteration asks for most of them again.

use crate::eval::EVAL_LIMIT;

const INDEX_BITS: u32 = 16;
/// Added to a score, so that none is 0 like an empty slot.
const OFFSET: i32 = EVAL_LIMIT + 1;
const _: () = assert!(2 * OFFSET < 1 << INDEX_BITS);

/// Multiplying by an odd number gives each key a hash of its own. Its top bits pick the slot, and
/// the slot holds all the others above the score. So keys are never confused.
pub(super) struct EvalCache(Box<[u64; 1 << INDEX_BITS]>);

impl EvalCache {
    pub(super) fn new() -> Self {
        Self(
            vec![0; 1 << INDEX_BITS]
                .try_into()
                .expect("the length fits"),
        )
    }

    /// The slot of `key`, and what would stand for the key there.
    #[inline(always)]
    fn find(&mut self, key: u64) -> (&mut u64, u64) {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = (hash >> (64 - INDEX_BITS)) as usize;
        (&mut self.0[index], hash << INDEX_BITS)
    }

    #[inline(always)]
    pub(super) fn prefetch(&mut self, key: u64) {
        let slot = self.find(key).0;
        mylly_rules::util::cpu::prefetch(slot);
        // WebAssembly has no prefetch, but work goes on past a read that nothing depends on.
        if cfg!(target_family = "wasm") {
            std::hint::black_box(*slot);
        }
    }

    #[inline(always)]
    pub(super) fn get_or_insert(&mut self, key: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        let (slot, key) = self.find(key);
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
    use mylly_rules::Board;
    use mylly_rules::util::random::{Random, mix};

    use super::*;

    #[test]
    fn a_cached_score_is_the_computed_one() {
        let (mut cache, mut random, mut computed) = (EvalCache::new(), Random::new(1), 0);
        let plain = |board: Board| (mix(board.bits()) % 3) as i32 * EVAL_LIMIT - EVAL_LIMIT;
        for _ in 0..400_000 {
            let [own, enemy] = [(); 2].map(|()| random.below(256) as u32);
            let board = Board::new(own, enemy << 16, 0, 0);
            let cached = cache.get_or_insert(board.bits(), || {
                computed += 1;
                plain(board)
            });
            assert_eq!(cached, plain(board));
        }
        assert!(computed < 300_000, "{computed} were computed");
    }
}
