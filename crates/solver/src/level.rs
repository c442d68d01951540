//! A level: all cubes whose owner has the same number of men, with the same men in hand.

use mylly_engine::tables::TableId;
use mylly_engine::tables::axes::subsets;
use mylly_rules::{Board, Classic, MillCapture, PointSet};

use crate::bits::{Row, cells_of_size};
use crate::census::Census;
use crate::timeline::Timeline;

/// What holds for every cube of a level.
pub struct Level {
    pub rules: Classic,
    /// The file of its wins.
    pub(super) id: TableId,
    /// The fewest and the most men that the guest has on the board.
    pub(super) fewest: u32,
    pub(super) most: u32,
    /// Whether he flies with the fewest.
    pub(super) has_flyers: bool,
    /// The cells of `fewest` to `most` men.
    pub playable: Vec<Row>,
    /// Those of them in which the guest does not fly.
    pub(super) grounded: Vec<Row>,
    /// The cells in which he has lost for lack of men.
    pub(super) too_few: Vec<Row>,
    /// The number of changed cells from which a sweep is quicker than following each.
    pub sweep_from: usize,
    /// Whether so few cells are playable that it is quicker to rename each than whole words.
    pub is_sparse: bool,
    /// Whether every slide of the owner's that closes a mill leads out of the playable cells.
    pub(super) mills_leave: bool,
}

impl Level {
    /// With at most `limit` men a side, board and hand together.
    pub fn new(id: TableId, limit: u32, rules: Classic) -> Self {
        Self::with_guests(id, id.guests(limit).into_inner(), rules)
    }

    /// The part of this level in which the guest has so many men on the board.
    pub(super) fn balance(&self, guests: u32) -> Self {
        Self {
            mills_leave: self.rules.mill_capture != MillCapture::Never,
            ..Self::with_guests(self.id, (guests, guests), self.rules)
        }
    }

    fn with_guests(id: TableId, (fewest, most): (u32, u32), rules: Classic) -> Self {
        let axes = 24 - id.men as usize;
        let has_flyers = Board::new((1 << fewest) - 1, 0, id.guest_hand, 0).may_fly(&rules);
        Self {
            rules,
            id,
            fewest,
            most,
            has_flyers,
            playable: cells_of_size(axes, fewest..most + 1),
            grounded: cells_of_size(axes, fewest + u32::from(has_flyers)..most + 1),
            too_few: cells_of_size(axes, 0..fewest),
            sweep_from: 1 << (axes - 11),
            is_sparse: 32 * (0..=most).map(|men| subsets(axes as u32, men)).sum::<u64>()
                < 1 << axes,
            mills_leave: false,
        }
    }

    pub(super) fn axes(&self) -> usize {
        24 - self.id.men as usize
    }

    #[inline(always)]
    pub(super) fn flies(&self, cell: u32) -> bool {
        cell.count_ones() == self.fewest && self.has_flyers
    }
}

/// The lists of one cube.
#[derive(Default)]
pub struct History {
    /// The classes that the owner's moves lead to.
    pub(super) successors: Vec<u32>,
    /// What is to be added to [`Cube::wins_after_capture`], and how far that has come.
    pub(super) after_capture: Timeline,
    pub(super) after_capture_read: usize,
    pub(super) losses: Timeline,
    /// With men in hand: the wins that take a slide.
    pub(super) slow_wins: Timeline,
    /// The wins against a guest who has a mill, which the level above needs.
    pub(super) mill_wins: Timeline,
    pub(super) won: Census,
    pub(super) lost: Census,
}

pub(super) struct Cube<'a> {
    pub(super) class: usize,
    pub(super) owner: PointSet,
    pub(super) wins: &'a mut [Row],
    pub(super) wins_after_capture: &'a mut [Row],
    pub(super) losses: &'a mut [Row],
    pub(super) history: &'a mut History,
}
