//! Proves that a win gets past the game's repetitions and its quiet limit.
//!
//! If the winner lowers a stored count of plies with every move, no position can stand twice more.
//! So only the positions that have stood twice already can stop him, and the limit.

use std::collections::HashSet;

use mylly_rules::{Game, Move, Node, Value, Wdl};

use super::rule_draws::{is_drawn_by_rule, plies_left};
use crate::tables::{Distance, Prober, TableError};

/// A proof is given up after this much work, which is about two milliseconds.
pub(super) const PROOF_WORK: u64 = 4000;

/// What the plies count up to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    End,
    /// The next capture or placement, which must be known to come before the quiet limit.
    Reset,
}

impl Prober {
    /// Whether the winner can reach `goal` from `node` in the plies that are stored, before a draw
    /// by rule. The game's positions `may_repeat` if no man has been taken or placed on the way to
    /// `node`. In doubt, or after so much `work`, `false`.
    pub(super) fn descends(
        &mut self,
        game: &Game,
        (node, may_repeat): (Node, bool),
        (goal, distance): (Goal, Distance),
        work: u64,
    ) -> Result<bool, TableError> {
        let mut nearest = u32::MAX;
        for (board, side) in game.seen_twice().filter(|_| may_repeat) {
            let plies = match goal {
                Goal::End => self.value(Node::new(board, side))?.and_then(Value::plies),
                Goal::Reset => self.distance(Node::new(board, side))?.map(|it| it.plies),
            };
            nearest = nearest.min(plies.unwrap_or(u32::MAX));
        }
        let mut descent = Descent {
            deadline: self.work + work,
            prober: self,
            game,
            goal,
            nearest,
            proved: HashSet::new(),
        };
        descent.holds(node, distance, may_repeat)
    }

    /// Whether the plies of `value`, which is stored for `node`, can be played out.
    pub(super) fn ends_in_time(
        &mut self,
        game: &Game,
        from: (Node, bool),
        value: Value,
        work: u64,
    ) -> Result<bool, TableError> {
        let mover_wins = value.wdl() == Wdl::Win;
        value.plies().map_or(Ok(false), |plies| {
            self.descends(
                game,
                from,
                (Goal::End, Distance { mover_wins, plies }),
                work,
            )
        })
    }
}

struct Descent<'a> {
    prober: &'a mut Prober,
    game: &'a Game,
    goal: Goal,
    /// The fewest plies of a position that has stood twice. None can follow one that has no more.
    nearest: u32,
    deadline: u64,
    proved: HashSet<Node>,
}

impl Descent<'_> {
    fn holds(&mut self, node: Node, here: Distance, may_repeat: bool) -> Result<bool, TableError> {
        let Distance { mover_wins, plies } = here;
        let is_in_time = self.goal == Goal::Reset
            || i64::from(plies) <= plies_left(self.game.rules(), node.quiet_plies);
        let is_clear = is_in_time && (!may_repeat || plies <= self.nearest);
        if plies == 0 || is_clear || self.proved.contains(&node) {
            return Ok(true);
        }
        for turn in self.prober.moves(node) {
            if self.prober.work >= self.deadline {
                return Ok(false);
            }
            let next = self.prober.play(node, turn);
            let holds = match self.plies_after(node, turn, here)? {
                Some(plies) if !is_drawn_by_rule(self.game, &self.prober.rules, next) => {
                    let mover_wins = !mover_wins;
                    let may_repeat = may_repeat && turn.is_quiet();
                    self.holds(next, Distance { mover_wins, plies }, may_repeat)?
                }
                _ => false,
            };
            // The winner needs one move that holds, and the loser one that does not.
            if holds == mover_wins {
                self.proved.extend(holds.then_some(node));
                return Ok(holds);
            }
        }
        self.proved.extend((!mover_wins).then_some(node));
        Ok(!mover_wins)
    }

    /// The plies that are left after `turn`, if it keeps the result and takes no longer than `here` says.
    fn plies_after(
        &mut self,
        node: Node,
        turn: Move,
        here: Distance,
    ) -> Result<Option<u32>, TableError> {
        if self.goal == Goal::Reset {
            let found = self.prober.move_distance(node, turn)?;
            let kept =
                found.filter(|it| it.mover_wins == here.mover_wins && it.plies <= here.plies);
            return Ok(kept.map(|it| it.plies - u32::from(turn != Move::PASS)));
        }
        let next = self.prober.play(node, turn);
        let rest = match here.mover_wins {
            true => self.prober.loss_plies(next)?,
            false => self.prober.value(next)?.and_then(Value::plies),
        };
        Ok(rest.filter(|&rest| rest < here.plies))
    }
}
