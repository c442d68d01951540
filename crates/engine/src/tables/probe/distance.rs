//! Values under the quiet limit that the tables were solved for, at a count of 0.

use itertools::iproduct;
use mylly_rules::{Board, FEWEST_MEN, Move, Wdl};

use super::prober::{Prober, is_placed, wins_id};
use crate::tables::{TableError, TableId};

/// A win or a loss for the mover, and how soon the winner can restart the count of quiet plies.
/// It holds at any count that leaves so many plies before the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    pub mover_wins: bool,
    /// Up to and with the ply on which either side takes or places a man, or the loser is blocked.
    pub plies: u32,
}

impl Prober {
    /// The quiet limit of the distances; 0 if there are none.
    pub fn quiet_limit(&self) -> u32 {
        self.sets[0].index().quiet_limit
    }

    /// Whether `board`, and so all that can follow it, is solved under a quiet limit. The other
    /// methods here take only such boards.
    pub fn has_distances(&self, board: Board) -> bool {
        self.covers(board) && self.limited.has_room_for(board)
    }

    /// Whether the limit takes the mover's win away.
    pub fn is_cursed(&mut self, board: Board) -> Result<bool, TableError> {
        let id = wins_id(board).under(self.quiet_limit());
        Ok(self.ended(board).is_none() && self.bit(id, board)?)
    }

    pub fn is_won_under_limit(&mut self, board: Board) -> Result<bool, TableError> {
        Ok(self.is_won(board)? && !self.is_cursed(board)?)
    }

    /// The mover's distance, or `None` in a draw.
    pub fn distance(&mut self, board: Board) -> Result<Option<Distance>, TableError> {
        let mover_wins = self.is_won_under_limit(board)?;
        let plies = match mover_wins {
            true if self.ended(board).is_some() => Some(0),
            true if !is_placed(board) => Some(1),
            true => Some(
                self.win_distance(board)?
                    .ok_or_else(|| self.contradiction(board))?,
            ),
            false => self.loss_distance(board)?,
        };
        Ok(plies.map(|plies| Distance { mover_wins, plies }))
    }

    /// The mover's distance if he plays `turn`. It may lie one ply beyond the limit.
    pub fn move_distance(
        &mut self,
        board: Board,
        turn: Move,
    ) -> Result<Option<Distance>, TableError> {
        let next = board.play(turn, &self.rules);
        let (mover_wins, plies) = if turn.is_quiet() {
            let Some(rest) = self.distance(next)? else {
                return Ok(None);
            };
            (!rest.mover_wins, rest.plies + 1)
        } else if self.is_won_under_limit(next)? {
            (false, 1)
        } else if self.loss_distance(next)?.is_some() {
            (true, 1)
        } else {
            return Ok(None);
        };
        Ok(Some(Distance { mover_wins, plies }))
    }

    /// The least distance among the moves that win within the limit, if one does.
    pub fn win_distance(&mut self, board: Board) -> Result<Option<u32>, TableError> {
        let mut least = None;
        for turn in self.moves(board) {
            let next = board.play(turn, &self.rules);
            if !self.is_won(next)?
                && let Some(rest) = self.loss_distance(next)?
            {
                if !turn.is_quiet() {
                    return Ok(Some(1));
                }
                least = Some(least.unwrap_or(u32::MAX).min(rest + 1));
            }
        }
        Ok(least.filter(|&plies| plies <= self.quiet_limit()))
    }

    /// The mover's distance, if he loses.
    pub fn loss_distance(&mut self, board: Board) -> Result<Option<u32>, TableError> {
        if is_placed(board) {
            let id = TableId::losses(board.enemy().count_ones());
            return self.loss_byte(id.under(self.quiet_limit()), board);
        } else if let Some(value) = self.ended(board) {
            return Ok((value.wdl() == Wdl::Loss).then_some(0));
        }
        for turn in self.moves(board) {
            if !self.is_won_under_limit(board.play(turn, &self.rules))? {
                return Ok(None);
            }
        }
        Ok(Some(1))
    }

    /// Whether nothing that can follow a covered `board`, once all men are placed, takes more than
    /// `plies`. They count to the next capture if `is_limited`, and otherwise to the end.
    pub(crate) fn has_nothing_longer(
        &self,
        board: Board,
        plies: u32,
        is_limited: bool,
    ) -> Result<bool, TableError> {
        let (own, enemy) = (board.own_men(), board.enemy_men());
        let men = |most| (FEWEST_MEN..=most).rev();
        for (owner, guest) in iproduct!(men(own), men(enemy)).flat_map(|(a, b)| [(a, b), (b, a)]) {
            for id in [TableId::wins(owner, [0, 0]), TableId::losses(owner)] {
                let id = if is_limited {
                    id.under(self.quiet_limit())
                } else {
                    id
                };
                if self.sets[0].table(id)?.header().counts[guest as usize].longest > plies {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
