//! Repetition and the quiet limit, which depend on how a position was reached.

use crate::choice::choice;
use crate::{Board, Classic, FEWEST_MEN};

choice! {
    /// Which positions count toward the draw by threefold repetition.
    Repetition {
        All = "all",
        /// All but the position that the game was set up in.
        AfterMoves = "after-moves",
        /// Only those reached by a slide or flight that took nothing.
        AfterQuietMoves = "after-quiet-moves",
        /// Those, and any other in which the side to move has placed all its men.
        AfterPlacing = "after-placing",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawRules {
    pub repetition_draws: bool,
    pub repetition: Repetition,
    /// Plies in a row with no placement or capture that draw the game; 0 for no limit.
    pub quiet_limit: u32,
    /// A lower limit that holds while either side has three men on the board; 0 for none.
    pub endgame_quiet_limit: u32,
    /// Whether the quiet limit saves a side that is blocked on the same ply.
    pub quiet_limit_first: bool,
}

impl DrawRules {
    pub const STANDARD: Self = Self {
        repetition_draws: true,
        repetition: Repetition::All,
        quiet_limit: 100,
        endgame_quiet_limit: 0,
        quiet_limit_first: false,
    };

    /// The lower of the two quiet limits; `u32::MAX` if there is none.
    #[inline(always)]
    pub fn lowest_quiet_limit(&self) -> u32 {
        or_endless(self.quiet_limit).min(or_endless(self.endgame_quiet_limit))
    }

    /// The quiet plies that draw the game with these men on the board; `u32::MAX` for no limit.
    pub fn quiet_limit_on(&self, board: Board) -> u32 {
        if [board.own(), board.enemy()]
            .map(u32::count_ones)
            .contains(&FEWEST_MEN)
        {
            self.lowest_quiet_limit()
        } else {
            or_endless(self.quiet_limit)
        }
    }

    /// Whether the quiet limit draws the game. A side that is blocked has usually lost all the same.
    pub fn is_out_of_plies(&self, board: Board, quiet_plies: u32, rules: &Classic) -> bool {
        self.has_reached_limit(board, quiet_plies)
            && (self.quiet_limit_first || !board.is_blocked(rules))
    }

    pub(super) fn has_reached_limit(&self, board: Board, quiet_plies: u32) -> bool {
        let limit = self.quiet_limit_on(board);
        quiet_plies >= limit && limit != u32::MAX
    }
}

#[inline(always)]
fn or_endless(limit: u32) -> u32 {
    if limit == 0 { u32::MAX } else { limit }
}
