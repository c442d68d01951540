//! Whether repetition or the quiet limit spoils a win that the tables promise.
//!
//! This is a search over the moves that keep the win. A capture or a placement ends a line in the winner's
//! favour, since it restarts the count and leaves every earlier position behind.

use std::collections::{HashMap, HashSet};

use mylly_rules::{Board, Game, Move, Position, Rules, Value, Wdl};

use crate::tables::{Prober, TableError};

/// Without distances, the quiet limit is heeded once it is this near. Until then the winner hurries.
pub(super) const HORIZON: u32 = 40;

/// The search stops after this much work, which is about two milliseconds.
const SEARCH_WORK: u64 = 4000;
const MAX_DEPTH: u32 = 40;

/// What becomes of the win. The winner prefers the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WinStatus {
    /// The loser can force a draw by rule.
    Drawn,
    /// The search did not see far enough.
    Open,
    /// The winner can force a capture, or the end, in time.
    Safe,
}

/// Whether `game` ends by repetition or the quiet limit if it goes on to `next`.
pub(crate) fn is_drawn_by_rule(game: &Game, next: &Position) -> bool {
    game.draw_by_rule(next, game.occurrences(next) + 1)
        .is_some()
}

struct DrawSearch<'a> {
    prober: &'a mut Prober,
    game: &'a Game,
    deadline: u64,
    /// By board and quiet plies, which also fix the side to move. An open status has its depth.
    known: HashMap<(Board, u32), (WinStatus, u32)>,
    /// The moves that keep the win.
    winning: HashMap<Board, Vec<Move>>,
}

impl Prober {
    /// The status of the win after each of `moves`. Either the side to move is
    /// the winner and each move keeps the win, or each move loses.
    pub(super) fn statuses(
        &mut self,
        game: &Game,
        moves: &[Move],
        mover_wins: bool,
    ) -> Result<Vec<WinStatus>, TableError> {
        let deadline = self.work + SEARCH_WORK;
        let mut search = DrawSearch {
            prober: self,
            game,
            deadline,
            known: HashMap::new(),
            winning: HashMap::new(),
        };
        let mut statuses = vec![WinStatus::Open; moves.len()];
        for depth in 0..=MAX_DEPTH {
            for (&turn, status) in moves.iter().zip(&mut statuses) {
                if *status == WinStatus::Open {
                    *status = search.after(game.position(), turn, mover_wins, depth)?;
                }
            }
            // The loser takes the quickest draw, and needs no other.
            if search.prober.work >= deadline || !mover_wins && statuses.contains(&WinStatus::Drawn)
            {
                break;
            }
        }
        Ok(statuses)
    }

    /// Whether the plies of `value`, which is stored for `position`, can be played out before a draw
    /// by rule. In doubt, or after so much `work`, `false`.
    pub(super) fn ends_in_time(
        &mut self,
        game: &Game,
        position: &Position,
        may_repeat: bool,
        value: Value,
        work: u64,
    ) -> Result<bool, TableError> {
        let Some(plies) = value.plies() else {
            return Ok(false);
        };
        let mut nearest_repetition = u32::MAX;
        for (board, _) in game.seen_twice().filter(|_| may_repeat) {
            let plies = self.value(board)?.and_then(Value::plies);
            nearest_repetition = nearest_repetition.min(plies.unwrap_or(u32::MAX));
        }
        let mut proof = Proof {
            deadline: self.work + work,
            prober: self,
            game,
            nearest_repetition,
            proved: HashSet::new(),
        };
        proof.holds(position, plies, value.wdl() == Wdl::Win, may_repeat)
    }
}

