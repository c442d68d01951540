//! A block is the 1,024 cells that differ in the lowest ten axes, and the unit of decoding.
//!
//! Its bytes are coded in order of the guest's men. One man more is nearly always better for him,
//! so the cells with one man fewer, a cell's *parents*, predict it well.

use std::ops::Range;

use crate::tables::Header;

/// The places of a block's bytes, by their number of set bits and then by size.
pub struct Order {
    pub places: [u16; 1024],
    /// The inverse of `places`.
    turns: [u16; 1024],
    /// For each number of set bits, the turn of the first place that has so many or more.
    firsts: [u16; 16],
}

impl Order {
    pub const fn of(bytes: usize) -> Self {
        let mut order = Self {
            places: [0; 1024],
            turns: [0; 1024],
            firsts: [0; 16],
        };
        let (mut step, mut turn) = (0, 0);
        while step < 16 * bytes {
            let (men, place) = (step / bytes, step % bytes);
            if place == 0 {
                order.firsts[men] = turn;
            }
            if place.count_ones() as usize == men {
                order.places[turn as usize] = place as u16;
                order.turns[place] = turn;
                turn += 1;
            }
            step += 1;
        }
        order
    }

    /// When the byte at `place` is coded.
    #[inline(always)]
    pub fn turn(&self, place: usize) -> usize {
        self.turns[place].into()
    }

    /// The places that have so many set bits.
    #[inline(always)]
    pub fn places_with(&self, men: u32) -> &[u16] {
        &self.places[self.first_with(men)..self.first_with(men + 1)]
    }

    #[inline(always)]
    fn first_with(&self, men: u32) -> usize {
        self.firsts[men as usize].into()
    }
}

/// Which cells of a block are stored.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The guest's men on the axes above the block's own.
    pub above: u32,
    fewest: u32,
    most: u32,
}

impl Shape {
    /// The shape of block `number`, counted through the whole file or from the start of its cube.
    #[inline(always)]
    pub fn of(header: &Header, number: usize) -> Self {
        let above = (number % header.id.blocks_per_cube()).count_ones();
        let guests = header.id.guests(header.limit);
        Self {
            above,
            fewest: *guests.start(),
            most: *guests.end(),
        }
    }

    /// How many men on the block's own axes make a stored cell.
    #[inline(always)]
    pub fn men(self) -> Range<u32> {
        self.fewest.saturating_sub(self.above)..(self.most + 1).saturating_sub(self.above)
    }
}

/// A block in which nothing needs to be coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniform {
    /// No cell is won, or none is lost.
    Blank,
    /// Every cell is won.
    Full,
}

/// The layout and the contexts of one kind of table.
pub trait Coding {
    type Block: AsRef<[u8]> + AsMut<[u8]> + bytemuck::Pod;
    const ZEROS: Self::Block;
    const BYTES: usize = size_of::<Self::Block>();
    const BLANK: u8;

    /// How many contexts a file has, with room for so many men a side.
    fn contexts(men: u32) -> usize;

    fn order() -> &'static Order;

    /// The numbers of set bits in the places of the coded bytes.
    fn coded(shape: Shape) -> Range<u32>;

    /// Gives the cells that are not stored the contents that the decoder assumes.
    fn tidy(block: &mut Self::Block, shape: Shape) -> Option<Uniform>;

    /// The context of the byte at `place`, whose first cell has `men` men in all.
    fn context(block: &Self::Block, place: usize, men: u32) -> usize;

    /// When the byte at `place` is coded.
    #[inline(always)]
    fn turn(place: usize) -> usize {
        Self::order().turn(place)
    }

    /// The turns of all coded bytes.
    #[inline(always)]
    fn turns(shape: Shape) -> Range<usize> {
        let coded = Self::coded(shape);
        Self::order().first_with(coded.start)..Self::order().first_with(coded.end)
    }

    /// Replaces the byte of each of `turns` by what `code` makes of its context and itself. The
    /// decoder walks so, and the tests check the encoder's quicker way against it.
    #[inline(always)]
    fn scan(
        block: &mut Self::Block,
        shape: Shape,
        turns: Range<usize>,
        mut code: impl FnMut(usize, u8) -> u8,
    ) {
        let order = Self::order();
        for men in Self::coded(shape) {
            let first = order.first_with(men).max(turns.start);
            for turn in first..order.first_with(men + 1).min(turns.end) {
                let place = usize::from(order.places[turn % 1024]) % Self::BYTES;
                let context = Self::context(block, place, shape.above + men);
                let byte = &mut block.as_mut()[place];
                *byte = code(context, *byte);
            }
        }
    }
}
