//! The way from the cube that a move leads to, back into the cube that it is made in.

use mylly_engine::tables::{Axes, Classes};
use mylly_rules::PointSet;
use mylly_rules::geometry::ALL;
use mylly_rules::util::bits::ones;

use crate::bits::{Row, for_each_cell, put};
use crate::kernel::kernel;

/// The *far* cube of the owner's men after a move or a capture, seen from the *near* one before it.
#[derive(Clone)]
pub struct Link {
    class: u32,
    pub(super) far_axes: u8,
    pub(super) near_axes: u8,
    /// The near axis of the point that a man of the owner has entered, or else `near_axes`.
    pub(super) entered: u8,
    /// How many men the move takes, if it can.
    pub(super) takes: u8,
    /// For each far axis, the near one. The point that a man of the owner has left has none, and
    /// gets `near_axes`, which is above them all.
    pub(super) images: [u8; 24],
}

impl Link {
    #[inline(always)]
    pub(super) fn new(near: &Axes, [before, after]: [PointSet; 2], takes: u8) -> Self {
        let (class, least, symmetry) = Classes::locate(after);
        let (far, near_axes) = (Axes::around(least, near.spokes), near.count() as u8);
        let mut images = [near_axes; 24];
        for point in ones(ALL & !(before | after)) {
            images[far.axis(symmetry.apply(1 << point)) % 24] = near.axis(1 << point) as u8;
        }
        let entered = ones(after & !before).next();
        Self {
            class: class as u32,
            far_axes: far.count() as u8,
            near_axes,
            entered: entered.map_or(near_axes, |point| near.axis(1 << point) as u8),
            takes,
            images,
        }
    }

    /// The class of the owner's men afterwards.
    #[inline(always)]
    pub(super) fn class(&self) -> usize {
        self.class as usize
    }

    /// Adds the near cell of each of `cells` to a list. One with a man on the point that the owner
    /// has left comes out beyond the near cube, at less than twice its size.
    #[inline(always)]
    pub(super) fn rename(&self, cells: &[u32], table: &mut CellTable, near: &mut Vec<u32>) {
        if cells.len() < 32 + (1 << self.far_axes >> 11) {
            let len = near.len() + cells.len();
            for first in (0..cells.len()).step_by(8) {
                let (mut far, mut renamed) = ([0; 8], [0; 8]);
                for (lane, cell) in far.iter_mut().enumerate() {
                    *cell = cells[(first + lane).min(cells.len() - 1)];
                }
                for &image in &self.images[..self.far_axes.into()] {
                    for (far, renamed) in far.iter_mut().zip(&mut renamed) {
                        (*renamed, *far) = (*renamed | (*far & 1) << (image % 32), *far >> 1);
                    }
                }
                near.extend(renamed);
            }
            near.truncate(len);
        } else {
            near.extend(cells.iter().copied().map(table.of(self)));
        }
    }

    #[inline(always)]
    fn bits(&self) -> [u32; 24] {
        let mut bits = [0; 24];
        for (bit, &image) in bits.iter_mut().zip(&self.images) {
            *bit = 1 << (image % 32);
        }
        bits
    }

    /// Sets the near cell of each of `cells`, in a cube that is twice as large as the near one.
    pub(super) fn put_listed(&self, cells: &[u32], near: &mut [Row], table: &mut CellTable) {
        kernel!({
            let table = table.of(self);
            cells.iter().for_each(|&cell| put(near, table(cell)));
        })
    }

    /// The same for each cell of `far` that has at most `most` men.
    pub(super) fn put_marked(
        &self,
        far: &[Row],
        most: u32,
        near: &mut [Row],
        table: &mut CellTable,
    ) {
        kernel!({
            let table = table.of(self);
            for_each_cell(
                far,
                most,
                #[inline(always)]
                |cell| put(near, table(cell)),
            );
        })
    }
}

/// Renames the axes of a cell in two look-ups.
pub(super) struct CellTable {
    low: [u32; 256],
    high: Vec<u32>,
}

impl CellTable {
    pub(super) fn new() -> Self {
        Self {
            low: [0; 256],
            high: Vec::new(),
        }
    }

    /// What gives the near cell of a far one.
    #[inline(always)]
    pub(super) fn of(&mut self, link: &Link) -> impl Fn(u32) -> u32 {
        let (bits, far_axes) = (link.bits(), usize::from(link.far_axes));
        self.high.resize(1 << (far_axes - 8), 0);
        fill_sums(&mut self.low, &bits[..8]);
        fill_sums(&mut self.high, &bits[8..far_axes]);
        let (low, high) = (&self.low, &self.high[..]);
        move |far| low[far as usize % 256] | high[far as usize / 256]
    }
}

/// Makes entry `i` the union of those `parts` that the bits of `i` pick.
#[inline(always)]
fn fill_sums(table: &mut [u32], parts: &[u32]) {
    let (a, b, c) = (parts[0], parts[1], parts[2]);
    table[..8].copy_from_slice(&[0, a, b, a | b, c, a | c, b | c, a | b | c]);
    let eights = table.as_chunks_mut::<8>().0;
    for (bit, part) in parts[3..].iter().enumerate() {
        let (known, rest) = eights.split_at_mut(1 << bit);
        for (known, new) in known.iter().zip(rest) {
            let mut sums = *known;
            for sum in &mut sums {
                *sum |= part;
            }
            *new = sums;
        }
    }
}
