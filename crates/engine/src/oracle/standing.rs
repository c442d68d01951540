//! What becomes of a stored value in a game, with its count of quiet plies and its repetitions.
//!
//! Draws by rule only ever add draws, so a stored draw is always exact. A win or a loss is exact if
//! the end itself comes in time, or if the distances show that each capture on the way does.

use mylly_rules::{Game, Move, Node, Rules, Value, Wdl};

use super::descent::{Goal, PROOF_WORK};
use super::rule_draws::{HORIZON, WinStatus, is_drawn_by_rule, is_short_enough, room};
use crate::tables::{MoveValues, Prober, TableError, shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// This is the value in the game. It has plies only if the winner can keep to them.
    Exact(Value),
    /// A win or a loss is stored, but the loser can force a draw by rule.
    Cursed,
    /// The stored win or loss holds, or else the game is drawn.
    Unproved,
}

impl Standing {
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Exact(value) => Some(value),
            Self::Cursed => Some(Value::Draw),
            Self::Unproved => None,
        }
    }

    pub(super) fn before_move(self) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(value.before_move()),
            other => other,
        }
    }
}

/// The moves of `stored` whose values are known.
pub(super) fn known_moves(stored: &MoveValues) -> Vec<(Move, Value)> {
    let known = stored.moves.iter();
    known
        .filter_map(|&(turn, value)| Some((turn, value?)))
        .collect()
}

/// What is exact of `stored` in `game`, given the standing of each of its [`known_moves`].
pub(super) fn exact_values(
    game: &Game,
    stored: MoveValues,
    standings: Vec<Standing>,
) -> MoveValues {
    let (board, mut standings) = (game.position().board(), standings.into_iter());
    let mut exact = MoveValues::unknown(Vec::new());
    // The most that the moves with no exact value may bring.
    let mut hope = Wdl::Loss;
    // The best that is stored for a move whose plies, if it has any, are not proved.
    let mut rival = None;
    for (turn, value) in stored.moves {
        let standing = value.and_then(|_| standings.next());
        let wdl = value.or(stored.value).map_or(Wdl::Win, Value::wdl);
        let (stored, value) = (value, standing.and_then(Standing::value));
        if standing == Some(Standing::Cursed) {
            exact.cursed.push((turn, wdl));
        } else if value.is_none() {
            hope = hope.max(wdl).max(Wdl::Draw);
        }
        if standing != Some(Standing::Cursed) && value != stored {
            rival = rival.max(stored);
        }
        exact.moves.push((turn, value.map(|it| shown(board, it))));
    }
    let best = exact.moves.iter().filter_map(|&(_, value)| value).max();
    exact.value = match (stored.value, best) {
        (Some(value), _) if holds_plainly(game, value) => Some(value),
        // Where the fastest win is not known or not proved, a slower one is not passed off for it.
        (Some(stored), Some(Value::Win(_))) if stored == Value::Win(None) || rival > best => {
            Some(Value::Win(None))
        }
        (Some(_), best) => best.filter(|best| best.wdl() >= hope),
        (None, _) => None,
    };
    exact
}

/// Whether no draw by rule is near enough to spoil `value`, which is that of the position.
pub(super) fn holds_plainly(game: &Game, value: Value) -> bool {
    let is_over = value.plies() == Some(0);
    let is_clear = || {
        is_short_enough(game, game.position().quiet_plies(), value)
            && game.seen_twice().next().is_none()
    };
    value == Value::Draw || is_over || is_clear()
}

impl Prober {
    /// The standing of `value`, which is stored for the game's position.
    pub fn standing(&mut self, game: &Game, value: Value) -> Result<Standing, TableError> {
        self.standing_at(game, game.position().into(), true, value, PROOF_WORK)
    }

    /// The standing of each of `moves`, which come with their stored values.
    pub fn standings(
        &mut self,
        game: &Game,
        moves: &[(Move, Value)],
    ) -> Result<Vec<Standing>, TableError> {
        let (node, mut standings) = (Node::from(game.position()), Vec::new());
        let decided = moves.iter().filter(|(_, value)| *value != Value::Draw);
        let work = PROOF_WORK / decided.count().max(1) as u64;
        for &(turn, value) in moves {
            let next = self.play(node, turn);
            let rest = match value.after_move() {
                Some(rest) => rest,
                // The last placement is shown without its plies.
                None if value != Value::Draw && next.is_placed() => {
                    let stored = self.value(next)?;
                    stored.unwrap_or(value.before_move())
                }
                None => value.before_move(),
            };
            let standing = match value != Value::Draw && is_drawn_by_rule(game, &self.rules, next) {
                true => Standing::Cursed,
                false => self.standing_at(game, next, turn.is_quiet(), rest, work)?,
            };
            standings.push(standing.before_move());
        }
        let is_near =
            room(game.rules(), node.quiet_plies) <= HORIZON || game.seen_twice().next().is_some();
        if is_near && self.covers(node) {
            for wdl in [Wdl::Win, Wdl::Loss] {
                self.search_for_draws(game, wdl, moves, &mut standings)?;
            }
        }
        Ok(standings)
    }

