//! The switches that the bare `Board` cannot follow.

use crate::choice::choice;
use crate::{Classic, FEWEST_MEN, FullBoard};

choice! {
    /// What a mill does while its side is placing.
    PlacingMill {
        Takes = "takes",
        FromHand = "from-hand",
        /// If the hand paid for all of it, the mover plays again.
        FromHandAndAgain = "from-hand-and-again",
        /// The man taken leaves a mark, which bars his point until placing ends.
        Marks = "marks",
        /// Nothing, until the mills that stand are counted when placing ends.
        Settlement = "settlement",
    }
}

choice! {
    /// What a full board leads to. The first two are [`FullBoard`]'s.
    FullBoardEnd {
        Loss = "loss",
        Draw = "draw",
        WhiteLoses = "white-loses",
        WhiteRemovesFirst = "white-removes-first",
        BlackRemovesFirst = "black-removes-first",
        OneRemoves = "one-removes",
    }
}

choice! {
    /// What becomes of a side that cannot move.
    Blocked {
        Loses = "loses",
        Passes = "passes",
        RemovesAndMoves = "removes-and-moves",
        Removes = "removes",
        Draws = "draws",
        BothRemove = "both-remove",
    }
}

/// Where and when one of the special captures is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capture {
    pub enabled: bool,
    pub(crate) on_rings: bool,
    pub(crate) on_cross: bool,
    pub(crate) on_diagonals: bool,
    pub(crate) while_placing: bool,
    pub(crate) while_moving: bool,
    /// Whether a side that has done placing needs to be down to three men.
    pub(crate) only_with_three: bool,
}

impl Capture {
    const OFF: Self = Self {
        enabled: false,
        ..Self::ON
    };
    pub(crate) const ON: Self = Self {
        enabled: true,
        on_rings: true,
        on_cross: true,
        on_diagonals: true,
        while_placing: true,
        while_moving: true,
        only_with_three: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Regional {
    /// A side with fewer men has lost.
    pub fewest_men: u8,
    /// A side with no more men than this flies.
    pub flying_men: u8,
    pub placing_mill: PlacingMill,
    /// Overrules `Classic::full_board`.
    pub full_board: Option<FullBoardEnd>,
    pub blocked: Blocked,
    pub black_slides_first: bool,
    /// Whether a man that has closed a mill may not go straight back and close another.
    pub bans_return: bool,
    pub one_time_mills: bool,
    pub stops_at_two_free: bool,
    pub(crate) custodian: Capture,
    pub intervention: Capture,
    pub leap: Capture,
}

impl Regional {
    /// What leaves the classic game as it is.
    pub const NONE: Self = Self {
        fewest_men: FEWEST_MEN as u8,
        flying_men: FEWEST_MEN as u8,
        placing_mill: PlacingMill::Takes,
        full_board: None,
        blocked: Blocked::Loses,
        black_slides_first: false,
        bans_return: false,
        one_time_mills: false,
        stops_at_two_free: false,
        custodian: Capture::OFF,
        intervention: Capture::OFF,
        leap: Capture::OFF,
    };

    pub(crate) fn full_board_end(&self, classic: &Classic) -> FullBoardEnd {
        self.full_board.unwrap_or(match classic.full_board {
            FullBoard::Loss => FullBoardEnd::Loss,
            FullBoard::Draw => FullBoardEnd::Draw,
        })
    }

    /// The same game, with each switch that cannot matter at its default.
    pub fn simplified(mut self, classic: &Classic) -> Self {
        for capture in [&mut self.custodian, &mut self.intervention, &mut self.leap] {
            *capture = if capture.enabled {
                *capture
            } else {
                Capture::OFF
            };
        }
        if !classic.flying {
            self.flying_men = Self::NONE.flying_men;
        }
        let can_fill = classic.men == 12;
        self.stops_at_two_free &= can_fill;
        // Unless something upsets the order, it is White who is on turn when the board is full.
        let white_is_on_turn = !classic.slide_while_placing
            && !self.black_slides_first
            && self.placing_mill != PlacingMill::FromHand
            && self.placing_mill != PlacingMill::FromHandAndAgain;
        let is_plain_loss = self.full_board == Some(FullBoardEnd::WhiteLoses) && white_is_on_turn;
        if !can_fill || is_plain_loss {
            self.full_board = None;
        }
        self
    }

    /// It stands apart so that the usual case, in which no switch is set, is small enough to inline.
    #[inline(never)]
    pub(crate) fn changes_nothing(&self, classic: &Classic) -> bool {
        self.simplified(classic) == Self::NONE
    }

    /// What is left of these switches once placing has ended and its removals are made.
    pub(crate) fn after_placing(self) -> Self {
        let lasting = |capture: Capture| Capture {
            enabled: capture.enabled && capture.while_moving,
            ..capture
        };
        Self {
            placing_mill: PlacingMill::Takes,
            full_board: None,
            black_slides_first: false,
            stops_at_two_free: false,
            custodian: lasting(self.custodian),
            intervention: lasting(self.intervention),
            leap: lasting(self.leap),
            ..self
        }
    }
}
