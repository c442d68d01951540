//! Cubes with one bit a cell, worked on in rows that the compiler turns into vector code.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::{Pod, Zeroable};
use mylly_rules::util::bits::ones;
use mylly_rules::util::cpu::prefetch;

use crate::kernel::kernel;

/// The 1,024 cells that differ only in the lowest ten axes.
pub type Row = [u64; ROW_WORDS];

pub(super) const ROW_WORDS: usize = 16;
pub(super) const WORD_AXES: usize = 6;
pub(super) const ROW_AXES: usize = 10;
pub const EMPTY_ROW: Row = [0; ROW_WORDS];

/// For each axis of a row, the cells that hold a man on it.
pub(super) static HOLDING: [Row; ROW_AXES] = {
    let mut rows = [EMPTY_ROW; ROW_AXES];
    let mut step = 0;
    while step < ROW_AXES << ROW_AXES {
        let (axis, cell) = (step >> ROW_AXES, step % (1 << ROW_AXES));
        rows[axis][cell / 64] |= (cell as u64 >> axis & 1) << (cell % 64);
        step += 1;
    }
    rows
};

/// For each number of men, the cells of a word that have so many.
const WORD_SIZES: [u64; WORD_AXES + 1] = {
    let (mut words, mut cell) = ([0; _], 0u32);
    while cell < 64 {
        words[cell.count_ones() as usize] |= 1 << cell;
        cell += 1;
    }
    words
};

