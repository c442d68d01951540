//! The switches of play that the bare `Board` can follow.

use crate::PointSet;
use crate::choice::choice;
use crate::geometry::{ALL, MIDPOINTS};

/// A side with fewer men has lost, and a side with just this many flies.
pub const FEWEST_MEN: u32 = 3;

choice! {
    /// When a man that stands in a mill may be taken.
    MillCapture { Never = "never", WhenAllInMills = "when-all", Always = "always" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FullBoard {
    /// The side to move is blocked, and loses.
    Loss,
    Draw,
}

/// All that decides the moves, wins and losses of a classic game. Tables, the solver and networks
/// depend on this and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classic {
    pub men: u8,
    pub diagonals: bool,
    pub flying: bool,
    /// Whether a side that may slide while placing also flies then, with three men in all.
    pub fly_while_placing: bool,
    pub slide_while_placing: bool,
    pub mill_capture: MillCapture,
    pub capture_per_mill: bool,
    pub full_board: FullBoard,
}

impl Classic {
    pub const STANDARD: Self = Self {
        men: 9,
        diagonals: false,
        flying: true,
        fly_while_placing: true,
        slide_while_placing: false,
        mill_capture: MillCapture::WhenAllInMills,
        capture_per_mill: false,
        full_board: FullBoard::Loss,
    };

    /// Whether the two differ in nothing that can matter.
    pub fn plays_like(&self, other: &Self) -> bool {
        let plain = |rules: &Self| Self {
            fly_while_placing: rules.fly_while_placing && rules.slide_while_placing,
            ..*rules
        };
        plain(self) == plain(other)
    }

    /// The points that are joined across the rings.
    #[inline(always)]
    pub const fn spokes(&self) -> PointSet {
        if self.diagonals { ALL } else { MIDPOINTS }
    }
}

/// Where hot code gets its rules of play. With [`Standard`] they are constants, so the tests of
/// the switches compile away.
pub trait Variant: Copy + Send + Sync + 'static {
    fn rules(&self) -> &Classic;
}

#[derive(Clone, Copy)]
pub struct Standard;

impl Variant for Standard {
    #[inline(always)]
    fn rules(&self) -> &Classic {
        &Classic::STANDARD
    }
}

impl Variant for Classic {
    #[inline(always)]
    fn rules(&self) -> &Classic {
        self
    }
}
