//! Weaker play for people. A weak level looks less far ahead and judges less exactly, so it
//! misses deep threats altogether and plain ones now and then.

use std::cmp::Reverse;

use mylly_rules::util::random::{Random, mix};
use mylly_rules::{Assessment, Game, Move, Value};

use crate::search::{Limits, Report};
use crate::{FULL_STRENGTH, Options};

/// For each level below full strength: the plies it sees, and how far its scores are typically off.
/// The steps between them are even in Elo. One more ply is worth more than a step, so a level that
/// sees further may err more.
#[rustfmt::skip]
const LEVELS: [(u32, i32); FULL_STRENGTH as usize] = [
    (1, 220), (1, 143), (1, 101), (1, 73), (2, 127), (2, 93), (2, 69), (2, 52), (3, 64), (3, 44),
    (3, 30), (4, 32), (5, 27),
    (2, 80), (2, 52), (3, 52), (3, 31), (4, 24), (6, 18), (8, 6),
];
/// The network senses deep threats without searching, which a beginner does not. So the lower
/// levels do without it, and the first that has it looks less far ahead than the one before.
pub const FIRST_LEVEL_WITH_NETWORK: u8 = 13;

/// What a game seen to its end is worth. The lowest levels can overlook even that.
const END_OF_GAME: i32 = 900;
/// From this level up, a move that ends the game is never passed over.
const FIRST_LEVEL_TO_TAKE_WINS: u8 = 5;

#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) uses_network: bool,
    takes_win_in_one: bool,
    depth: u32,
    error: i32,
    seed: u64,
    line_count: usize,
}

impl Handicap {
    /// `None` at full strength.
    pub(super) fn new(options: &Options, game: &Game) -> Option<Self> {
        let &(depth, error) = LEVELS.get(usize::from(options.skill))?;
        let position = game.position();
        // With the move number in it, a position that comes again need not get the same move.
        let seed =
            mix(options.seed << 32 | u64::from(position.move_number())) ^ position.board().bits();
        Some(Self {
            uses_network: options.skill >= FIRST_LEVEL_WITH_NETWORK,
            takes_win_in_one: options.skill >= FIRST_LEVEL_TO_TAKE_WINS,
            depth,
            error,
            seed,
            line_count: options.line_count,
        })
    }

    pub(super) fn limit(&self, limits: &Limits) -> Limits {
        let depth = limits
            .depth
            .map_or(self.depth, |depth| depth.min(self.depth));
        limits.clone().depth(depth)
    }

    /// `report`, which has a line for every move, with the lines in the order this level likes them.
    pub(super) fn misjudge(&self, report: &Report) -> Report {
        let mut report = report.clone();
        report.lines.sort_by_cached_key(|line| {
            let nearness = (line.assessment.plies()).map_or(0, |it| 100 - it.min(100) as i32);
            let worth = match (line.assessment, line.assessment.value()) {
                (Assessment::Estimate(value), _) => value.clamp(-END_OF_GAME, END_OF_GAME),
                (_, Some(Value::Win(Some(1)))) if self.takes_win_in_one => i32::MAX / 2,
                (end, _) => end.rank().signum() as i32 * (END_OF_GAME + nearness),
            };
            Reverse(worth + self.noise(line.moves[0]))
        });
        report.lines.truncate(self.line_count);
        report
    }

    /// Bell-shaped, with a standard deviation of `error`.
    fn noise(&self, turn: Move) -> i32 {
        let mut random = Random::new(mix(self.seed) ^ u64::from(turn.bits()));
        let mut uniform = || random.below(2 * self.error as usize + 1) as i32 - self.error;
        uniform() + uniform() + uniform()
    }
}
