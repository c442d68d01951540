//! What becomes of a stored value in a game, with its count of quiet plies and its repetitions.
//!
//! Draws by rule only ever add draws, so a stored draw is always exact. A win or a loss is exact if
//! the end itself comes in time, or if the distances show that each capture on the way does.

use std::collections::HashSet;

use mylly_rules::{Board, Game, Move, Position, Rules, Value, Wdl};

use super::rule_draws::{
    HORIZON, PROOF_WORK, WinStatus, is_drawn_by_rule, is_short_enough, plies_left,
};
use crate::tables::{MoveValues, Prober, TableError, is_placed, shown};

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

    fn before_move(self) -> Self {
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
    for (turn, value) in stored.moves {
        let standing = value.and_then(|_| standings.next());
        let wdl = value.or(stored.value).map_or(Wdl::Win, Value::wdl);
        let value = standing.and_then(Standing::value);
        if standing == Some(Standing::Cursed) {
            exact.cursed.push((turn, wdl));
        } else if value.is_none() {
            hope = hope.max(wdl).max(Wdl::Draw);
        }
        exact.moves.push((turn, value.map(|it| shown(board, it))));
    }
    let best = exact.moves.iter().filter_map(|&(_, value)| value).max();
    exact.value = match (stored.value, best) {
        (Some(value), _) if holds_plainly(game, value) => Some(value),
        // Where the book does not know the fastest win, a slower one is not passed off for it.
        (Some(Value::Win(None)), Some(Value::Win(_))) => Some(Value::Win(None)),
        (Some(_), best) => best.filter(|best| best.wdl() >= hope),
        (None, _) => None,
    };
    exact
}

/// Whether no draw by rule is near enough to spoil `value`, which is that of the position.
pub(super) fn holds_plainly(game: &Game, value: Value) -> bool {
    let is_over = value.plies() == Some(0);
    let is_clear =
        || is_short_enough(game, game.position(), value) && game.seen_twice().next().is_none();
    value == Value::Draw || is_over || is_clear()
}

impl Prober {
    /// The standing of `value`, which is stored for the game's position.
    pub fn standing(&mut self, game: &Game, value: Value) -> Result<Standing, TableError> {
        self.standing_at(game, game.position(), true, value, PROOF_WORK)
    }

