//! A cube has one cell for each subset of the points that one side's men leave free.

use mylly_rules::PointSet;
use mylly_rules::geometry::{ALL, Pairs, anticlockwise, clockwise, inward, outward};
use mylly_rules::util::bits::ones;

/// Each bit of a byte, as a byte of a word.
pub static SPREAD: [u64; 256] = {
    let mut words = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        words[byte] = words[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    words
};

/// How much a man of the other side on each point would matter to the value; `men` weigh most.
/// The weights were fitted to make the files small, and are part of their format.
#[inline(always)]
fn weights(men: PointSet, spokes: PointSet) -> [[u8; 8]; 3] {
    let free = ALL & !men;
    let (own, open) = (Pairs::of(men, spokes), Pairs::of(free, spokes));
    let terms = [
        (32, men),
        (4, own.any()),
        (4, own.closed_by_slide(men, spokes)),
        (3, open.around | open.ahead),
        (3, open.behind),
        (3, open.across),
        (2, clockwise(free)),
        (2, anticlockwise(free)),
        (2, outward(free, spokes)),
        (2, inward(free, spokes)),
    ];
    let mut rings = [0u64; 3];
    for (weight, set) in terms {
        for (ring, pattern) in rings.iter_mut().zip(set.to_le_bytes()) {
            *ring += weight * SPREAD[usize::from(pattern)];
        }
    }
    rings.map(u64::to_le_bytes)
}

/// Which free point each bit of a cell's number stands for.
#[derive(Clone)]
pub struct Axes {
    len: usize,
    /// The points that are joined across the rings.
    pub spokes: PointSet,
    points: [u8; 32],
    axes: [u8; 32],
}

impl Axes {
    /// The axes of the cube that belongs to `men`. The points that matter least come first, so
    /// that cells near each other have like values.
    #[inline(always)]
    pub fn around(men: PointSet, spokes: PointSet) -> Self {
        let weights = weights(men, spokes);
        let mut keys = [0i16; 24];
        for (point, &weight) in weights.as_flattened().iter().enumerate() {
            keys[point] = i16::from(weight) << 5 | point as i16;
        }
        let mut ranks = [0i16; 24];
        for key in keys {
            for point in 0..24 {
                ranks[point] += i16::from(key < keys[point]);
            }
        }
        let (mut points, mut axes) = ([0; 32], [0; 32]);
        for (point, rank) in ranks.into_iter().enumerate() {
            points[rank as usize % 32] = point as u8;
            axes[point] = rank as u8;
        }
        let len = 24 - men.count_ones() as usize;
        Self {
            len,
            spokes,
            points,
            axes,
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.len
    }

    /// The point of an axis, as a set.
    #[inline(always)]
    pub fn point(&self, axis: usize) -> PointSet {
        1 << self.points[axis % 32]
    }

    /// The axis of a set of one free point.
    #[inline(always)]
    pub fn axis(&self, point: PointSet) -> usize {
        self.axes[point.trailing_zeros() as usize % 32].into()
    }

    /// The cell of a set of free points.
    #[inline(always)]
    pub fn cell(&self, set: PointSet) -> u32 {
        ones(set).fold(0, |cell, point| cell | 1 << self.axes[point % 32])
    }

    /// The inverse of [`Axes::cell`].
    #[inline(always)]
    pub fn set(&self, cell: u32) -> PointSet {
        ones(cell).fold(0, |set, axis| set | self.point(axis))
    }
}

/// The number of ways to choose `men` of `points`.
pub fn subsets(points: u32, men: u32) -> u64 {
    (0..men).fold(1, |ways, chosen| {
        ways * u64::from(points.saturating_sub(chosen)) / u64::from(chosen + 1)
    })
}
