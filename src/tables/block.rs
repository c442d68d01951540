//! A block is the 1,024 cells that differ in the lowest ten axes, and the unit of decoding.
//!
//! Its bytes are coded in order of the guest's men. One man more is nearly always better for him,
//! so the cells with one man fewer, a cell's *parents*, predict it well.

use std::ops::Range;

use super::axes::ones;
use super::classes::MAX_MEN;
use super::header::Header;

pub(super) const BLOCK_AXES: u32 = 10;

/// In a table of losses, the byte of a cell that is not lost. Others are half the plies.
pub(crate) const NOT_LOST: u8 = u8::MAX;

/// The places of a block's bytes, by their number of set bits and then by size.
pub(super) struct Order {
    places: [u16; 1024],
    /// The inverse of `places`.
    turns: [u16; 1024],
    /// For each number of set bits, the turn of the first place that has so many or more.
    firsts: [u16; 16],
}

impl Order {
    const fn of(bytes: usize) -> Self {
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
    pub(super) fn turn(&self, place: usize) -> usize {
        self.turns[place].into()
    }

    #[inline(always)]
    fn first_with(&self, men: u32) -> usize {
        self.firsts[men as usize].into()
    }
}

/// Which cells of a block are stored.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The guest's men on the axes above the block's own.
    above: u32,
    fewest: u32,
    most: u32,
}

impl Shape {
    /// The shape of block `number`, counted through the whole file or from the start of its cube.
    #[inline(always)]
    pub(super) fn of(header: &Header, number: usize) -> Self {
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
    pub(super) fn men(self) -> Range<u32> {
        self.fewest.saturating_sub(self.above)..(self.most + 1).saturating_sub(self.above)
    }
}

/// A block in which nothing needs to be coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Uniform {
    /// No cell is won, or none is lost.
    Blank,
    /// Every cell is won.
    Full,
}

/// The layout and the contexts of one kind of table.
pub(super) trait Coding {
    type Block: AsRef<[u8]> + AsMut<[u8]> + Copy;
    const ZEROS: Self::Block;
    const BYTES: usize = size_of::<Self::Block>();
    const CONTEXTS: usize;
    const BLANK: u8;

    fn order() -> &'static Order;

    /// The numbers of set bits in the places of the coded bytes.
    fn coded(shape: Shape) -> Range<u32>;

    /// Gives the cells that are not stored the contents that the decoder assumes.
    fn tidy(block: &mut Self::Block, shape: Shape) -> Option<Uniform>;

    /// The context of the byte at `place`, whose first cell has `men` men in all.
    fn context(block: &Self::Block, place: usize, men: u32) -> usize;

    /// The turns of all coded bytes.
    #[inline(always)]
    fn turns(shape: Shape) -> Range<usize> {
        let coded = Self::coded(shape);
        Self::order().first_with(coded.start)..Self::order().first_with(coded.end)
    }

    /// Replaces the byte of each of `turns` by what `code` makes of its context and itself. This
    /// one walk serves counting, encoding and decoding.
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

/// One bit a cell. The context of eight cells is which of them are won in all their parents.
pub(super) struct Wins;

/// For each number of men, the cells of a block of wins that have fewer.
static FEWER: [[u8; 128]; MAX_MEN as usize + 2] = {
    let mut masks = [[0; 128]; _];
    let mut step = 0;
    while step < masks.len() * 1024 {
        let (men, cell) = (step / 1024, step % 1024);
        masks[men][cell / 8] |= (((cell.count_ones() as usize) < men) as u8) << (cell % 8);
        step += 1;
    }
    masks
};

impl Wins {
    /// The stored cells of a block.
    pub(super) fn stored(shape: Shape) -> [u8; 128] {
        let men = shape.men();
        let (too_few, allowed) = (&FEWER[men.start as usize], &FEWER[men.end as usize]);
        std::array::from_fn(|place| allowed[place] & !too_few[place])
    }
}

impl Coding for Wins {
    type Block = [u8; 128];
    const ZEROS: Self::Block = [0; _];
    const CONTEXTS: usize = (MAX_MEN as usize + 1) * 256;
    const BLANK: u8 = 0;