    /// The standing of each of `moves`, which come with their stored values.
    pub fn standings(
        &mut self,
        game: &Game,
        moves: &[(Move, Value)],
    ) -> Result<Vec<Standing>, TableError> {
        let (position, mut standings) = (game.position(), Vec::new());
        let decided = moves.iter().filter(|(_, value)| *value != Value::Draw);
        let work = PROOF_WORK / decided.count().max(1) as u64;
        for &(turn, value) in moves {
            let next = position.after(turn, game.rules());
            let rest = match value.after_move() {
                Some(rest) => rest,
                // The last placement is shown without its plies.
                None if value != Value::Draw && is_placed(next.board()) => {
                    let stored = self.value(next.board())?;
                    stored.unwrap_or(value.before_move())
                }
                None => value.before_move(),
            };
            let standing = match value != Value::Draw && is_drawn_by_rule(game, &next) {
                true => Standing::Cursed,
                false => self.standing_at(game, &next, turn.is_quiet(), rest, work)?,
            };
            standings.push(standing.before_move());
        }
        let is_near = plies_left(game.rules(), position.quiet_plies()) <= HORIZON.into()
            || game.seen_twice().next().is_some();
        if is_near && self.covers(position.board()) {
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

    /// For `position`, which has this stored `value` and goes on from the game. The game's positions
    /// `may_repeat` if no man has been taken or placed on the way. A proof may take so much `work`.
    fn standing_at(
        &mut self,
        game: &Game,
        position: &Position,
        may_repeat: bool,
        value: Value,
        work: u64,
    ) -> Result<Standing, TableError> {
        let (board, rules) = (position.board(), game.rules());
        let may_repeat = may_repeat && game.seen_twice().next().is_some();
        let is_over = value.plies() == Some(0);
        if value == Value::Draw || is_over || !may_repeat && is_short_enough(game, position, value)
        {
            return Ok(Standing::Exact(value));
        } else if !self.covers(board) {
            return Ok(Standing::Unproved);
        }
        let by_count = self.standing_by_count(rules, board, position.quiet_plies(), value.wdl())?;
        if by_count == Standing::Cursed {
            return Ok(by_count);
        }
        let holds = by_count != Standing::Unproved
            && (!may_repeat || self.avoids_repetition(game, position, work)?);
        // Once the result is sure, the plies to the end are worth only a little more work.
        let work = if holds { work / 4 } else { work };
        Ok(
            match self.ends_in_time(game, position, may_repeat, value, work)? {
                true => Standing::Exact(value),
                false if holds => by_count,
                false => Standing::Unproved,
            },
        )
    }

    /// The standing of `wdl`, which is stored for a covered `board` and is no draw, after so many
    /// quiet plies and with no position that has stood twice.
    ///
    /// The distances may be for another limit than that of `rules`. A win then holds if no capture
    /// that can follow is too far off, and a draw if their limit is no lower or has cut nothing short.
    pub(crate) fn standing_by_count(
        &mut self,
        rules: &Rules,
        board: Board,
        quiet_plies: u32,
        wdl: Wdl,
    ) -> Result<Standing, TableError> {
        let (holds, solved) = (Standing::Exact(wdl.into()), self.quiet_limit());
        let left = |count| u32::try_from(plies_left(rules, count)).unwrap_or(0);
        if rules.draws.lowest_quiet_limit() == u32::MAX || self.ended(board).is_some() {
            return Ok(holds);
        } else if !self.has_distances(board) {
            let is_short = !self.has_countdown(board)
                && self.has_nothing_longer(board, left(quiet_plies), false)?;
            return Ok(if is_short { holds } else { Standing::Unproved });
        }
        let plies = match wdl {
            // With the whole limit to spare, it does not matter how much of it a win needs.
            Wdl::Win if left(quiet_plies) >= solved => self.is_won_under_limit(board)?.then_some(0),
            _ => self.distance(board)?.map(|it| it.plies),
        };
        let highest = Some(rules.draws.quiet_limit)
            .filter(|&it| it > 0)
            .unwrap_or(u32::MAX);
        let (standing, is_sure) = match plies {
            Some(plies) if plies <= left(quiet_plies) => (
                holds,
                solved <= left(0) || self.has_nothing_longer(board, left(0), true)?,
            ),
            Some(plies) if plies <= highest.saturating_sub(quiet_plies) => (holds, false),
            _ => {
                let is_sure =
                    solved >= highest || self.has_nothing_longer(board, solved - 1, true)?;
                (Standing::Cursed, is_sure)
            }
        };
        Ok(if is_sure {
            standing
        } else {
            Standing::Unproved
        })
    }

    /// Whether the winner can lower his distance with every move from `position` until the count
    /// restarts, and meet no position that has stood twice. In doubt, `false`.
    fn avoids_repetition(
        &mut self,
        game: &Game,
        position: &Position,
        work: u64,
    ) -> Result<bool, TableError> {
        if !self.has_distances(position.board()) {
            return Ok(false);
        }
        let mut nearest = u32::MAX;
        for (board, _) in game.seen_twice() {
            nearest = nearest.min(self.distance(board)?.map_or(u32::MAX, |it| it.plies));
        }
        let Some(distance) = self.distance(position.board())? else {
            return Ok(false);
        };
        let mut descent = Descent {
            deadline: self.work + work,
            prober: self,
            game,
            nearest,
            proved: HashSet::new(),
        };
        descent.holds(position, distance.mover_wins, distance.plies)
    }
}

/// A proof that a falling distance passes every position that has stood twice.
struct Descent<'a> {
    prober: &'a mut Prober,
    game: &'a Game,
    /// The least distance of such a position. None can follow one whose distance is no greater.
    nearest: u32,
    deadline: u64,
    proved: HashSet<Position>,
}

impl Descent<'_> {
    fn holds(
        &mut self,
        position: &Position,
        mover_wins: bool,
        plies: u32,
    ) -> Result<bool, TableError> {
        if plies <= self.nearest || self.proved.contains(position) {
            return Ok(true);
        }
        for turn in self.prober.moves(position.board()) {
            if self.prober.work >= self.deadline {
                return Ok(false);
            }
            let next = position.after(turn, self.game.rules());
            let holds = match self.prober.move_distance(position.board(), turn)? {
                Some(it) if it.mover_wins == mover_wins && it.plies <= plies => {
                    !turn.is_quiet()
                        || !is_drawn_by_rule(self.game, &next)
                            && self.holds(&next, !mover_wins, it.plies - 1)?
                }
                _ => false,
            };
            // The winner needs one move that holds, and the loser one that does not.
            if holds == mover_wins {
                self.proved.extend(holds.then_some(*position));
                return Ok(holds);
            }
        }
        self.proved.extend((!mover_wins).then_some(*position));
        Ok(!mover_wins)
    }
}
