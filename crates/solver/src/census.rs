//! Counts of wins or losses, by the guest's number of men.

use mylly_engine::tables::Count;
use mylly_engine::tables::classes::MAX_MEN;
use mylly_rules::FEWEST_MEN;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census(pub(super) [Count; MAX_MEN as usize + 1]);

impl Census {
    /// Counts cells of three men or more that were decided in `plies`.
    #[inline(always)]
    pub(super) fn count(&mut self, cells: &[u32], plies: u32) {
        // Ten counters of six bits each fit a register, if they are emptied in time.
        for cells in cells.chunks(63) {
            let one = |cell: &u32| 1 << (6 * (cell.count_ones() - FEWEST_MEN));
            let mut counters: u64 = cells.iter().map(one).sum();
            for total in &mut self.0[FEWEST_MEN as usize..] {
                let count = counters % 64;
                counters /= 64;
                if count > 0 {
                    total.positions += count;
                    total.longest = total.longest.max(plies);
                }
            }
        }
    }

    /// Adds the counts of a cube whose class has so many members.
    pub(super) fn add(&mut self, cube: &Self, members: u64) {
        for (total, part) in self.0.iter_mut().zip(cube.0) {
            total.positions += part.positions * members;
            total.longest = total.longest.max(part.longest);
        }
    }
}
