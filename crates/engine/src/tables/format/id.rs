//! What tells one file from another.

use std::ops::RangeInclusive;

use mylly_rules::{Color, FEWEST_MEN};

use crate::tables::Classes;

pub const EXTENSION: &str = "mtb";

/// A block is the cells that differ in so many axes, and a record so many blocks.
pub(crate) const BLOCK_AXES: u32 = 10;
pub const RECORD_BLOCKS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableKind {
    /// Whether the owner, to move, wins.
    Wins = 1,
    /// In how many plies the guest, to move, loses.
    Losses = 2,
    /// Where men slide while others are in hand: at most how many slides the owner, to move, needs
    /// before he can keep his win by placing or taking a man. It is 0 if he needs none, or has no win.
    /// Under a quiet limit it is one less than his distance.
    Countdown = 3,
    /// Whether the quiet limit takes the owner's win away, even at a count of 0.
    Cursed = 4,
    /// Under the quiet limit: in how many plies the guest, to move and lost, sees a man taken or
    /// placed, or is blocked.
    Distances = 5,
}

impl TableKind {
    pub(crate) const ALL: [Self; 5] = [
        Self::Wins,
        Self::Losses,
        Self::Countdown,
        Self::Cursed,
        Self::Distances,
    ];
}

/// Names one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId {
    pub kind: TableKind,
    /// The owner's men on the board.
    pub men: u32,
    pub owner_hand: u32,
    pub guest_hand: u32,
    /// The owner's colour, where the values [depend on it](mylly_rules::Mix::has_colours).
    pub side: Option<Color>,
    /// What the file was solved under; 0 for no limit.
    pub quiet_limit: u32,
}

impl TableId {
    #[inline(always)]
    pub const fn wins(men: u32, [owner_hand, guest_hand]: [u32; 2]) -> Self {
        Self {
            kind: TableKind::Wins,
            men,
            owner_hand,
            guest_hand,
            side: None,
            quiet_limit: 0,
        }
    }

    #[inline(always)]
    pub const fn losses(men: u32) -> Self {
        Self::wins(men, [0, 0]).with_kind(TableKind::Losses)
    }

    #[inline(always)]
    pub const fn with_kind(self, kind: TableKind) -> Self {
        Self { kind, ..self }
    }

    /// The file that says what `quiet_limit` does to this one.
    #[inline(always)]
    pub const fn under(self, quiet_limit: u32) -> Self {
        let kind = match self.kind {
            TableKind::Wins if quiet_limit > 0 => TableKind::Cursed,
            TableKind::Losses if quiet_limit > 0 => TableKind::Distances,
            TableKind::Cursed if quiet_limit == 0 => TableKind::Wins,
            TableKind::Distances if quiet_limit == 0 => TableKind::Losses,
            kind => kind,
        };
        Self {
            kind,
            quiet_limit,
            ..self
        }
    }

    #[inline(always)]
    pub fn is_placed(self) -> bool {
        self.owner_hand + self.guest_hand == 0
    }

    /// Whether the hands are as they must be if the sides place by turns.
    #[inline(always)]
    fn has_even_hands(self) -> bool {
        self.owner_hand.wrapping_sub(self.guest_hand) <= 1
    }

    pub fn file_name(self) -> String {
        let kind = match self.kind {
            TableKind::Wins => "wins",
            TableKind::Losses => "losses",
            TableKind::Countdown => "countdown",
            TableKind::Cursed => "cursed",
            TableKind::Distances => "distances",
        };
        let hands = if self.has_even_hands() {
            format!("{:02}", self.owner_hand + self.guest_hand)
        } else {
            format!("{:02}+{:02}", self.owner_hand, self.guest_hand)
        };
        let limit = match self.quiet_limit {
            0 => String::new(),
            plies => format!("-q{plies}"),
        };
        let side = String::from_iter(self.side.iter().flat_map(|side| ['-', side.letter()]));
        format!("{kind}-{hands}-{}{side}{limit}.{EXTENSION}", self.men)
    }

    /// How many men the guest has on the board in a stored cell, with `limit` men a side at most.
    #[inline(always)]
    pub fn guests(self, limit: u32) -> RangeInclusive<u32> {
        FEWEST_MEN.saturating_sub(self.guest_hand)..=limit - self.guest_hand
    }

    #[inline(always)]
    pub fn blocks_per_cube(self) -> usize {
        1 << (24 - self.men - BLOCK_AXES)
    }

    pub fn records(self) -> usize {
        (Classes::count(self.men) * self.blocks_per_cube()).div_ceil(RECORD_BLOCKS)
    }
}
