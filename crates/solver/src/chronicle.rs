//! A byte for each decided cell of one cube, in far less than a byte for each cell.

use mylly_engine::tables::axes::SPREAD;
use mylly_rules::util::bits::ones;

use crate::bits::{EMPTY_ROW, Row, Rows, combine, has, list_cells, update};
use crate::changes::Cells;
use crate::kernel::kernel;
use crate::timeline::Timeline;

/// The few rounds that decide many cells are kept as binary numbers, with a cube for each digit.
/// If the first of them has the byte 9, a cell of byte 13 has the number 5, and so is set in
/// cubes 0 and 2. The other rounds are lists.
#[derive(Default)]
pub struct Chronicle {
    first: Option<u8>,
    digits: [Rows; 8],
    listed: Timeline,
}

impl Chronicle {
    /// `byte` must be below 255, and no cell may be given twice.
    #[inline]
    pub(super) fn record(&mut self, byte: u8, cells: Cells) {
        match cells {
            Cells::Listed([]) => {}
            Cells::Listed(cells) => kernel!(self.listed.push(byte, cells)),
            Cells::Marked(cube) => match byte.checked_sub(*self.first.get_or_insert(byte)) {
                Some(later) => kernel!(for digit in ones(u32::from(later) + 1) {
                    if self.digits[digit].is_empty() {
                        self.digits[digit] = Rows::empty(cube.len());
                    }
                    update(&mut self.digits[digit], cube, |a, b| a | b);
                }),
                None => {
                    let mut cells = Vec::new();
                    list_cells(cube, &mut cells);
                    self.record(byte, Cells::Listed(&cells));
                }
            },
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.first.is_none() && self.listed.len() == 0
    }

    /// Writes the byte of each cell, and `blank` for those that have none or are `exempt`.
    pub fn fill(&self, cube: &mut [u8], blank: u8, exempt: Option<&[Row]>) {
        kernel!({
            cube.fill(blank);
            if let Some(first) = self.first {
                for (number, block) in cube.as_chunks_mut().0.iter_mut().enumerate() {
                    let exempt = exempt.map_or(&EMPTY_ROW, |cube| &cube[number]);
                    self.fill_row((number, exempt), block, [first, blank]);
                }
            }
            self.listed.for_each(
                #[inline(always)]
                |byte, cell| {
                    if !exempt.is_some_and(|exempt| has(exempt, cell)) {
                        cube[cell as usize] = byte;
                    }
                },
            );
        })
    }

    #[inline(always)]
    fn fill_row(
        &self,
        (number, exempt): (usize, &Row),
        block: &mut [u8; 1024],
        [first, blank]: [u8; 2],
    ) {
        let mut numbers = None;
        for (digit, cube) in self.digits.iter().enumerate() {
            let row = combine(cube.get(number).unwrap_or(&EMPTY_ROW), exempt, |a, b| {
                a & !b
            });
            if row.iter().fold(0, |any, word| any | word) != 0 {
                let numbers: &mut [u64; 128] = numbers.get_or_insert([0; _]);
                for (eights, word) in numbers.as_chunks_mut::<8>().0.iter_mut().zip(row) {
                    for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
                        *eight |= SPREAD[usize::from(bits)] << digit;
                    }
                }
            }
        }
        if let Some(numbers) = &numbers {
            let numbers = numbers.map(u64::to_le_bytes);
            for (byte, &number) in block.iter_mut().zip(numbers.as_flattened()) {
                *byte = match number {
                    0 => blank,
                    _ => first.wrapping_add(number - 1),
                };
            }
        }
    }
}
