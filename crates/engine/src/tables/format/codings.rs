//! How blocks of wins and blocks of losses are laid out and predicted.

use std::ops::Range;

use mylly_rules::util::bits::ones;

use super::block::{Coding, Order, Shape, Uniform};
use super::classes::MAX_MEN;

/// In a table of losses, the byte of a cell that is not lost. Others are half the plies, and
/// in a table of distances the plies themselves.
pub const NOT_LOST: u8 = u8::MAX;

/// One bit a cell. The context of eight cells is which of them are won in all their parents.
pub struct Wins;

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
    #[inline(always)]
    fn stored(shape: Shape) -> [u8; 128] {
        let men = shape.men();
        let (too_few, allowed) = (&FEWER[men.start as usize], &FEWER[men.end as usize]);
        std::array::from_fn(|place| allowed[place] & !too_few[place])
    }
}

impl Coding for Wins {
    type Block = [u8; 128];
    const ZEROS: Self::Block = [0; _];
    const BLANK: u8 = 0;

    fn contexts(men: u32) -> usize {
        (men as usize + 1) * 256
    }

    #[inline(always)]
    fn order() -> &'static Order {
        static ORDER: Order = Order::of(Wins::BYTES);
        &ORDER
    }

    #[inline(always)]
    fn coded(shape: Shape) -> Range<u32> {
        0..shape.men().end
    }

    #[inline(always)]
    fn tidy(block: &mut Self::Block, shape: Shape) -> Option<Uniform> {
        let stored = Self::stored(shape);
        *block = std::array::from_fn(|place| block[place] & stored[place]);
        if *block == Self::ZEROS {
            return Some(Uniform::Blank);
        }
        if *block == stored {
            return Some(Uniform::Full);
        }
        let too_few = FEWER[shape.men().start as usize];
        *block = std::array::from_fn(|place| block[place] | too_few[place]);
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
pub struct Losses;

pub const PARENT_CLASSES: usize = 40;
pub const SIBLING_CLASSES: usize = 16;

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
    const BLANK: u8 = NOT_LOST;

    fn contexts(men: u32) -> usize {
        (men as usize - 2) * PARENT_CLASSES * SIBLING_CLASSES
    }

    #[inline(always)]
    fn order() -> &'static Order {
        static ORDER: Order = Order::of(Losses::BYTES);
        &ORDER
    }

    #[inline(always)]
    fn coded(shape: Shape) -> Range<u32> {
        shape.men()
    }

    #[inline(always)]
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
