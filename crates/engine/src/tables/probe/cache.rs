//! One thread's memory of recent cubes and blocks.

use mylly_rules::{PointSet, Symmetry};

use crate::tables::format::block::Coding;
use crate::tables::format::id::BLOCK_AXES;
use crate::tables::format::table::PartBlock;
use crate::tables::{Axes, Classes, TableError, TableId, TableSet};

/// Keeps the last value of each key that hashes to a slot. The number of slots is a power of two.
struct Slots<T>(Vec<Option<(u64, T)>>);

impl<T> Slots<T> {
    fn new(slots: usize) -> Self {
        Self((0..slots).map(|_| None).collect())
    }

    #[inline(always)]
    fn get_or_make<E>(
        &mut self,
        key: u64,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&mut T, E> {
        let hash = ((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * self.0.len() as u64) >> 32;
        let slot = &mut self.0[hash as usize];
        slot.take_if(|(kept, _)| *kept != key);
        match slot {
            Some((_, value)) => Ok(value),
            None => Ok(&mut slot.insert((key, make()?)).1),
        }
    }
}

/// Finds the cell of a position.
pub(crate) struct Cubes(Slots<(usize, Symmetry, Axes)>);

impl Cubes {
    pub(crate) fn new(slots: usize) -> Self {
        Self(Slots::new(slots))
    }

    /// The number of the cell, counted through all cubes of the owner's number of men.
    /// `spokes` must be the same in every call.
    #[inline(always)]
    pub(crate) fn cell(&mut self, owner: PointSet, guest: PointSet, spokes: PointSet) -> u64 {
        let Ok((class, symmetry, axes)) = self.0.get_or_make(
            owner.into(),
            #[inline(always)]
            || {
                let (class, least, symmetry) = Classes::locate(owner);
                Ok::<_, std::convert::Infallible>((class, symmetry, Axes::around(least, spokes)))
            },
        );
        (*class as u64) << axes.count() | u64::from(axes.cell(symmetry.apply(guest)))
    }
}

pub(crate) struct Blocks<C: Coding>(Slots<PartBlock<C>>);

impl<C: Coding> Blocks<C> {
    pub(crate) fn new(slots: usize) -> Self {
        Self(Slots::new(slots))
    }

    /// The byte that holds a stored cell of the file `id`.
    #[inline(always)]
    pub(crate) fn byte(
        &mut self,
        tables: &TableSet,
        id: TableId,
        cell: u64,
    ) -> Result<u8, TableError> {
        let number = (cell >> BLOCK_AXES) as usize;
        let place = (cell as usize % (1 << BLOCK_AXES) * C::BYTES) >> BLOCK_AXES;
        let key = (TableSet::slot(id) as u64) << 32 | number as u64;
        let block = self.0.get_or_make(
            key,
            #[inline(always)]
            || PartBlock::new(tables.table(id)?, number),
        );
        block?.byte(place, || tables.table(id))
    }
}
