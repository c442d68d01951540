//! One cube of bits for each class of the owner's men.

use std::io;

use memmap2::MmapMut;
use mylly_engine::tables::Classes;
use mylly_rules::PointSet;
use rayon::prelude::*;
use rayon::slice::ChunksExactMut;

use crate::bits::{ROW_AXES, Row};

/// Mapped memory is aligned, starts as zeros, costs nothing until touched, and goes back to the
/// system when dropped.
pub struct Plane {
    memory: MmapMut,
    rows: usize,
}

impl Plane {
    pub fn new(men: u32) -> io::Result<Self> {
        let rows = 1 << (24 - men as usize - ROW_AXES);
        let memory = MmapMut::map_anon(Classes::of(men).sets().len() * rows * size_of::<Row>())?;
        // Only a hint: without huge pages the solver is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, rows })
    }

    /// Makes a plane by filling in the cube of each class, with room to work in from `init`.
    pub(super) fn filled<T>(
        men: u32,
        init: impl Fn() -> T + Sync + Send,
        fill: impl Fn(&mut T, (usize, PointSet), &mut [Row]) + Sync + Send,
    ) -> io::Result<Self> {
        let mut plane = Self::new(men)?;
        let cubes = plane.cubes_mut().zip(Classes::of(men).sets()).enumerate();
        cubes.for_each_init(init, |room, (class, (cube, &owner))| {
            fill(room, (class, owner), cube)
        });
        Ok(plane)
    }

    #[inline(always)]
    pub(super) fn cube(&self, class: usize) -> &[Row] {
        &bytemuck::cast_slice(&self.memory)[class * self.rows..][..self.rows]
    }

    pub fn cubes_mut(&mut self) -> ChunksExactMut<'_, Row> {
        bytemuck::cast_slice_mut(&mut self.memory).par_chunks_exact_mut(self.rows)
    }
}
