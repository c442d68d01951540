//! A level: all cubes whose owner has the same number of men, with the same men in hand.

use std::ops::Range;

use mylly_engine::tables::TableId;
use mylly_engine::tables::axes::subsets;
use mylly_rules::{Board, Mix};

use crate::bits::{Rows, cells_of_size, set};

/// What holds for every cube of a level.
pub struct Level {
    pub rules: Mix,
    /// The file of its wins.
    pub(super) id: TableId,
    /// The fewest and the most men that the guest has on the board.
    pub(super) fewest: u32,
    pub(super) most: u32,
    /// Those numbers of men with which he flies.
    pub(super) flying: Range<u32>,
    /// The cells of `fewest` to `most` men. A full board is left to the rules.
    pub playable: Rows,
    /// Those of them in which the guest does not fly.
    pub(super) grounded: Rows,
    /// The cells in which he has lost for lack of men.
    pub(super) too_few: Rows,
    /// The number of changed cells from which a sweep is quicker than following each.
    pub sweep_from: usize,
    /// Whether so few cells are playable that it is quicker to rename each than whole words.
    pub is_sparse: bool,
}

impl Level {
    /// With at most `limit` men a side, board and hand together.
    pub fn new(id: TableId, limit: u32, rules: Mix) -> Self {
        let fewest = u32::from(rules.fewest_men).saturating_sub(id.guest_hand);
        Self::with_guests(id, (fewest, limit - id.guest_hand), rules)
    }

    /// The part of this level in which the guest has so many men on the board.
    pub(super) fn balance(&self, guests: u32) -> Self {
        Self::with_guests(self.id, (guests, guests), self.rules)
    }

    fn with_guests(id: TableId, (fewest, most): (u32, u32), rules: Mix) -> Self {
        let axes = 24 - id.men as usize;
        let flies = |men: &u32| rules.lets_fly(Board::new((1 << men) - 1, 0, id.guest_hand, 0));
        let flying = fewest..fewest + (fewest..=most).take_while(flies).count() as u32;
        let without_full_board = |men: Range<u32>| {
            let mut cells = cells_of_size(axes, men);
            set(&mut cells, (1 << axes) - 1, false);
            cells
        };
        Self {
            rules,
            id,
            fewest,
            most,
            playable: without_full_board(fewest..most + 1),
            grounded: without_full_board(flying.end..most + 1),
            flying,
            too_few: cells_of_size(axes, 0..fewest),
            sweep_from: 1 << (axes - 12),
            is_sparse: 64 * (0..=most).map(|men| subsets(axes as u32, men)).sum::<u64>()
                < 1 << axes,
        }
    }

    pub(super) fn axes(&self) -> usize {
        24 - self.id.men as usize
    }

    /// The rows of a cube.
    pub(super) fn rows(&self) -> usize {
        self.playable.len()
    }

    /// The most cells that are quicker to rename from a list than as a cube.
    pub(super) fn list_up_to(&self) -> usize {
        32 * self.sweep_from
    }

    /// The most men that one move can take, if it may be a placement or else must be a slide.
    pub(super) fn most_taken(&self, by_placement: bool) -> usize {
        let classic = self.rules.classic;
        let further = usize::from(classic.diagonals) + usize::from(by_placement);
        1 + usize::from(classic.capture_per_mill) * further
    }
}
