//! Checks one move against a position, and says why it is illegal.

#![deny(missing_docs)]

use crate::geometry::neighbours;
use crate::reason::Reason;
use crate::{FEWEST_MEN, Move, Point, Position, Rules};

/// A move that the rules refuse. Its text names the move and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {turn}: {reason}")]
pub struct IllegalMove {
    pub(crate) turn: Move,
    #[doc(hidden)]
    pub reason: Reason,
}

impl Position {
    /// The position after `turn`, and whether it stops short of its captures, which are then
    /// pending. The game must not be over.
    #[doc(hidden)]
    pub fn after_part(&self, turn: Move, rules: &Rules) -> Result<(Self, bool), Reason> {
        if rules.as_classic().is_none() {
            return self.after_regional_part(turn, rules);
        }
        let (board, side) = (self.board(), self.side_to_move());
        let earned = match (self.pending_captures(), turn.target()) {
            (pending, None) => pending,
            (0, Some(target)) => {
                self.check_step(turn.source(), target, rules)?;
                let limit = if rules.classic.capture_per_mill {
                    u32::MAX
                } else {
                    1
                };
                board.mills_closed(turn, &rules.classic).min(limit) as u8
            }
            (_, Some(_)) => return Err(Reason::CapturePending(side)),
        };
        let (mut owed, mut taken) = (earned, 0);
        for victim in turn.captures() {
            if earned == 0 {
                return Err(Reason::NoMill);
            } else if owed == 0 || board.enemy_men() - u32::from(earned - owed) < FEWEST_MEN {
                return Err(Reason::OneTooMany(victim));
            } else if board.enemy() & !taken & victim.bit() == 0 {
                return Err(Reason::NoMan(victim, !side));
            } else if board.removable_after(taken, &rules.classic) & victim.bit() == 0 {
                return Err(Reason::Protected(victim));
            }
            taken |= victim.bit();
            owed -= 1;
        }
        Ok(
            if owed > 0 && board.removable_after(taken, &rules.classic) != 0 {
                (self.within_turn(turn, owed, rules), true)
            } else {
                (self.after(turn, rules), false)
            },
        )
    }

    /// The position after `turn`, which must be whole. The game must not be over.
    pub(super) fn after_whole(&self, turn: Move, rules: &Rules) -> Result<Self, Reason> {
        let (next, true) = self.after_part(turn, rules)? else {
            return Ok(self.after(turn, rules));
        };
        let example = turn.joined(next.sorted_moves(rules)[0]).unwrap_or(turn);
        Err(match next.is_owed_for_mill() {
            true => Reason::MustCapture(example),
            false => Reason::MustRemove(example),
        })
    }

    pub(super) fn check_step(
        &self,
        source: Option<Point>,
        target: Point,
        rules: &Rules,
    ) -> Result<(), Reason> {
        let (board, side) = (self.board(), self.side_to_move());
        match source {
            None if board.own_hand() == 0 => Err(Reason::EmptyHand(side)),
            Some(_) if !board.may_slide(&rules.classic) => Err(Reason::MustPlace(side)),
            Some(source) if board.own() & source.bit() == 0 => Err(Reason::NoMan(source, side)),
            _ if board.empty() & target.bit() == 0 => Err(Reason::Occupied(target)),
            Some(source)
                if !rules.lets_fly(board)
                    && neighbours(source.bit(), rules.classic.spokes()) & target.bit() == 0 =>
            {
                Err(Reason::TooFar(source, target, side))
            }
            _ => Ok(()),
        }
    }
}