impl DrawSearch<'_> {
    fn after(
        &mut self,
        before: &Position,
        turn: Move,
        mover_wins: bool,
        depth: u32,
    ) -> Result<WinStatus, TableError> {
        let position = before.after(turn, self.game.rules());
        let board = position.board();
        if is_drawn_by_rule(self.game, &position) {
            return Ok(WinStatus::Drawn);
        } else if !turn.is_quiet() || board.is_lost(&self.prober.rules) {
            return Ok(WinStatus::Safe);
        }
        // The move's own status and the reply to it are always looked at, whatever they cost.
        if depth == 0 || self.prober.work >= self.deadline && depth > 1 {
            return Ok(WinStatus::Open);
        }
        let key = (board, position.quiet_plies());
        match self.known.get(&key) {
            Some(&(status, searched)) if status != WinStatus::Open || searched >= depth => {
                return Ok(status);
            }
            _ => {}
        }
        let status = self.best(&position, !mover_wins, depth - 1)?;
        self.known.insert(key, (status, depth));
        Ok(status)
    }

    fn best(
        &mut self,
        position: &Position,
        mover_wins: bool,
        depth: u32,
    ) -> Result<WinStatus, TableError> {
        self.prober.work += 1;
        let (moves, mut best, ideal) = if mover_wins {
            (
                self.winning_moves(position.board())?,
                WinStatus::Drawn,
                WinStatus::Safe,
            )
        } else {
            (
                self.prober.moves(position.board()),
                WinStatus::Safe,
                WinStatus::Drawn,
            )
        };
        for turn in moves {
            let status = self.after(position, turn, mover_wins, depth)?;
            best = if mover_wins {
                best.max(status)
            } else {
                best.min(status)
            };
            if best == ideal {
                break;
            }
        }
        Ok(best)
    }

    /// The winning moves, up to the first that takes or places a man.
    fn winning_moves(&mut self, board: Board) -> Result<Vec<Move>, TableError> {
        if let Some(moves) = self.winning.get(&board) {
            return Ok(moves.clone());
        }
        let mut moves = Vec::new();
        for turn in self.prober.moves(board) {
            let after = board.play(turn, &self.prober.rules);
            if self.prober.is_lost(after)? {
                moves.push(turn);
                if !turn.is_quiet() {
                    break;
                }
            }
        }
        self.winning.insert(board, moves.clone());
        Ok(moves)
    }
}

/// A proof is given up after this much work, which is about two milliseconds.
pub(super) const PROOF_WORK: u64 = 4000;

/// Whether no draw by rule is near enough to spoil `value`, which is that of `turn`.
///
/// The tables count plies with no limit. If the winner always takes a fastest move, the count
/// falls with every ply, so no position stands twice more. Then only two things can stop him: the
/// quiet limit, and a position nearer to the end that has already stood twice.
pub(crate) fn is_plainly_in_time(game: &Game, turn: Move, value: Value) -> bool {
    let next = game.position().after(turn, game.rules());
    let has_room = is_short_enough(game, &next, value.after_move().unwrap_or(value));
    let cannot_repeat = || !turn.is_quiet() || game.seen_twice().next().is_none();
    value == Value::Draw || has_room && cannot_repeat()
}

/// Whether `value` comes about from `position` before the quiet limit, even if no man is taken.
pub(super) fn is_short_enough(game: &Game, position: &Position, value: Value) -> bool {
    let fits = |plies| i64::from(plies) <= plies_left(game.rules(), position.quiet_plies());
    game.rules().draws.lowest_quiet_limit() == u32::MAX || value.plies().is_some_and(fits)
}

/// The plies in which a win is in time after so many quiet ones, even if none of them takes a man.
pub(super) fn plies_left(Rules { draws, .. }: &Rules, quiet_plies: u32) -> i64 {
    let last_ply = i64::from(draws.lowest_quiet_limit()) - i64::from(draws.quiet_limit_first);
    last_ply - i64::from(quiet_plies)
}

struct Proof<'a> {
    prober: &'a mut Prober,
    game: &'a Game,
    /// The fewest plies to the end from a position that has stood twice.
    nearest_repetition: u32,
    deadline: u64,
    proved: HashSet<Position>,
}

impl Proof<'_> {
    /// Whether the game is won in `plies` from `position` by fastest moves. Positions of the game
    /// `may_repeat` until a man is taken.
    fn holds(
        &mut self,
        position: &Position,
        plies: u32,
        mover_wins: bool,
        may_repeat: bool,
    ) -> Result<bool, TableError> {
        let left = plies_left(self.game.rules(), position.quiet_plies());
        let is_clear =
            i64::from(plies) <= left && (!may_repeat || plies <= self.nearest_repetition);
        if plies == 0 || is_clear || self.proved.contains(position) {
            return Ok(true);
        }
        for turn in self.prober.moves(position.board()) {
            if self.prober.work >= self.deadline {
                return Ok(false);
            }
            let next = position.after(turn, self.game.rules());
            let rest = if mover_wins {
                self.prober.loss_plies(next.board())?
            } else {
                self.prober.value(next.board())?.and_then(Value::plies)
            };
            let holds = match rest.filter(|&rest| rest < plies) {
                Some(_) if is_drawn_by_rule(self.game, &next) => false,
                Some(rest) => {
                    self.holds(&next, rest, !mover_wins, may_repeat && turn.is_quiet())?
                }
                None => false,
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
