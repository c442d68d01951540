//! A list that a batch can add to quickly.

/// It keeps its last items in place, and moves them to the heap `N` at a time. With a plain `Vec`
/// for each of thousands of games, nearly every push would miss the cache.
#[derive(Clone)]
pub(crate) struct Trail<T, const N: usize> {
    older: Vec<T>,
    newer: [T; N],
    newer_count: usize,
}

impl<T: Copy + Default, const N: usize> Default for Trail<T, N> {
    fn default() -> Self {
        Self {
            older: Vec::new(),
            newer: [T::default(); N],
            newer_count: 0,
        }
    }
}

impl<T: Copy, const N: usize> Trail<T, N> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.older.len() + self.newer_count
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.older.clear();
        self.newer_count = 0;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        if self.newer_count == N {
            self.older.extend_from_slice(&self.newer);
            self.newer_count = 0;
        }
        self.newer[self.newer_count] = item;
        self.newer_count += 1;
    }

    /// The items from index `first` on.
    #[inline(always)]
    pub(crate) fn from(&self, first: usize) -> impl Iterator<Item = T> {
        let items = self.older.iter().chain(&self.newer[..self.newer_count]);
        items.skip(first).copied()
    }
}