    #[inline(always)]
    fn order() -> &'static Order {
        static ORDER: Order = Order::of(Wins::BYTES);
        &ORDER
    }

    #[inline(always)]
    fn coded(shape: Shape) -> Range<u32> {
        0..shape.men().end
    }

    fn tidy(block: &mut Self::Block, shape: Shape) -> Option<Uniform> {
        let stored = Self::stored(shape);
        block
            .iter_mut()
            .zip(stored)
            .for_each(|(byte, stored)| *byte &= stored);
        if *block == Self::ZEROS {
            return Some(Uniform::Blank);
        }
        if *block == stored {
            return Some(Uniform::Full);
        }
        let too_few = FEWER[shape.men().start as usize];
        block
            .iter_mut()
            .zip(too_few)
            .for_each(|(byte, won)| *byte |= won);
        None
    }

    #[inline(always)]
    fn context(block: &Self::Block, place: usize, men: u32) -> usize {
        let mut won = u8::MAX;
        for axis in ones(place as u32) {
            won &= block[(place ^ 1 << axis) % Self::BYTES];
        }
        men as usize * 256 + usize::from(won)
    }
}

/// One byte a cell. The context is the slowest loss among the parents, and how a *sibling*
/// compares with that: the cell in which the lowest man that can has stepped down one axis.
pub(super) struct Losses;

const PARENT_CLASSES: usize = 40;
const SIBLING_CLASSES: usize = 16;

static PARENT_CLASS: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            exact @ 0..24 => exact,
            long @ 24..84 => 24 + (long - 24) / 4,
            NOT_LOST => 39,
            _ => 38,
        };
        byte += 1;
    }
    classes
};

/// By the sibling's byte less the parent's, plus 255.
static DIFFERENCE_CLASS: [u8; 512] = {
    let mut classes = [0; 512];
    let mut place = 0;
    while place < 512 {
        classes[place] = match place as i32 - 255 {
            ..=-6 => 0,
            -5..=-4 => 1,
            near @ -3..=5 => (near + 5) as u8,
            6..=7 => 11,
            8..=10 => 12,
            11..=16 => 13,
            _ => 14,
        };
        place += 1;
    }
    classes
};

impl Coding for Losses {
    type Block = [u8; 1024];
    const ZEROS: Self::Block = [0; _];
    const CONTEXTS: usize = (MAX_MEN as usize - 2) * PARENT_CLASSES * SIBLING_CLASSES;
    const BLANK: u8 = NOT_LOST;

    #[inline(always)]
    fn order() -> &'static Order {
        static ORDER: Order = Order::of(Losses::BYTES);
        &ORDER
    }

    #[inline(always)]
    fn coded(shape: Shape) -> Range<u32> {
        shape.men()
    }

    fn tidy(block: &mut Self::Block, shape: Shape) -> Option<Uniform> {
        let (places, turns) = (&Self::order().places, Self::turns(shape));
        let mut stored = places[turns.clone()].iter();
        if stored.all(|&place| block[usize::from(place)] == NOT_LOST) {
            return Some(Uniform::Blank);
        }
        places[..turns.start]
            .iter()
            .for_each(|&place| block[usize::from(place)] = 0);
        None
    }

    #[inline(always)]
    fn context(block: &Self::Block, place: usize, men: u32) -> usize {
        let mut parent = 0;
        for axis in ones(place as u32) {
            parent = block[(place ^ 1 << axis) % Self::BYTES].max(parent);
        }
        let movable = place & (place + 1);
        let man = movable & movable.wrapping_neg();
        let sibling = if man == 0 {
            0
        } else {
            block[(place - man / 2) % Self::BYTES]
        };

        let compared = DIFFERENCE_CLASS[usize::from(sibling) + 255 - usize::from(parent)];
        let compared = if parent == NOT_LOST {
            (sibling / 3).min(14)
        } else {
            compared
        };
        let compared = if sibling == NOT_LOST { 15 } else { compared };
        let class =
            (men as usize - 3) * PARENT_CLASSES + usize::from(PARENT_CLASS[usize::from(parent)]);
        class * SIBLING_CLASSES + usize::from(compared)
    }
}
