//! Values under the quiet limit that the tables were solved for, at a count of 0.

use itertools::iproduct;
use mylly_rules::{Move, Node, Wdl};

use super::prober::Prober;
use crate::tables::{TableError, TableId};

/// A win or a loss for the mover, and how soon the winner can restart the count of quiet plies.
/// It holds at any count that leaves so many plies before the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    pub mover_wins: bool,
    /// Up to and with the ply on which either side takes or places a man, or the loser is blocked.
    pub plies: u32,
}

/// The distance before the quiet `turn`, after which it is `rest`. A pass is no ply.
fn distance_before(turn: Move, rest: u32) -> u32 {
    rest + u32::from(turn != Move::PASS)
}

impl Prober {
    /// The quiet limit of the distances; 0 if there are none.
    pub fn quiet_limit(&self) -> u32 {
        self.sets[2].index().quiet_limit
    }

    /// Whether `node`, and so all that can follow it, is solved under a quiet limit. The other
    /// methods here take only such nodes.
    pub fn has_distances(&self, node: Node) -> bool {
        self.covers(node) && self.limited.has_room_for(node.board)
    }

    /// Whether the limit takes the mover's win away.
    pub fn is_cursed(&mut self, node: Node) -> Result<bool, TableError> {
        if self.ended(node).is_some() {
            return Ok(false);
        } else if node.is_passed_over {
            return Ok(self.is_won(node)? && self.win_distance(node)?.is_none());
        }
        self.bit(self.wins_id(node).under(self.quiet_limit()), node.board)
    }

    pub fn is_won_under_limit(&mut self, node: Node) -> Result<bool, TableError> {
        Ok(self.is_won(node)? && !self.is_cursed(node)?)
    }

    /// The mover's distance, or `None` in a draw.
    pub fn distance(&mut self, node: Node) -> Result<Option<Distance>, TableError> {
        let mover_wins = self.is_won_under_limit(node)?;
        let plies = match mover_wins {
            true => Some(self.distance_of_win(node)?),
            false => self.loss_distance(node)?,
        };
        Ok(plies.map(|plies| Distance { mover_wins, plies }))
    }

    /// For a node that is known to be won.
    fn distance_of_win(&mut self, node: Node) -> Result<u32, TableError> {
        Ok(if self.ended(node).is_some() {
            0
        } else if node.is_placed() {
            (self.win_distance(node)?).ok_or_else(|| self.contradiction(node))?
        } else if self.has_countdown(node) {
            self.countdown(node, self.quiet_limit())? + 1
        } else {
            1
        })
    }

    /// The mover's distance if he plays `turn`. It may lie one ply beyond the limit.
    pub fn move_distance(
        &mut self,
        node: Node,
        turn: Move,
    ) -> Result<Option<Distance>, TableError> {
        let next = self.play(node, turn);
        let (mover_wins, plies) = if turn.is_quiet() {
            let Some(rest) = self.distance(next)? else {
                return Ok(None);
            };
            (!rest.mover_wins, distance_before(turn, rest.plies))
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
    pub fn win_distance(&mut self, node: Node) -> Result<Option<u32>, TableError> {
        let mut least = None;
        for turn in self.moves(node) {
            let next = self.play(node, turn);
            if !self.is_won(next)?
                && let Some(rest) = self.loss_distance(next)?
            {
                if !turn.is_quiet() {
                    return Ok(Some(1));
                }
                least = Some(least.unwrap_or(u32::MAX).min(distance_before(turn, rest)));
            }
        }
        Ok(least.filter(|&plies| plies <= self.quiet_limit()))
    }

    /// The mover's distance, if he loses.
    pub fn loss_distance(&mut self, node: Node) -> Result<Option<u32>, TableError> {
        if let Some(verdict) = self.rules.verdict(node) {
            return Ok((verdict == Wdl::Loss).then_some(0));
        } else if node.is_placed() && !node.is_passed_over {
            let id = TableId::losses(node.board.enemy().count_ones());
            return self.loss_byte(id.under(self.quiet_limit()), node);
        }
        let mut longest = self.rules.has_lost(node).then_some(0);
        for turn in self.moves(node) {
            let next = self.play(node, turn);
            if !self.is_won_under_limit(next)? {
                return Ok(None);
            }
            longest = longest.max(Some(match turn.is_quiet() {
                true => distance_before(turn, self.distance_of_win(next)?),
                false => 1,
            }));
        }
        Ok(longest.filter(|&plies| plies <= self.quiet_limit()))
    }

    /// The greatest distance of a win with the men of `node`, who are all placed.
    pub(crate) fn longest_win_distance(&self, node: Node) -> Result<u32, TableError> {
        let table = self.table(self.wins_id(node).under(self.quiet_limit()))?;
        Ok(table.header().counts[node.board.enemy_men() as usize].longest)
    }

    /// Whether nothing that can follow a covered `node` takes more than `plies`. They count to the
    /// next capture if `is_limited`, and otherwise to the end.
    pub(crate) fn has_nothing_longer(
        &self,
        node: Node,
        plies: u32,
        is_limited: bool,
    ) -> Result<bool, TableError> {
        // The headers count only the positions with all men placed.
        if self.has_countdown(node) {
            return Ok(false);
        }
        let (own, enemy) = (node.board.own_men(), node.board.enemy_men());
        let men = |most| (self.rules.fewest_men.into()..=most).rev();
        for (owner, guest) in iproduct!(men(own), men(enemy)).flat_map(|(a, b)| [(a, b), (b, a)]) {
            for id in [TableId::wins(owner, [0, 0]), TableId::losses(owner)] {
                let id = id.under(if is_limited { self.quiet_limit() } else { 0 });
                if self.table(id)?.header().counts[guest as usize].longest > plies {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
