//! The cells that a round has decided: as a list if they are few, and otherwise as a cube.

use std::io;

use mylly_engine::tables::Classes;
use mylly_rules::util::cpu::prefetch;
use rayon::prelude::*;

use crate::bits::{
    EMPTY_ROW, ROW_AXES, Row, Rows, combine, for_each_cell, has, list_cells, prefetch_cell, put,
    sizes_in,
};
use crate::kernel::kernel;
use crate::level::Level;
use crate::plane::Plane;

#[derive(Clone, Copy)]
pub enum Cells<'a> {
    /// In any order.
    Listed(&'a [u32]),
    Marked(&'a [Row]),
}

impl Cells<'_> {
    #[inline(always)]
    pub(super) fn for_each(self, visit: impl FnMut(u32)) {
        match self {
            Self::Listed(cells) => cells.iter().copied().for_each(visit),
            Self::Marked(cube) => for_each_cell(cube, 24, visit),
        }
    }
}

/// What is new in one cube.
pub(super) struct Changes {
    marks: Rows,
    list: Vec<u32>,
    is_listed: bool,
    pub(super) count: usize,
    /// A bit for each number of men that a new cell has.
    pub(super) sizes: u32,
}

impl Changes {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            marks: Rows::empty(level.rows()),
            list: Vec::new(),
            is_listed: true,
            count: 0,
            sizes: 0,
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.list.clear();
        (self.is_listed, self.count, self.sizes) = (true, 0, 0);
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> Cells<'_> {
        match self.is_listed {
            true => Cells::Listed(&self.list),
            false => Cells::Marked(&self.marks),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cell: u32) {
        match self.is_listed {
            true => self.list.push(cell),
            false => put(&mut self.marks, cell),
        }
        self.count += 1;
        self.sizes |= 1 << cell.count_ones();
    }

    /// Sets a cell of `known`, and keeps it if it was clear.
    #[inline(always)]
    pub(super) fn add(&mut self, known: &mut [Row], cell: u32) {
        if !has(known, cell) {
            put(known, cell);
            self.push(cell);
        }
    }

    /// Starts afresh with [`Self::add`] for each of `cells`.
    #[inline(always)]
    pub(super) fn take_listed(&mut self, known: &mut [Row], cells: &[u32]) {
        self.clear();
        self.list.extend_from_slice(cells);
        (cells.iter()).for_each(|&cell| prefetch_cell(known, cell));
        let (list, mut count) = (&mut self.list[..], 0);
        for &cell in cells {
            list[count] = cell;
            count += usize::from(!has(known, cell));
            put(known, cell);
        }
        self.list.truncate(count);
        self.count = count;
        self.sizes = (self.list.iter()).fold(0, |sizes, cell| sizes | 1 << cell.count_ones());
    }

    /// Starts afresh with the cells that are both `found` and `wanted`, and lists them if they are
    /// no more than `few`.
    pub(super) fn take_marked(
        &mut self,
        known: &mut [Row],
        [found, wanted]: [&[Row]; 2],
        few: usize,
    ) {
        self.clear();
        kernel!({
            let mut by_size = [EMPTY_ROW; 25 - ROW_AXES];
            let rows = known
                .iter_mut()
                .zip(&mut *self.marks)
                .zip(found.iter().zip(wanted));
            for (number, ((known, marks), (found, wanted))) in rows.enumerate() {
                let found = combine(found, wanted, |a, b| a & b);
                let new = combine(&found, known, |found, known| found & !known);
                (*marks, *known) = (new, combine(&found, known, |a, b| a | b));
                let alike = &mut by_size[number.count_ones() as usize];
                *alike = combine(alike, &new, |a, b| a | b);
            }
            let words = self.marks.as_flattened().iter();
            self.count = words.map(|word| u64::from(word.count_ones())).sum::<u64>() as usize;
            if self.count > 0 {
                for (above, row) in by_size[..=known.len().ilog2() as usize].iter().enumerate() {
                    self.sizes |= sizes_in(row) << above;
                }
            }
        });
        self.is_listed = self.count <= few;
        if self.is_listed && self.count > 0 {
            list_cells(&self.marks, &mut self.list);
        }
    }
}

/// The losses that one round has found in each cube, for the next round to follow.
pub(super) struct News {
    /// They stand apart, since most cubes of most rounds are only asked whether they have any.
    counts: Vec<u32>,
    /// Where one is empty and the count is not 0, the cells are in `marks`.
    lists: Vec<Vec<u32>>,
    marks: Plane,
}

/// One cube's part of the [`News`].
pub(super) struct Report<'a>(&'a mut u32, &'a mut Vec<u32>, &'a mut [Row]);

impl Report<'_> {
    #[inline(always)]
    pub(super) fn write(self, changes: &Changes) {
        let Self(count, list, marks) = self;
        if changes.count > 0 {
            list.clear();
            match changes.cells() {
                Cells::Listed(cells) => list.extend_from_slice(cells),
                Cells::Marked(cube) => marks.copy_from_slice(cube),
            }
        }
        *count = changes.count as u32;
    }
}

impl News {
    pub(super) fn new(level: &Level) -> io::Result<Self> {
        let classes = Classes::count(level.id.men);
        Ok(Self {
            counts: vec![0; classes],
            lists: vec![Vec::new(); classes],
            marks: Plane::dirty(level.id.men, 1)?,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.counts.iter().all(|&count| count == 0)
    }

    #[inline(always)]
    pub(super) fn count(&self, class: usize) -> usize {
        self.counts[class] as usize
    }

    /// Asks for the start of a cube's list.
    #[inline(always)]
    pub(super) fn prefetch(&self, class: usize) {
        if self.counts[class] > 0 {
            self.lists[class]
                .iter()
                .step_by(16)
                .take(4)
                .for_each(prefetch);
        }
    }

    #[inline(always)]
    pub(super) fn cells(&self, class: usize) -> Cells<'_> {
        match self.counts[class] {
            0 => Cells::Listed(&[]),
            _ if self.lists[class].is_empty() => Cells::Marked(self.marks.cube(class)),
            _ => Cells::Listed(&self.lists[class]),
        }
    }

    pub(super) fn reports(&mut self) -> impl IndexedParallelIterator<Item = Report<'_>> {
        let parts = (&mut self.counts, &mut self.lists, self.marks.cubes_mut()).into_par_iter();
        parts.map(|(count, list, marks)| Report(count, list, marks))
    }
}
