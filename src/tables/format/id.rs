//! The names of files, and which files a folder has.

use std::ops::RangeInclusive;

use super::classes::Classes;
use crate::rules::{Classic, FEWEST_MEN};

pub(crate) const EXTENSION: &str = "mtb";

/// A block is the cells that differ in so many axes, and a record so many blocks.
pub(crate) const BLOCK_AXES: u32 = 10;
pub(super) const RECORD_BLOCKS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// Whether the owner, to move, wins.
    Wins = 1,
    /// In how many plies the guest, to move, loses.
    Losses = 2,
}

/// Names one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableId {
    pub(crate) kind: Kind,
    /// The men in both hands together. If that is odd, the side to move has the odd one.
    pub(crate) hands: u32,
    /// The owner's men on the board.
    pub(crate) men: u32,
}

impl TableId {
    pub(crate) const fn wins(hands: u32, men: u32) -> Self {
        Self {
            kind: Kind::Wins,
            hands,
            men,
        }
    }

    pub(crate) const fn losses(men: u32) -> Self {
        Self {
            kind: Kind::Losses,
            hands: 0,
            men,
        }
    }

    pub(crate) fn file_name(self) -> String {
        let Self { kind, hands, men } = self;
        match kind {
            Kind::Wins => format!("wins-{hands:02}-{men}.{EXTENSION}"),
            Kind::Losses => format!("losses-{hands:02}-{men}.{EXTENSION}"),
        }
    }

    pub(crate) fn owner_hand(self) -> u32 {
        self.hands.div_ceil(2)
    }

    pub(crate) fn guest_hand(self) -> u32 {
        self.hands / 2
    }

    /// How many men the guest has on the board, with `limit` men a side at most.
    #[inline(always)]
    pub(crate) fn guests(self, limit: u32) -> RangeInclusive<u32> {
        FEWEST_MEN.saturating_sub(self.guest_hand())..=limit - self.guest_hand()
    }

    #[inline(always)]
    pub(super) fn blocks_per_cube(self) -> usize {
        1 << (24 - self.men - BLOCK_AXES)
    }

    pub(super) fn records(self) -> usize {
        Classes::count(self.men) * self.blocks_per_cube() / RECORD_BLOCKS
    }
}

/// How many men a side the tables go up to. Less than three means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    /// With all men placed.
    pub(crate) sliding: u32,
    /// With men in hand, which count. Never more than `sliding`.
    pub(crate) placing: u32,
}

impl Extent {
    /// Every position of a game.
    pub(crate) fn whole(rules: &Classic) -> Self {
        let men = rules.men.into();
        Self {
            sliding: men,
            placing: men,
        }
    }

    /// How many men a side the file `id` must go up to.
    pub(crate) fn limit(self, id: TableId) -> u32 {
        if id.hands == 0 {
            self.sliding
        } else {
            self.placing
        }
    }

    /// The part of tables for the rules `solved` that holds under `rules`, if any does.
    pub(crate) fn valid_under(self, solved: &Classic, rules: &Classic) -> Option<Self> {
        let Classic {
            diagonals,
            flying,
            mill_capture,
            // These have no effect once all men are placed: a slide closes one mill at most.
            slide_while_placing,
            capture_per_mill,
            // This needs sliding while placing, which is never solved.
            fly_while_placing: _,
            // A position says how many men it has, and nine a side do not fill the board.
            men: _,
            full_board: _,
        } = *rules;
        let slides_alike = (diagonals, flying, mill_capture)
            == (solved.diagonals, solved.flying, solved.mill_capture);
        let places_alike = (slide_while_placing, capture_per_mill)
            == (solved.slide_while_placing, solved.capture_per_mill);
        let placing = if places_alike { self.placing } else { 0 };
        slides_alike.then_some(Self { placing, ..self })
    }

    /// Every file, each after those that it is solved from.
    pub(crate) fn tables(self) -> Vec<TableId> {
        let sliding = (FEWEST_MEN..=self.sliding)
            .flat_map(|men| [TableId::wins(0, men), TableId::losses(men)]);
        let placing = (1..=2 * self.placing).flat_map(|hands| {
            let hand = hands.div_ceil(2);
            (FEWEST_MEN.saturating_sub(hand)..=self.placing - hand)
                .map(move |men| TableId::wins(hands, men))
        });
        sliding.chain(placing).collect()
    }
}
