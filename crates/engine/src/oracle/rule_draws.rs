//! Whether repetition or the quiet limit spoils a win that the tables promise.
//!
//! This is a search over the moves that keep the win. A capture or a placement ends a line in the winner's
//! favour, since it restarts the count and leaves every earlier position behind.

use std::collections::HashMap;

use mylly_rules::{Board, Color, Game, Mix, Move, Node, Position, Rules, Value};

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
pub(super) fn is_drawn_by_rule(game: &Game, mix: &Mix, next: Node) -> bool {
    game.occurrences(&Position::from_board(next.board, next.side)) >= 2
        || mix.is_out_of_plies(next, game.rules())
}

struct DrawSearch<'a> {
    prober: &'a mut Prober,
    game: &'a Game,
    deadline: u64,
    /// An open status has its depth.
    known: HashMap<Node, (WinStatus, u32)>,
    /// The moves that keep the win.
    winning: HashMap<(Board, Color), Vec<Move>>,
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
                    *status = search.after(game.position().into(), turn, mover_wins, depth)?;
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
}

impl DrawSearch<'_> {
    fn after(
        &mut self,
        before: Node,
        turn: Move,
        mover_wins: bool,
        depth: u32,
    ) -> Result<WinStatus, TableError> {
        let node = self.prober.play(before, turn);
        if is_drawn_by_rule(self.game, &self.prober.rules, node) {
            return Ok(WinStatus::Drawn);
        } else if !turn.is_quiet() || self.prober.rules.has_lost(node) {
            return Ok(WinStatus::Safe);
        }
        // The move's own status and the reply to it are always looked at, whatever they cost.
        if depth == 0 || self.prober.work >= self.deadline && depth > 1 {
            return Ok(WinStatus::Open);
        }
        match self.known.get(&node) {
            Some(&(status, searched)) if status != WinStatus::Open || searched >= depth => {
                return Ok(status);
            }
            _ => {}
        }
        let status = self.best(node, !mover_wins, depth - 1)?;
        self.known.insert(node, (status, depth));
        Ok(status)
    }

    fn best(&mut self, node: Node, mover_wins: bool, depth: u32) -> Result<WinStatus, TableError> {
        self.prober.work += 1;
        let (moves, mut best, ideal) = if mover_wins {
            (self.winning_moves(node)?, WinStatus::Drawn, WinStatus::Safe)
        } else {
            (self.prober.moves(node), WinStatus::Safe, WinStatus::Drawn)
        };
        for turn in moves {
            let status = self.after(node, turn, mover_wins, depth)?;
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
    fn winning_moves(&mut self, node: Node) -> Result<Vec<Move>, TableError> {
        if let Some(moves) = self.winning.get(&(node.board, node.side)) {
            return Ok(moves.clone());
        }
        let mut moves = Vec::new();
        for turn in self.prober.moves(node) {
            if self.prober.is_lost(self.prober.play(node, turn))? {
                moves.push(turn);
                if !turn.is_quiet() {
                    break;
                }
            }
        }
        self.winning.insert((node.board, node.side), moves.clone());
        Ok(moves)
    }
}

/// Whether no draw by rule is near enough to spoil `value`, which is that of `turn`.
///
/// The tables count plies with no limit. If the winner always takes a fastest move, the count
/// falls with every ply, so no position stands twice more. Then only two things can stop him: the
/// quiet limit, and a position nearer to the end that has already stood twice.
pub(crate) fn is_plainly_in_time(game: &Game, turn: Move, value: Value) -> bool {
    let quiet_plies = game.position().after(turn, game.rules()).quiet_plies();
    let has_room = is_short_enough(game, quiet_plies, value.after_move().unwrap_or(value));
    let cannot_repeat = || !turn.is_quiet() || game.seen_twice().next().is_none();
    value == Value::Draw || has_room && cannot_repeat()
}

/// Whether `value` comes about before the quiet limit after so many quiet plies, even if no man is taken.
pub(super) fn is_short_enough(game: &Game, quiet_plies: u32, value: Value) -> bool {
    let fits = |plies| i64::from(plies) <= plies_left(game.rules(), quiet_plies);
    game.rules().draws.lowest_quiet_limit() == u32::MAX || value.plies().is_some_and(fits)
}

/// The plies in which a win is in time after so many quiet ones, even if none of them takes a man.
pub(super) fn plies_left(Rules { draws, .. }: &Rules, quiet_plies: u32) -> i64 {
    let last_ply = i64::from(draws.lowest_quiet_limit()) - i64::from(draws.quiet_limit_first);
    last_ply - i64::from(quiet_plies)
}

/// [`plies_left`], or 0 if even a win at once would be too late.
pub(super) fn room(rules: &Rules, quiet_plies: u32) -> u32 {
    u32::try_from(plies_left(rules, quiet_plies)).unwrap_or(0)
}
