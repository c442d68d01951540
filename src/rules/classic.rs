//! The switches of play that the bare `Board` can follow.

use super::choice::choice;
use super::geometry::{ALL, MIDPOINTS};
use super::point::PointSet;

/// A side with fewer men has lost, and a side with just this many flies.
pub(crate) const FEWEST_MEN: u32 = 3;

choice! {
    /// When a man that stands in a mill may be taken.
    MillCapture { Never = "never", WhenAllInMills = "when-all", Always = "always" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FullBoard {
    /// The side to move is blocked, and loses.
    Loss,
    Draw,
}

/// All that decides the moves, wins and losses of a classic game. Tables, the solver and networks
/// depend on this and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Classic {
    pub(crate) men: u8,
    pub(crate) diagonals: bool,
    pub(crate) flying: bool,
    /// Whether a side that may slide while placing also flies then, with three men in all.
    pub(crate) fly_while_placing: bool,
    pub(crate) slide_while_placing: bool,
    pub(crate) mill_capture: MillCapture,
    pub(crate) capture_per_mill: bool,
    pub(crate) full_board: FullBoard,
}

impl Classic {
    pub(crate) const STANDARD: Self = Self {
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
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let plain = |rules: &Self| Self {
            fly_while_placing: rules.fly_while_placing && rules.slide_while_placing,
            ..*rules
        };
        plain(self) == plain(other)
    }

    /// The points that are joined across the rings.
    #[inline(always)]
    pub(crate) const fn spokes(&self) -> PointSet {
        if self.diagonals { ALL } else { MIDPOINTS }
    }
}

/// Where hot code gets its rules of play. With [`Standard`] they are constants, so the tests of
/// the switches compile away.
pub(crate) trait Variant: Copy + Send + Sync + 'static {
    fn rules(&self) -> &Classic;
}

#[derive(Clone, Copy)]
pub(crate) struct Standard;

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

/// `with_variant!(rules, variant => expression)` binds the fastest [`Variant`] for `&Classic`.
macro_rules! with_variant {
    ($rules:expr, $variant:ident => $body:expr) => {
        if $rules.plays_like(&$crate::rules::Classic::STANDARD) {
            let $variant = $crate::rules::Standard;
            $body
        } else {
            let $variant = *$rules;
            $body
        }
    };
}
pub(crate) use with_variant;