/// Rows that start on a cache line, so that no vector straddles two.
#[derive(Clone, Default)]
pub struct Rows(Vec<AlignedRow>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct AlignedRow(Row);

impl Rows {
    pub fn empty(rows: usize) -> Self {
        Self(vec![AlignedRow(EMPTY_ROW); rows])
    }
}

impl Deref for Rows {
    type Target = [Row];

    #[inline(always)]
    fn deref(&self) -> &[Row] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Rows {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Row] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

#[inline(always)]
pub(super) fn clear(cube: &mut [Row]) {
    cube.as_flattened_mut().fill(0);
}

#[inline(always)]
pub(super) fn combine(left: &Row, right: &Row, op: impl Fn(u64, u64) -> u64) -> Row {
    let mut row = EMPTY_ROW;
    for i in 0..ROW_WORDS {
        row[i] = op(left[i], right[i]);
    }
    row
}

#[inline(always)]
pub fn has(cube: &[Row], cell: u32) -> bool {
    cube.as_flattened()[cell as usize / 64] >> (cell % 64) & 1 != 0
}

#[inline(always)]
pub(super) fn prefetch_cell(cube: &[Row], cell: u32) {
    prefetch(&cube.as_flattened()[cell as usize / 64]);
}

#[inline(always)]
pub(super) fn put(cube: &mut [Row], cell: u32) {
    cube.as_flattened_mut()[cell as usize / 64] |= 1 << (cell % 64);
}

#[inline(always)]
pub(super) fn set(cube: &mut [Row], cell: u32, value: bool) {
    let word = &mut cube.as_flattened_mut()[cell as usize / 64];
    *word = *word & !(1 << (cell % 64)) | u64::from(value) << (cell % 64);
}

/// Adds the cells of `cube` to a list, in ascending order.
pub(super) fn list_cells(cube: &[Row], cells: &mut Vec<u32>) {
    kernel!(for (number, row) in cube.iter().enumerate() {
        for i in ones(filled_words(row)) {
            let (mut word, first) = (row[i % ROW_WORDS], ((number * ROW_WORDS + i) * 64) as u32);
            // Writing four at a time and dropping the excess spares most wrong branches.
            let len = cells.len() + word.count_ones() as usize;
            while word != 0 {
                let mut four = [0; 4];
                for cell in &mut four {
                    *cell = first + word.trailing_zeros();
                    word &= word.wrapping_sub(1);
                }
                cells.extend_from_slice(&four);
            }
            cells.truncate(len);
        }
    })
}

/// How many cells of `cube` are set, by their number of men.
pub(super) fn count_by_size(cube: &[Row]) -> [u64; 25] {
    let mut counts = [0; 25];
    kernel!(
        for (number, &word) in cube.as_flattened().iter().enumerate() {
            if word != 0 {
                let counts = &mut counts[number.count_ones() as usize..][..WORD_SIZES.len()];
                for (count, sized) in counts.iter_mut().zip(WORD_SIZES) {
                    *count += u64::from((word & sized).count_ones());
                }
            }
        }
    );
    counts
}

/// A bit for each number of men that a cell of `row` has on the row's own axes.
#[inline(always)]
pub(super) fn sizes_in(row: &Row) -> u32 {
    let (mut by_place, mut sizes) = ([0; ROW_AXES - WORD_AXES + 1], 0);
    for (i, word) in row.iter().enumerate() {
        by_place[i.count_ones() as usize] |= word;
    }
    for (above, word) in by_place.into_iter().enumerate() {
        for (men, sized) in WORD_SIZES.into_iter().enumerate() {
            sizes |= u32::from(word & sized != 0) << (above + men);
        }
    }
    sizes
}

/// The cube of the cells that hold so many men.
pub(super) fn cells_of_size(axes: usize, men: Range<u32>) -> Rows {
    let row_above = |above: u32| {
        let mut row = [EMPTY_ROW];
        let sized = |cell: &u32| men.contains(&(above + cell.count_ones()));
        (0..1 << ROW_AXES)
            .filter(sized)
            .for_each(|cell| put(&mut row, cell));
        row[0]
    };
    let rows: Vec<_> = (0..=(axes - ROW_AXES) as u32).map(row_above).collect();
    let numbers = 0..1usize << (axes - ROW_AXES);
    Rows(Vec::from_iter(numbers.map(|number| {
        AlignedRow(rows[number.count_ones() as usize])
    })))
}

/// Visits the cells of `cube` that are set and have at most `most` men. It is quick if those are few.
#[inline(always)]
pub(super) fn for_each_cell(cube: &[Row], most: u32, mut visit: impl FnMut(u32)) {
    /// For each number of men, the cells of a row that have no more.
    static AT_MOST: [Row; ROW_AXES + 1] = {
        let mut rows = [EMPTY_ROW; _];
        let mut step = 0;
        while step < rows.len() << ROW_AXES {
            let (men, cell) = (step >> ROW_AXES, step % (1 << ROW_AXES));
            rows[men][cell / 64] |= ((cell.count_ones() as usize <= men) as u64) << (cell % 64);
            step += 1;
        }
        rows
    };
    for (number, row) in (0u32..).zip(cube) {
        let Some(men) = most.checked_sub(number.count_ones()) else {
            continue;
        };
        let cells = combine(row, &AT_MOST[ROW_AXES.min(men as usize)], |a, b| a & b);
        for i in ones(filled_words(&cells)) {
            let mut word = cells[i % ROW_WORDS];
            while word != 0 {
                visit((number << ROW_AXES) + 64 * i as u32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}

/// A bit for each word that is not zero.
#[inline(always)]
fn filled_words(row: &Row) -> u32 {
    let mut words = 0;
    for (i, &word) in row.iter().enumerate() {
        words |= u32::from(word != 0) << i;
    }
    words
}

/// The cells of a row that hold a man on each of those `axes` that lie within a row.
#[inline(always)]
pub(super) fn holding(axes: u32) -> Row {
    let mut row = [!0; ROW_WORDS];
    for axis in ones(axes % (1 << ROW_AXES)) {
        row = combine(&row, &HOLDING[axis], |a, b| a & b);
    }
    row
}

/// Sets each row of `cube` to `op` of itself and the same row of `other`.
#[inline(always)]
pub fn update(cube: &mut [Row], other: &[Row], op: impl Fn(u64, u64) -> u64) {
    for (row, other) in cube.iter_mut().zip(other) {
        *row = combine(row, other, &op);
    }
}

/// A cube to collect bits in. It has a spare row before it, and a spare cube after it.
pub(super) struct PaddedCube(Rows);

impl PaddedCube {
    pub(super) fn new(rows: usize) -> Self {
        Self(Rows::empty(1 + 2 * rows))
    }

    #[inline(always)]
    pub(super) fn rows(&mut self) -> &mut [Row] {
        let len = self.0.len() / 2;
        &mut self.0[1..=len]
    }

    #[inline(always)]
    pub(super) fn with_spare_cube(&mut self) -> &mut [Row] {
        &mut self.0[1..]
    }

    /// With the spare row before the cube.
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        clear(self.rows());
    }
}