    /// Marks those unproved `moves` of value `wdl` after which a short search finds a draw by rule.
    fn search_for_draws(
        &mut self,
        game: &Game,
        wdl: Wdl,
        moves: &[(Move, Value)],
        standings: &mut [Standing],
    ) -> Result<(), TableError> {
        let (turns, open): (Vec<_>, Vec<_>) = (moves.iter().zip(standings))
            .filter(|((_, value), standing)| value.wdl() == wdl && **standing == Standing::Unproved)
            .map(|(&(turn, _), standing)| (turn, standing))
            .unzip();
        for (standing, status) in
            open.into_iter()
                .zip(self.statuses(game, &turns, wdl == Wdl::Win)?)
        {
            if status == WinStatus::Drawn {
                *standing = Standing::Cursed;
            }
        }
        Ok(())
    }

    /// For `node`, which has this stored `value` and goes on from the game. The game's positions
    /// `may_repeat` if no man has been taken or placed on the way. A proof may take so much `work`.
    fn standing_at(
        &mut self,
        game: &Game,
        node: Node,
        may_repeat: bool,
        value: Value,
        work: u64,
    ) -> Result<Standing, TableError> {
        let may_repeat = may_repeat && game.seen_twice().next().is_some();
        let is_over = value.plies() == Some(0);
        let is_clear = !may_repeat && is_short_enough(game, node.quiet_plies, value);
        if value == Value::Draw || is_over || is_clear {
            return Ok(Standing::Exact(value));
        } else if !self.covers(node) {
            return Ok(Standing::Unproved);
        }
        let by_count = self.standing_by_count(game.rules(), node, value.wdl())?;
        if by_count == Standing::Cursed {
            return Ok(by_count);
        }
        let mut holds = by_count != Standing::Unproved;
        if holds && may_repeat {
            let distance = self.has_distances(node).then(|| self.distance(node));
            holds = match distance.transpose()?.flatten() {
                Some(it) => self.descends(game, (node, true), (Goal::Reset, it), work)?,
                None => false,
            };
        }
        // Once the result is sure, the plies to the end are worth only a little more work.
        let work = if holds { work / 4 } else { work };
        Ok(
            match self.ends_in_time(game, (node, may_repeat), value, work)? {
                true => Standing::Exact(value),
                false if holds => by_count,
                false => Standing::Unproved,
            },
        )
    }

    /// The result at `node`, if it is exact where no position has stood twice.
    pub(super) fn value_by_count(
        &mut self,
        rules: &Rules,
        node: Node,
    ) -> Result<Option<Value>, TableError> {
        Ok(match self.wdl(node)? {
            Some(Wdl::Draw) => Some(Value::Draw),
            Some(wdl) => self.standing_by_count(rules, node, wdl)?.value(),
            None => None,
        })
    }

    /// The standing of `wdl`, which is stored for a covered `node` and is no draw, if no position
    /// has stood twice.
    ///
    /// The distances may be for another limit than that of `rules`. A win then holds if no capture
    /// that can follow is too far off, and a draw if their limit is no lower or has cut nothing short.
    pub(crate) fn standing_by_count(
        &mut self,
        rules: &Rules,
        node: Node,
        wdl: Wdl,
    ) -> Result<Standing, TableError> {
        let quiet_plies = node.quiet_plies;
        let (holds, solved) = (Standing::Exact(wdl.into()), self.quiet_limit());
        let left = |count| room(rules, count);
        if rules.draws.lowest_quiet_limit() == u32::MAX || self.ended(node).is_some() {
            return Ok(holds);
        } else if !self.has_distances(node) {
            let is_short = self.has_nothing_longer(node, left(quiet_plies), false)?;
            return Ok(if is_short { holds } else { Standing::Unproved });
        }
        let plies = match wdl {
            // With the whole limit to spare, it does not matter how much of it a win needs.
            Wdl::Win if left(quiet_plies) >= solved => self.is_won_under_limit(node)?.then_some(0),
            _ => self.distance(node)?.map(|it| it.plies),
        };
        let highest = Some(rules.draws.quiet_limit)
            .filter(|&it| it > 0)
            .unwrap_or(u32::MAX);
        let (standing, is_sure) = match plies {
            Some(plies) if plies <= left(quiet_plies) => (
                holds,
                solved <= left(0) || self.has_nothing_longer(node, left(0), true)?,
            ),
            Some(plies) if plies <= highest.saturating_sub(quiet_plies) => (holds, false),
            _ => {
                let is_sure =
                    solved >= highest || self.has_nothing_longer(node, solved - 1, true)?;
                (Standing::Cursed, is_sure)
            }
        };
        Ok(if is_sure {
            standing
        } else {
            Standing::Unproved
        })
    }
}
