//! One thread's memory of recent cubes and blocks. A block is decoded only as far as needed.

use super::axes::Axes;
use super::block::{BLOCK_AXES, Coding, Shape, Uniform};
use super::classes::Classes;
use super::coder::Decoder;
use super::error::TableError;
use super::folder::Tablebase;
use super::header::TableId;
use super::record::Stored;
use super::table::Table;
use crate::rules::{PointSet, Symmetry};

/// Keeps the last value of each key that hashes to a slot. The number of slots is a power of two.
struct Slots<T>(Vec<Option<(u32, T)>>);

impl<T> Slots<T> {
    fn new(slots: usize) -> Self {
        Self((0..slots).map(|_| None).collect())
    }

    #[inline(always)]
    fn get_or_make<E>(
        &mut self,
        key: u32,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&mut T, E> {
        let hash = (u64::from(key.wrapping_mul(0x9e37_79b9)) * self.0.len() as u64) >> 32;
        let slot = &mut self.0[hash as usize];
        slot.take_if(|(kept, _)| *kept != key);
        match slot {
            Some((_, value)) => Ok(value),
            None => Ok(&mut slot.insert((key, make()?)).1),
        }
    }
}

/// Finds the cell of a position.
pub(super) struct Cubes(Slots<(usize, Symmetry, Axes)>);

impl Cubes {
    pub(super) fn new(slots: usize) -> Self {
        Self(Slots::new(slots))
    }

    /// The number of the cell, counted through all cubes of the owner's number of men.
    #[inline(always)]
    pub(super) fn cell(&mut self, owner: PointSet, guest: PointSet) -> u64 {
        let Ok((class, symmetry, axes)) = self.0.get_or_make(
            owner,
            #[inline(always)]
            || {
                let (class, least, symmetry) = Classes::locate(owner);
                Ok::<_, std::convert::Infallible>((class, symmetry, Axes::around(least)))
            },
        );
        (*class as u64) << axes.len() | u64::from(axes.cell(symmetry.apply(guest)))
    }
}

struct Partial<'a, C: Coding> {
    block: C::Block,
    table: &'a Table,
    decoder: Decoder<'a>,
    /// The turn of the first byte that is not decoded yet.
    turn: usize,
}

pub(super) struct Blocks<'a, C: Coding>(Slots<Partial<'a, C>>);

impl<'a, C: Coding> Blocks<'a, C> {
    pub(super) fn new(slots: usize) -> Self {
        Self(Slots::new(slots))
    }

    /// The byte that holds a stored cell of the file `id`.
    #[inline(always)]
    pub(super) fn byte(
        &mut self,
        tables: &'a Tablebase,
        id: TableId,
        cell: u64,
    ) -> Result<u8, TableError> {
        let number = (cell >> BLOCK_AXES) as usize;
        let place = (cell as usize % (1 << BLOCK_AXES) * C::BYTES) >> BLOCK_AXES;
        // No file has as many as 2^24 blocks.
        let key = (Tablebase::slot(id) << 24 | number) as u32;
        let partial = self.0.get_or_make(
            key,
            #[inline(always)]
            || {
                let table = tables.table(id)?;
                let (mut block, mut turn, mut code) = (C::ZEROS, usize::MAX, &[][..]);
                match table.block(number)? {
                    Stored::Uniform(Uniform::Blank) => block.as_mut().fill(C::BLANK),
                    Stored::Uniform(Uniform::Full) => block.as_mut().fill(!C::BLANK),
                    Stored::Coded(bytes) => (turn, code) = (0, bytes),
                }
                Ok::<_, TableError>(Partial {
                    block,
                    table,
                    decoder: Decoder::new(code),
                    turn,
                })
            },
        )?;
        let end = C::order().turn(place) + 1;
        if partial.turn < end {
            let (table, mut decoder) = (partial.table, partial.decoder);
            let shape = Shape::of(table.header(), number);
            C::scan(
                &mut partial.block,
                shape,
                partial.turn..end,
                #[inline(always)]
                |context, _| decoder.get(&table.model, context),
            );
            (partial.decoder, partial.turn) = (decoder, end);
        }
        Ok(partial.block.as_ref()[place])
    }
}
