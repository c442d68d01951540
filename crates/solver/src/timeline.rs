//! The cells of one cube, grouped by the round in which something happened to them.

/// A gap that does not fit a byte is this mark and three more bytes.
const WIDE_GAP: u8 = u8::MAX;

/// Costs little more than a byte a cell. Each group is its round, its number of cells in three
/// bytes, and the gaps between its cells.
#[derive(Default)]
pub struct Timeline(Vec<u8>);

impl Timeline {
    /// Adds a later round's cells, in ascending order.
    #[inline(always)]
    pub(super) fn push(&mut self, round: u8, cells: &[u32], scratch: &mut Vec<u8>) {
        if cells.is_empty() {
            return;
        }
        let worst = 4 + 4 * cells.len();
        scratch.resize(scratch.len().max(worst), 0);
        let head = (cells.len() as u32) << 8 | u32::from(round);
        scratch[..4].copy_from_slice(&head.to_le_bytes());
        let (mut len, mut last) = (4, 0);
        for &cell in cells {
            let gap = cell - last;
            let wide = gap >= WIDE_GAP.into();
            let code = if wide {
                gap << 8 | u32::from(WIDE_GAP)
            } else {
                gap
            };
            scratch[len..len + 4].copy_from_slice(&code.to_le_bytes());
            len += if wide { 4 } else { 1 };
            last = cell;
        }
        // These lists are most of the solver's memory, so they may not double as they grow.
        if self.0.capacity() - self.0.len() < len {
            self.0.reserve_exact(len + self.0.len() / 8);
        }
        self.0.extend_from_slice(&scratch[..len]);
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }

    /// The round of the group that starts at `place`, or `None` at the end.
    #[inline(always)]
    pub(super) fn round_at(&self, place: usize) -> Option<u8> {
        self.0.get(place).copied()
    }

    /// Visits the cells of the group that starts at `place`, and returns where the next starts.
    #[inline(always)]
    pub(super) fn read(&self, mut place: usize, mut visit: impl FnMut(u32)) -> usize {
        let bytes = self.0.as_slice();
        let after =
            |at: usize| u32::from_le_bytes([bytes[at + 1], bytes[at + 2], bytes[at + 3], 0]);
        let (count, mut cell) = (after(place), 0);
        place += 4;
        for _ in 0..count {
            if bytes[place] == WIDE_GAP {
                cell += after(place);
                place += 4;
            } else {
                cell += u32::from(bytes[place]);
                place += 1;
            }
            visit(cell);
        }
        place
    }

    /// Visits every round and cell, earliest first.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u8, u32)) {
        let mut place = 0;
        while let Some(round) = self.round_at(place) {
            place = self.read(
                place,
                #[inline(always)]
                |cell| visit(round, cell),
            );
        }
    }
}
