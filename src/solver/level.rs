//! The state of a level: all cubes whose owner has the same number of men, with all men placed.

use super::bits::{Row, cells_of_size};
use super::census::Census;
use super::timeline::Timeline;
use crate::rules::{Classic, FEWEST_MEN, PointSet};

/// What holds for every cube of a level.
pub(super) struct Level {
    pub(super) rules: Classic,
    pub(super) men: u32,
    /// The most men that the guest has.
    pub(super) most: u32,
    /// The cells of three to `most` men.
    pub(super) playable: Vec<Row>,
    /// Those of them in which the guest slides.
    pub(super) sliding: Vec<Row>,
    /// The number of changed cells from which a sweep is quicker than following each.
    pub(super) sweep_from: usize,
}

impl Level {
    pub(super) fn new(men: u32, most: u32, rules: Classic) -> Self {
        let axes = 24 - men as usize;
        let fewest_sliding = FEWEST_MEN + u32::from(rules.flying);
        Self {
            rules,
            men,
            most,
            playable: cells_of_size(axes, FEWEST_MEN, most),
            sliding: cells_of_size(axes, fewest_sliding, most),
            sweep_from: 1 << (axes - 11),
        }
    }

    pub(super) fn axes(&self) -> usize {
        24 - self.men as usize
    }

    #[inline(always)]
    pub(super) fn flies(&self, cell: u32) -> bool {
        cell.count_ones() == FEWEST_MEN && self.rules.flying
    }
}

/// The lists of one cube.
#[derive(Default)]
pub(super) struct History {
    /// The classes that the owner's moves lead to.
    pub(super) successors: Vec<u32>,
    /// What is to be added to [`Cube::wins_after_capture`], and how far that has come.
    pub(super) after_capture: Timeline,
    pub(super) after_capture_read: usize,
    pub(super) losses: Timeline,
    /// The wins against a guest who has a mill, which the level above needs.
    pub(super) mill_wins: Timeline,
    pub(super) won: Census,
    pub(super) lost: Census,
}

pub(super) struct Cube<'a> {
    pub(super) owner: PointSet,
    pub(super) wins: &'a mut [Row],
    pub(super) wins_after_capture: &'a mut [Row],
    pub(super) losses: &'a mut [Row],
    pub(super) history: &'a mut History,
}
