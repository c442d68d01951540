//! Repetition and the quiet limit inside the tree, with the game's history.

use mylly_rules::util::random::mix;
use mylly_rules::{Board, DrawReason, Game, Rules};

use super::score::{MATE, PROVED};

/// This close to the quiet limit, a position's score depends on the count.
const QUIET_LIMIT_SHADOW: u32 = 20;

/// What one search needs to know about draws by rule.
#[derive(Clone)]
pub(super) struct Draws {
    rules: Rules,
    lowest_quiet_limit: u32,
    /// Sorted keys of the positions that the game has seen twice.
    seen_twice: Vec<u64>,
    /// Keeps scores that depend on `seen_twice` apart from all others in the hash table.
    history_salt: u64,
}

/// A board, with the side to move told by whether `ply` is odd.
#[inline(always)]
pub(super) fn key(board: Board, ply: usize) -> u64 {
    board.bits() | (ply as u64) << 63
}

impl Draws {
    pub(super) fn new(game: &Game) -> Self {
        let (rules, mover) = (*game.rules(), game.position().side_to_move());
        let keys = game.seen_twice();
        let mut seen_twice: Vec<_> = keys
            .map(|(board, side)| key(board, usize::from(side != mover)))
            .collect();
        seen_twice.sort_unstable();
        Self {
            rules,
            lowest_quiet_limit: rules.draws.lowest_quiet_limit(),
            history_salt: seen_twice.iter().fold(0, |salt, &key| mix(salt ^ key)),
            seen_twice,
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The draw by rule on `board`, if there is one. `path` runs from the root to its parent.
    #[inline(always)]
    pub(super) fn draw(&self, board: Board, quiet: u32, path: &[Board]) -> Option<DrawReason> {
        let Rules { classic, draws, .. } = &self.rules;
        if quiet >= self.lowest_quiet_limit && draws.is_out_of_plies(board, quiet, classic) {
            return Some(DrawReason::QuietLimit);
        }
        self.is_repetition(board, quiet, path)
            .then_some(DrawReason::Repetition)
    }

    /// Whether `board` stands for the third time in the game, or for the second time below the
    /// root: a cycle that was best once will be best again.
    #[inline(always)]
    fn is_repetition(&self, board: Board, quiet: u32, path: &[Board]) -> bool {
        let ply = path.len();
        let reach = (quiet as usize).min(ply - 1);
        let mut back = 4;
        while back <= reach {
            if path[ply - back] == board {
                return self.rules.draws.repetition_draws;
            }
            back += 2;
        }
        self.was_seen_twice(key(board, ply))
    }

    #[inline(always)]
    pub(super) fn was_seen_twice(&self, key: u64) -> bool {
        !self.seen_twice.is_empty() && self.seen_twice.binary_search(&key).is_ok()
    }

    /// The hash key: the board alone, unless the way to it can change its score.
    #[inline(always)]
    pub(super) fn hash_key(&self, board: Board, quiet: u32, ply: usize) -> u64 {
        let mut salt = 0;
        if self.history_salt != 0 && quiet as usize >= ply {
            salt = self.history_salt.rotate_left(ply as u32 % 2);
        }
        if self.lowest_quiet_limit.saturating_sub(quiet) < QUIET_LIMIT_SHADOW {
            salt ^= mix(u64::from(quiet) + 1);
        }
        board.bits() ^ salt
    }

    /// Whether a stored score, counted from its own position, holds after `quiet` plies. A win
    /// that was found with more plies to spare might now come too late.
    #[inline(always)]
    pub(super) fn trusts(&self, stored_score: i32, quiet: u32) -> bool {
        let plies_left = self.lowest_quiet_limit.saturating_sub(quiet);
        stored_score.abs() < PROVED || ((MATE - stored_score.abs()) as u32) < plies_left
    }
}
