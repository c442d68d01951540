//! One cube of bits for each class of the owner's men.

use std::io;

use memmap2::MmapMut;
use rayon::prelude::*;
use rayon::slice::ChunksExactMut;

use super::bits::{ROW_AXES, Row};
use crate::tables::classes::Classes;

/// Mapped memory is aligned, starts as zeros, costs nothing until touched, and goes back to the
/// system when dropped.
pub(super) struct Plane {
    memory: MmapMut,
    rows: usize,
}

impl Plane {
    pub(super) fn new(men: u32) -> io::Result<Self> {
        let rows = 1 << (24 - men as usize - ROW_AXES);
        let memory = MmapMut::map_anon(Classes::of(men).sets().len() * rows * size_of::<Row>())?;
        // Only a hint: without huge pages the solver is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, rows })
    }

    #[inline(always)]
    pub(super) fn cube(&self, class: usize) -> &[Row] {
        &bytemuck::cast_slice(&self.memory)[class * self.rows..][..self.rows]
    }

    pub(super) fn cubes_mut(&mut self) -> ChunksExactMut<'_, Row> {
        bytemuck::cast_slice_mut(&mut self.memory).par_chunks_exact_mut(self.rows)
    }
}
