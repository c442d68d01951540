//! The contexts of a whole block at once.
//!
//! A decoder must find each context from the bytes before it. An encoder has all the bytes, so it
//! can use vectors. [`Coding::scan`] is the plain way to the same symbols.

use mylly_engine::tables::NOT_LOST;
use mylly_engine::tables::format::block::{Coding, Shape};
use mylly_engine::tables::format::codings::{Losses, PARENT_CLASSES, SIBLING_CLASSES, Wins};
use mylly_engine::tables::format::countdown::{self, Countdown};

use crate::bits::{HOLDING, ROW_WORDS, Row};

pub trait Symbols: Coding {
    /// Visits the context and the byte of each symbol of a tidied block, in the order of coding.
    fn for_each_symbol(block: &Self::Block, shape: Shape, visit: impl FnMut(usize, u8));
}

/// Visits the place of each coded byte, with the men of its first cell.
#[inline(always)]
fn for_each_place<C: Coding>(shape: Shape, mut visit: impl FnMut(usize, usize)) {
    for men in C::coded(shape) {
        for &place in C::order().places_with(men) {
            visit(usize::from(place) % C::BYTES, (shape.above + men) as usize);
        }
    }
}

/// For each byte of a block of bits, the AND of its parents.
#[inline(always)]
fn and_of_parents(block: &[u8; 128]) -> [u8; 128] {
    let words: Row = std::array::from_fn(|i| u64::from_le_bytes(block.as_chunks().0[i]));
    let mut all = [u64::MAX; ROW_WORDS];
    for (i, all) in all.iter_mut().enumerate() {
        for (axis, holding) in (3..6).zip(&HOLDING[3..]) {
            *all &= words[i] << (1 << axis) | !holding[0];
        }
        for stride in [1, 2, 4, 8] {
            *all &= if i & stride == 0 {
                u64::MAX
            } else {
                words[i ^ stride]
            };
        }
    }
    bytemuck::cast(all.map(u64::to_le_bytes))
}

impl Symbols for Wins {
    #[inline(always)]
    fn for_each_symbol(block: &[u8; 128], shape: Shape, mut visit: impl FnMut(usize, u8)) {
        let won = and_of_parents(block);
        for_each_place::<Self>(
            shape,
            #[inline(always)]
            |place, men| visit(men * 256 + usize::from(won[place]), block[place]),
        );
    }
}

/// For each axis of a block, 255 at the places that have a parent along it. And 255 at those whose
/// sibling lies as far back as that parent would.
static RELATIVES: [[[u8; 1024]; 2]; 10] = {
    let (mut masks, mut step) = ([[[0; 1024]; 2]; 10], 0);
    while step < 10 * 1024 {
        let (axis, place) = (step / 1024, step % 1024);
        let movable: usize = place & (place + 1);
        masks[axis][0][place] = 255 * (place >> axis & 1) as u8;
        masks[axis][1][place] = 255 * (movable.trailing_zeros() as usize == axis + 1) as u8;
        step += 1;
    }
    masks
};

/// The two parts of [`Losses::context`], in steps that have no branch and no table.
#[inline(always)]
fn class_of(parent: u8, sibling: u8) -> [u8; 2] {
    let parent_class =
        parent.min(24 + parent.saturating_sub(24) / 4).min(38) + u8::from(parent == NOT_LOST);
    let (above, below) = (
        sibling.saturating_sub(parent),
        parent.saturating_sub(sibling),
    );
    let difference = above.saturating_add(6).saturating_sub(below);
    let steps = [1, 14, 17, 23].map(|step| u8::from(difference >= step));
    let compared = difference.saturating_sub(2).min(10) + steps[0] + steps[1] + steps[2] + steps[3];
    let compared = if parent == NOT_LOST {
        sibling.min(42) / 3
    } else {
        compared
    };
    let compared = if sibling == NOT_LOST { 15 } else { compared };
    [parent_class, compared]
}

impl Symbols for Losses {
    #[inline(always)]
    fn for_each_symbol(block: &[u8; 1024], shape: Shape, mut visit: impl FnMut(usize, u8)) {
        let mut padded = [0; 512 + 1024];
        padded[512..].copy_from_slice(block);
        let (mut of_parents, mut of_siblings) = ([0; 1024], [0; 1024]);
        for place in 0..1024 {
            let (mut parent, mut sibling) = (0, 0);
            for (axis, [parents, siblings]) in RELATIVES.iter().enumerate() {
                let back = padded[512 - (1 << axis) + place];
                (parent, sibling) = (
                    parent.max(back & parents[place]),
                    sibling | back & siblings[place],
                );
            }
            [of_parents[place], of_siblings[place]] = class_of(parent, sibling);
        }
        for_each_place::<Self>(
            shape,
            #[inline(always)]
            |place, men| {
                let class = (men - 3) * PARENT_CLASSES + usize::from(of_parents[place]);
                visit(
                    class * SIBLING_CLASSES + usize::from(of_siblings[place]),
                    block[place],
                )
            },
        );
    }
}

impl Symbols for Countdown {
    #[inline(always)]
    fn for_each_symbol(block: &[u8; 1024], shape: Shape, mut visit: impl FnMut(usize, u8)) {
        let groups = block.as_chunks().0;
        let zeros = std::array::from_fn(|group| !countdown::mask(groups[group]));
        let zeros_in_parents = and_of_parents(&zeros);
        for_each_place::<Wins>(
            shape,
            #[inline(always)]
            |group, _| {
                visit((!zeros_in_parents[group]).into(), !zeros[group]);
                if zeros[group] != u8::MAX {
                    let (parents, mut cells) = (countdown::parents(block, group), groups[group]);
                    countdown::scan_cells(&mut cells, (!zeros[group], parents), |context, byte| {
                        visit(context, byte);
                        byte
                    });
                }
            },
        );
    }
}
