//! One cube of bits for each class of the owner's men.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::MmapMut;
use mylly_engine::tables::Classes;
use mylly_rules::PointSet;
use rayon::prelude::*;
use rayon::slice::ChunksExactMut;

use crate::bits::{ROW_AXES, Row, clear};

/// A thread takes at most so many cubes at a time, so that none is left waiting long for the last.
pub(super) const CUBES_AT_A_TIME: usize = 256;

/// The system zeroes fresh pages more slowly than most kernels fill them, so the memory of this
/// many dropped planes is kept for the next ones.
const SPARE_PLANES: usize = 5;

fn spare_memory() -> MutexGuard<'static, Vec<MmapMut>> {
    static SPARE: Mutex<Vec<MmapMut>> = Mutex::new(Vec::new());
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the memory of dropped planes back to the system when it is dropped itself.
pub(super) struct SpareMemory;

impl Drop for SpareMemory {
    fn drop(&mut self) {
        spare_memory().clear();
    }
}

pub struct Plane {
    /// It is `None` only while the plane is dropped.
    memory: Option<MmapMut>,
    men: u32,
    /// The rows of one class.
    rows: usize,
}

impl Plane {
    /// With `cubes` cubes in a row for each class, which hold anything.
    pub(super) fn dirty(men: u32, cubes: usize) -> io::Result<Self> {
        let rows = cubes << (24 - men as usize - ROW_AXES);
        let bytes = Classes::count(men) * rows * size_of::<Row>();
        let mut spare = spare_memory();
        // The large planes are alike in size, and what is never touched costs no memory.
        let largest = Classes::count(8) << (24 - 8 - 3);
        let bytes = if 3 * bytes > 2 * largest {
            bytes.max(largest)
        } else {
            bytes
        };
        let fitting = spare.iter().position(|it| it.len() == bytes);
        let memory = match fitting {
            Some(place) => spare.remove(place),
            None => {
                // What does not fit must not add to the peak.
                spare.pop();
                MmapMut::map_anon(bytes)?
            }
        };
        // Only a hint: without huge pages the solver is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let memory = Some(memory);
        Ok(Self { memory, men, rows })
    }

    pub fn empty(men: u32) -> io::Result<Self> {
        Self::filled(men, || (), |(), _, cube| clear(cube))
    }

    /// Makes a plane by filling in the whole cube of each class, with room to work in from `init`.
    pub(super) fn filled<T>(
        men: u32,
        init: impl Fn() -> T + Sync + Send,
        fill: impl Fn(&mut T, (usize, PointSet), &mut [Row]) + Sync + Send,
    ) -> io::Result<Self> {
        let mut plane = Self::dirty(men, 1)?;
        plane.change(init, fill);
        Ok(plane)
    }

    /// Like [`Self::filled`], in place.
    pub(super) fn change<T>(
        &mut self,
        init: impl Fn() -> T + Sync + Send,
        change: impl Fn(&mut T, (usize, PointSet), &mut [Row]) + Sync + Send,
    ) {
        let owners = Classes::of(self.men).sets();
        let cubes = self.cubes_mut().zip(owners).enumerate();
        (cubes.with_max_len(CUBES_AT_A_TIME))
            .for_each_init(init, |room, (class, (cube, &owner))| {
                change(room, (class, owner), cube)
            });
    }

    #[inline(always)]
    pub fn cube(&self, class: usize) -> &[Row] {
        let memory = self.memory.as_deref().unwrap_or_default();
        &bytemuck::cast_slice(memory)[class * self.rows..][..self.rows]
    }

    pub fn cubes_mut(&mut self) -> ChunksExactMut<'_, Row> {
        let rows = bytemuck::cast_slice_mut(self.memory.as_deref_mut().unwrap_or_default());
        rows[..Classes::count(self.men) * self.rows].par_chunks_exact_mut(self.rows)
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        let mut spare = spare_memory();
        spare.splice(..0, self.memory.take());
        spare.truncate(SPARE_PLANES);
    }
}
