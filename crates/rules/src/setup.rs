//! Whether a position that was set up can be played under some rules.

#![deny(missing_docs)]

use crate::{Blocked, Cause, Color, FullBoardEnd, PlacingMill, Position, Rules};

/// One man closes at most three mills.
const MOST_MILLS: u8 = 3;

/// Why a position cannot be played under some rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SetupError(#[doc(hidden)] pub Unplayable);

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("too many men: {side} has {men} on the board and in hand, and the rules give {limit}")]
    TooManyMen { side: Color, men: u32, limit: u8 },
    #[error("both sides have fewer than {0} men")]
    BothLost(&'static str),
    #[error("the position has {0}, and these rules have none")]
    Foreign(&'static str),
    #[error("{0}")]
    Contradictory(&'static str),
    #[error("{0} captures are pending, which is more than these rules take in a turn")]
    TooManyPending(u8),
    #[error("a capture is pending, but no man can be taken")]
    NothingToTake,
}

impl Position {
    #[doc(hidden)]
    pub fn check_playable(&self, rules: &Rules) -> Result<(), SetupError> {
        let (limit, fewest) = (rules.classic.men, rules.regional.fewest_men);
        let counts = Color::BOTH.map(|side| (side, self.seen_by(side).own_men()));
        let most_pending = match self.extras.cause {
            Cause::Step if self.extras.all_of != 0 => 2,
            Cause::Step if rules.classic.capture_per_mill => MOST_MILLS,
            Cause::Board => u8::MAX,
            _ => 1,
        };
        let problem = if let Some(&(side, men)) = counts.iter().find(|c| c.1 > limit.into()) {
            Unplayable::TooManyMen { side, men, limit }
        } else if counts.iter().all(|&(_, men)| men < fewest.into()) {
            Unplayable::BothLost(["three", "four", "five"][usize::from(fewest) - 3])
        } else if let Some(what) = self.foreign_extra(rules) {
            Unplayable::Foreign(what)
        } else if let Some(why) = self.contradiction() {
            Unplayable::Contradictory(why)
        } else if self.pending_captures > most_pending {
            Unplayable::TooManyPending(self.pending_captures)
        } else if self.pending_captures > 0
            && (self.victims(rules) == 0 || self.board.enemy_men() < fewest.into())
        {
            Unplayable::NothingToTake
        } else {
            return Ok(());
        };
        Err(SetupError(problem))
    }

    /// What the position has that no game under `rules` could give it.
    fn foreign_extra(&self, rules: &Rules) -> Option<&'static str> {
        let (extras, regional) = (&self.extras, rules.regional.simplified(&rules.classic));
        let settles = regional.placing_mill == PlacingMill::Settlement;
        let has_cause = match extras.cause {
            Cause::Step => true,
            Cause::Board => {
                settles
                    || regional
                        .full_board
                        .is_some_and(|it| it != FullBoardEnd::WhiteLoses)
            }
            Cause::Own => settles,
            Cause::Block => !matches!(
                regional.blocked,
                Blocked::Loses | Blocked::Passes | Blocked::Draws
            ),
        };
        let takes_one = regional.custodian.enabled || regional.leap.enabled;
        let foreign = [
            (
                extras.marks != 0 && regional.placing_mill != PlacingMill::Marks,
                "marks",
            ),
            (
                extras.used != [0; 2] && !regional.one_time_mills,
                "used points",
            ),
            (extras.bans != [None; 2] && !regional.bans_return, "a ban"),
            (
                extras.one_of != 0 && !takes_one,
                "a custodian capture or a leap",
            ),
            (
                extras.all_of != 0 && !regional.intervention.enabled,
                "an intervention",
            ),
            (!has_cause, "removals of that kind"),
            (
                extras.was_placing && rules.as_classic().is_some(),
                "a regional field",
            ),
        ];
        foreign
            .into_iter()
            .find_map(|(is_foreign, what)| is_foreign.then_some(what))
    }

    fn contradiction(&self) -> Option<&'static str> {
        let (extras, board, pending) = (&self.extras, self.board, self.pending_captures);
        let (caught, hands) = (
            extras.one_of | extras.all_of,
            board.own_hand() + board.enemy_hand(),
        );
        let is_in_step = pending > 0 && extras.cause == Cause::Step;
        let faults = [
            (
                extras.marks & !board.empty() != 0,
                "a man stands on a marked point",
            ),
            (
                extras.marks != 0 && hands == 0 && !extras.was_placing,
                "marks are left after placing has ended",
            ),
            (
                self.free().count_ones() < hands && extras.marks != 0,
                "the marks leave no room for the men in hand",
            ),
            (
                caught & !board.enemy() != 0,
                "a man that is caught is no enemy of the side to move",
            ),
            (
                extras.one_of & extras.all_of != 0,
                "a man is caught in two ways",
            ),
            (
                caught != 0 && u32::from(pending) != extras.all_of.count_ones().max(1),
                "the captures pending are not those of the men caught",
            ),
            (
                (caught != 0 || extras.was_placing) && !is_in_step,
                "it is not in the middle of a turn",
            ),
            (
                extras.was_placing && board.own_hand() > 0,
                "the side to move has not placed its last man",
            ),
            (
                pending == 0 && extras.cause != Cause::Step,
                "it has a cause for removals, and none are owed",
            ),
            (
                extras.owed_next > 0 && extras.cause == Cause::Step,
                "the other side owes removals for no cause",
            ),
        ];
        faults
            .into_iter()
            .find_map(|(holds, why)| holds.then_some(why))
    }
}
