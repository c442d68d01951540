//! Counts of wins or losses, by the guest's number of men.

use crate::rules::FEWEST_MEN;
use crate::tables::Count;
use crate::tables::classes::MAX_MEN;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Census(pub(super) [Count; MAX_MEN as usize + 1]);

impl Census {
    /// Counts cells of three men or more that were decided in `plies`.
    #[inline(always)]
    pub(super) fn count(&mut self, cells: &[u32], plies: u32) {
        // Seven counters of a byte each fit a register, if they are emptied in time.
        for cells in cells.chunks(u8::MAX.into()) {
            let counters: u64 = cells
                .iter()
                .map(|cell| 1 << (8 * (cell.count_ones() - FEWEST_MEN)))
                .sum();
            for (total, count) in self.0[FEWEST_MEN as usize..]
                .iter_mut()
                .zip(counters.to_le_bytes())
            {
                if count > 0 {
                    total.positions += u64::from(count);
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
