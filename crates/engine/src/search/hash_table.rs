//! The transposition table, shared by all threads without locks.
//!
//! A slot is two words: its data, and its key XOR its data. A slot torn by two writers then
//! matches no key. Keys are stored whole, so positions are never confused.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use mylly_rules::Move;

use crate::platform::{Platform, Words};

const WORDS_PER_MEGABYTE: usize = 1 << 17;
const GENERATIONS: u64 = 128;

/// The true score is at least, at most or exactly the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// What a search in the window from `alpha` to `beta` has shown by returning `score`.
    #[inline(always)]
    pub(super) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score > alpha => Self::Exact,
            _ => Self::Upper,
        }
    }
}

/// From the lowest bit: move 25, generation 7, depth 8, bound 8, score 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(u64);

impl Entry {
    /// `best` is [`Move::STAY`] for none.
    #[inline(always)]
    pub(super) fn new(best: Move, bound: Bound, depth: i32, score: i32) -> Self {
        let (depth, score) = (u64::from(depth as u8), u64::from(score as u16));
        Self(u64::from(best.bits()) | depth << 32 | (bound as u64) << 40 | score << 48)
    }

    #[inline(always)]
    pub(super) fn best_move(self) -> Move {
        Move::from_bits(self.0 as u32)
    }

    #[inline(always)]
    fn generation(self) -> u64 {
        (self.0 >> 25) % GENERATIONS
    }

    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        i32::from((self.0 >> 32) as u8)
    }

    /// Whether the true score is on this side of the stored one, or equal to it.
    #[inline(always)]
    pub(super) fn is_bound(self, bound: Bound) -> bool {
        self.0 >> 40 & bound as u64 != 0
    }

    #[inline(always)]
    pub(super) fn score(self) -> i32 {
        i32::from((self.0 >> 48) as i16)
    }
}

#[derive(Default)]
#[repr(C)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and its entry. An empty slot has key 0, which is the board with no men.
    #[inline(always)]
    fn read(&self) -> (u64, Entry) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, Entry(data))
    }
}

type Bucket = [Slot; 2];

/// The table's memory.
pub(super) struct HashMemory {
    words: Words,
    megabytes: usize,
    generation: u64,
    used: bool,
}

impl HashMemory {
    pub(super) fn new(platform: &dyn Platform, megabytes: usize) -> io::Result<Self> {
        let words = megabytes.max(1).checked_mul(WORDS_PER_MEGABYTE);
        Ok(Self {
            words: platform.allocate(words.ok_or(io::ErrorKind::OutOfMemory)?)?,
            megabytes,
            generation: 0,
            used: false,
        })
    }

    pub(super) fn megabytes(&self) -> usize {
        self.megabytes
    }

    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            (*self.words).as_mut().fill(0);
            self.generation = 0;
        }
    }

    /// The table for a new search, whose entries will outrank those of earlier ones.
    pub(super) fn begin_search(&mut self) -> HashTable<'_> {
        self.used = true;
        self.generation = (self.generation + 1) % GENERATIONS;
        // SAFETY: a bucket is four atomic integers, for which any words are valid. The words are
        // borrowed exclusively for as long as the table lives.
        let (_, buckets, _) = unsafe { (*self.words).as_mut().align_to_mut() };
        HashTable {
            buckets,
            generation: self.generation,
        }
    }
}

/// `fraction` / 2^64 of `count`, rounded down.
#[inline(always)]
fn scaled(fraction: u64, count: u64) -> u64 {
    ((u128::from(fraction) * u128::from(count)) >> 64) as u64
}

/// The same for a count of 32 bits, for machines on which a product of 128 bits is a call.
#[inline(always)]
fn scaled_by_halves(fraction: u64, count: u64) -> u64 {
    ((fraction >> 32) * count + ((u64::from(fraction as u32) * count) >> 32)) >> 32
}

#[derive(Clone, Copy)]
pub(super) struct HashTable<'a> {
    buckets: &'a [Bucket],
    generation: u64,
}

impl HashTable<'_> {
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let spread = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let count = self.buckets.len() as u64;
        &self.buckets[match usize::BITS {
            32 => scaled_by_halves(spread, count),
            _ => scaled(spread, count),
        } as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let bucket = self.bucket(key);
        mylly_rules::util::cpu::prefetch(bucket);
        // WebAssembly has no prefetch, but work goes on past a read that nothing depends on.
        #[cfg(target_family = "wasm")]
        std::hint::black_box(bucket[0].data.load(Relaxed));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        let [first, second] = self.bucket(key);
        let (first, second) = (first.read(), second.read());
        let (found, entry) = if first.0 == key { first } else { second };
        (found == key).then_some(entry)
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        let bucket = self.bucket(key);
        let worth = |(found, old): (u64, Entry)| {
            let age = self.generation.wrapping_sub(old.generation()) % GENERATIONS;
            if found == key {
                i32::MIN
            } else {
                old.depth() - 4 * age as i32
            }
        };
        let slot = &bucket[usize::from(worth(bucket[1].read()) < worth(bucket[0].read()))];
        let data = entry.0 | self.generation << 25;
        slot.check.store(key ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    /// How many of a thousand slots this search has written.
    pub(super) fn per_mille_full(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(1000).map(Slot::read);
        let current = sample.filter(|(key, old)| *key != 0 && old.generation() == self.generation);
        current.count() as u32
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::{Random, mix};

    use super::*;

    #[test]
    fn an_entry_keeps_its_fields() {
        for text in ["d6", "a7-d7xg1", "d6xb4xa1xg7"] {
            let best: Move = text.parse().unwrap();
            let entry = Entry::new(best, Bound::Lower, 100, -30_999);
            assert_eq!(
                (entry.best_move(), entry.depth(), entry.score()),
                (best, 100, -30_999)
            );
            assert!(entry.is_bound(Bound::Lower) && !entry.is_bound(Bound::Upper));
        }
    }

    #[test]
    fn machines_of_32_bits_pick_the_same_bucket() {
        for fraction in (0..1000).map(mix).chain([0, u64::MAX]) {
            for count in [1, 3 << 15, mix(fraction) >> 32, u32::MAX.into()] {
                assert_eq!(scaled_by_halves(fraction, count), scaled(fraction, count));
            }
        }
    }

    #[test]
    fn racing_threads_never_read_another_keys_entry() {
        let table = HashTable {
            buckets: &<[Bucket; 2]>::default(),
            generation: 1,
        };
        let score_of = |key: u64| i32::from(mix(key) as i16);
        let race = |seed| {
            let (mut random, mut hits) = (Random::new(seed), 0);
            for _ in 0..200_000 {
                let key = 1 + random.below(16) as u64;
                if let Some(entry) = table.probe(key) {
                    assert_eq!(entry.score(), score_of(key));
                    hits += 1;
                }
                table.store(key, Entry::new(Move::STAY, Bound::Exact, 1, score_of(key)));
            }
            assert!(hits > 0);
        };
        std::thread::scope(|scope| {
            scope.spawn(|| race(1));
            race(2);
        });
    }
}
