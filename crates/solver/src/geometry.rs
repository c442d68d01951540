//! The board as the guest sees it: the roads and lines between the free points of one cube.
//!
//! The *owner* of a cube is the side whose men are fixed, and the *guest* the side whose men
//! the cells stand for.

use mylly_engine::tables::Axes;
use mylly_rules::geometry::{CORNERS, neighbours};
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, Classic, MillCapture, PointSet};

use crate::kernel::kernel;

/// In place of a line that the owner blocks. No cell has this axis.
const NO_LINE: u32 = 1 << 31;

/// For each point, the other two points of each line through it. A corner's last is its diagonal.
const PARTNERS: [[PointSet; 3]; 24] = {
    let mut partners = [[0; 3]; 24];
    let mut point = 0;
    while point < 24 {
        const fn on_ring(point: usize, steps: usize) -> PointSet {
            1 << (point & !7 | ((point + steps) % 8))
        }
        let across = 0x01_0101 << (point % 8) ^ 1 << point;
        partners[point] = if point % 2 == 0 {
            [on_ring(point, 1) | on_ring(point, 7), across, 0]
        } else {
            [
                on_ring(point, 1) | on_ring(point, 2),
                on_ring(point, 6) | on_ring(point, 7),
                across,
            ]
        };
        point += 1;
    }
    partners
};

/// The men of the owner that a mill may take.
#[inline(always)]
pub(super) fn removable(owner: PointSet, rules: &Classic) -> PointSet {
    Board::new(0, owner, 0, 0).removable(rules)
}

/// Every set here is a cell, that is, a set of axes.
pub struct CubeGeometry {
    pub(super) owner: PointSet,
    pub axes: Axes,
    /// The neighbours of each axis.
    pub(super) roads: [u32; 32],
    /// The pairs of axes with which each axis makes a mill, or [`NO_LINE`].
    pairs: [[u32; 3]; 32],
    /// [`Self::open_lines`], and after them lines that no cell can fill.
    pub(super) lines: [u32; 24],
    /// Whether the guest's mills take a man. If not, closing one is a move like any other.
    pub(super) mills_take: bool,
}

impl CubeGeometry {
    pub fn around(owner: PointSet, rules: &Classic) -> Self {
        kernel!(Self::new(owner, rules))
    }

    #[inline(always)]
    fn new(owner: PointSet, rules: &Classic) -> Self {
        let axes = Axes::around(owner, rules.spokes());
        let (mut roads, mut pairs) = ([0; 32], [[NO_LINE; 3]; 32]);
        let (mut open, mut len) = ([u32::MAX; 24], 0);
        for axis in 0..axes.count() {
            let point = axes.point(axis);
            roads[axis] = axes.cell(neighbours(point, axes.spokes) & !owner);
            let lines = 2 + usize::from(point & CORNERS & axes.spokes != 0);
            for (line, &pair) in PARTNERS[point.ilog2() as usize][..lines].iter().enumerate() {
                let cell = 1 << axes.axis(pair) | 1 << axes.axis(pair & (pair - 1));
                pairs[axis][line] = if pair & owner == 0 { cell } else { NO_LINE };
                // Each line is listed by its lowest axis.
                if pair & owner == 0 && cell.trailing_zeros() > axis as u32 {
                    (open[len], len) = (cell | 1 << axis, len + 1);
                }
            }
        }
        let mills_take = removable(owner, rules) != 0;
        Self {
            owner,
            axes,
            roads,
            pairs,
            lines: open,
            mills_take,
        }
    }

    /// The cell with a man on every axis.
    #[inline(always)]
    pub(super) fn everywhere(&self) -> u32 {
        (1 << self.axes.count()) - 1
    }

    /// In how many mills a man on `axis` stands with the men of `cell`.
    #[inline(always)]
    pub(super) fn mills_with(&self, axis: usize, cell: u32) -> usize {
        let [first, second, third] = self.pairs[axis % 32];
        usize::from(first & !cell == 0)
            + usize::from(second & !cell == 0)
            + usize::from(third & !cell == 0)
    }

    /// The pairs with which a man on `axis` stands in a mill that has none of the axes `vacant`.
    #[inline(always)]
    pub(super) fn pairs(&self, axis: usize, vacant: u32) -> impl Iterator<Item = u32> {
        let pairs = self.pairs[axis % 32].into_iter();
        pairs.filter(move |pair| pair & (vacant | NO_LINE) == 0)
    }

    /// The lines that the owner does not block.
    pub(super) fn open_lines(&self) -> &[u32] {
        &self.lines[..self.lines.partition_point(|&line| line != u32::MAX)]
    }

    /// The cells of at most `most` men in which every man has a mill's protection, the empty one too.
    pub(super) fn all_protected(&self, most: u32, rules: &Classic) -> Vec<u32> {
        match rules.mill_capture {
            MillCapture::Always => vec![0],
            _ => unions(self.open_lines(), most),
        }
    }

    /// The cells of at most `most` men in which no man can slide: those that fill whole regions.
    pub(super) fn blocked(&self, most: u32) -> Vec<u32> {
        let (mut regions, mut left) = (Vec::new(), self.everywhere());
        while left != 0 {
            let (mut region, mut wider) = (0, left & left.wrapping_neg());
            while wider != region {
                region = wider;
                wider = ones(region).fold(region, |reach, axis| reach | self.roads[axis]);
            }
            regions.push(region);
            left &= !region;
        }
        unions(&regions, most)
    }
}

/// The unions of any of `parts` that have at most `most` members, in ascending order.
fn unions(parts: &[u32], most: u32) -> Vec<u32> {
    let mut unions = vec![0u32];
    for part in parts {
        for known in 0..unions.len() {
            let union = unions[known] | part;
            if union.count_ones() <= most {
                unions.push(union);
            }
        }
    }
    unions.sort_unstable();
    unions.dedup();
    unions
}
