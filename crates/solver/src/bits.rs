//! Cubes with one bit a cell, worked on in rows that the compiler turns into vector code.

use std::ops::Range;

use mylly_rules::util::bits::ones;

/// The 1,024 cells that differ only in the lowest ten axes.
pub type Row = [u64; ROW_WORDS];

const ROW_WORDS: usize = 16;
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
pub(super) fn put(cube: &mut [Row], cell: u32) {
    cube.as_flattened_mut()[cell as usize / 64] |= 1 << (cell % 64);
}

/// Sets a cell, and lists it if it was clear.
#[inline(always)]
pub(super) fn put_new(cube: &mut [Row], cell: u32, fresh: &mut Vec<u32>) {
    if !has(cube, cell) {
        put(cube, cell);
        fresh.push(cell);
    }
}

/// Adds `found` to row `number` of a cube, and lists the cells that were clear.
#[inline(always)]
pub(super) fn put_new_row(row: &mut Row, number: usize, found: &Row, fresh: &mut Vec<u32>) {
    let new = combine(found, row, |found, old| found & !old);
    if new.iter().fold(0, |any, word| any | word) == 0 {
        return;
    }
    *row = combine(row, &new, |old, new| old | new);
    for i in ones(filled_words(&new)) {
        let (mut word, first) = (new[i % ROW_WORDS], ((number * ROW_WORDS + i) * 64) as u32);
        // Writing four at a time and dropping the excess spares most wrong branches.
        let len = fresh.len() + word.count_ones() as usize;
        while word != 0 {
            let mut cells = [0; 4];
            for cell in &mut cells {
                *cell = first + word.trailing_zeros();
                word &= word.wrapping_sub(1);
            }
            fresh.extend_from_slice(&cells);
        }
        fresh.truncate(len);
    }
}

/// The cube of the cells that hold so many men.
pub(super) fn cells_of_size(axes: usize, men: Range<u32>) -> Vec<Row> {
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
    numbers
        .map(|number| rows[number.count_ones() as usize])
        .collect()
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

/// The cells that hold a man on each of some axes.
#[derive(Clone, Copy)]
struct Holding {
    within_row: Row,
    row_bits: usize,
}

impl Holding {
    #[inline(always)]
    fn all(axes: u32) -> Self {
        let mut within_row = [!0; ROW_WORDS];
        for axis in ones(axes % (1 << ROW_AXES)) {
            within_row = combine(&within_row, &HOLDING[axis], |a, b| a & b);
        }
        let row_bits = axes as usize >> ROW_AXES;
        Self {
            within_row,
            row_bits,
        }
    }

    #[inline(always)]
    fn row(&self, number: usize) -> &Row {
        if number & self.row_bits == self.row_bits {
            &self.within_row
        } else {
            &EMPTY_ROW
        }
    }
}

/// The cells that hold both men of any of up to three pairs of axes.
pub(super) struct HoldingAny {
    pairs: [Holding; 3],
    len: usize,
}

impl HoldingAny {
    #[inline(always)]
    pub(super) fn of(pairs: impl Iterator<Item = u32>) -> Self {
        let none = Holding {
            within_row: EMPTY_ROW,
            row_bits: 0,
        };
        let (mut all, mut len) = ([none; 3], 0);
        for pair in pairs {
            all[len] = Holding::all(pair);
            len += 1;
        }
        Self { pairs: all, len }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(super) fn row(&self, number: usize) -> Row {
        let [first, second, third] = &self.pairs;
        let mut row = *first.row(number);
        if self.len > 1 {
            row = combine(&row, second.row(number), |a, b| a | b);
        }
        if self.len > 2 {
            row = combine(&row, third.row(number), |a, b| a | b);
        }
        row
    }
}

/// Sets each row of `cube` to `op` of itself and the same row of `other`.
#[inline(always)]
pub fn update(cube: &mut [Row], other: &[Row], op: impl Fn(u64, u64) -> u64) {
    for (row, other) in cube.iter_mut().zip(other) {
        *row = combine(row, other, &op);
    }
}

/// A cube to collect bits in. It has a spare row at each end, so that a shifted row always fits.
pub(super) struct PaddedCube {
    rows: Vec<Row>,
    /// The most men in a cell that matters.
    most: u32,
}

impl PaddedCube {
    pub(super) fn new(axes: usize, most: u32) -> Self {
        let rows = vec![EMPTY_ROW; (1 << (axes - ROW_AXES)) + 2];
        Self { rows, most }
    }

    #[inline(always)]
    pub(super) fn rows(&mut self) -> &mut [Row] {
        let end = self.rows.len() - 1;
        &mut self.rows[1..end]
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.rows.as_flattened_mut().fill(0);
    }

    /// For each cell of `source` with a man on axis `from` and none on `to`, sets the cell where
    /// he has moved there. Each axis is given as its bit, or as 0 for off the board.
    ///
    /// Moving a man adds the same to the number of every cell, so it is a shift of the cube. From
    /// axis 1 to axis 7, cell 0b10 becomes 0b1000_0000, and every other cell with a man on 1 and
    /// none on 7 rises by 126 too: two words up and two bits down. So the cells that can move are
    /// masked out of each row, shifted within their words, and joined in two words further on.
    #[inline(always)]
    pub(super) fn mark_moved(&mut self, from: u32, to: u32, source: impl Fn(usize) -> Row) {
        let mut movable = Holding::all(from);
        if to.trailing_zeros() < ROW_AXES as u32 {
            let occupied = Holding::all(to).within_row;
            movable.within_row = combine(&movable.within_row, &occupied, |a, b| a & !b);
        }
        let (from, to) = (from as usize, to as usize);
        let (down, up) = (from % 64, to % 64);
        let rows = self.rows.len() - 2;
        let words = self.rows.as_flattened_mut();
        // Only rows with a man on `from` and none on `to` are visited: `free` counts through the
        // other axes, with its carries passing over these two.
        let fixed = (from | to) >> ROW_AXES;
        let mut free = 0;
        while free < rows {
            let number = free | movable.row_bits;
            free = ((free | fixed) + 1) & !fixed;
            if number.count_ones() > self.most + 1 {
                continue;
            }
            let moved = combine(&source(number), &movable.within_row, |bits, movable| {
                (bits & movable) >> down << up
            });
            let start = (number + 1) * ROW_WORDS + to / 64 - from / 64;
            let target: &mut Row = words[start..]
                .first_chunk_mut()
                .expect("a spare row follows");
            *target = combine(target, &moved, |old, new| old | new);
        }
    }
}
