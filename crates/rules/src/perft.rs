//! Counts the leaves of the tree of whole turns, ignoring repetition and the quiet limit.

use crate::util::cpu::{Cpu, Level, dispatch};
use crate::util::random::Random;
use crate::{Board, Classic, Move, Position, Rules, Standard, Variant};

/// The deepest count that is attempted.
pub const MAX_DEPTH: u32 = 64;

/// Reports the leaves below each legal move, in ASCII order, and returns their total.
/// Returns `None` if `stop`, which is asked often, says so first.
pub fn divide(
    position: &Position,
    rules: &Rules,
    depth: u32,
    stop: &dyn Fn() -> bool,
    mut report: impl FnMut(Move, u64),
) -> Option<u64> {
    let Some(depth) = depth.checked_sub(1) else {
        return Some(1);
    };
    let mut total = 0;
    for turn in position.sorted_moves(rules) {
        let next = position.after(turn, rules);
        let leaves = match rules.as_classic() {
            Some(classic) if classic.plays_like(&Classic::STANDARD) => {
                dispatch!(Level::best(), cpu => count(cpu, &Standard, next.board(), depth, stop))
            }
            Some(classic) => {
                dispatch!(Level::best(), cpu => count(cpu, classic, next.board(), depth, stop))
            }
            None => count_plainly(&next, rules, depth, stop),
        };
        if stop() {
            return None;
        }
        report(turn, leaves);
        total += leaves;
    }
    Some(total)
}

/// About how many positions a count must visit, by Knuth's method: a random walk down the tree
/// multiplies up the numbers of moves that it meets. The walks are seeded, so it never varies.
pub fn estimate_nodes(start: &Position, rules: &Rules, depth: u32) -> f64 {
    const WALKS: u32 = 100;
    let (mut random, mut total) = (Random::new(0), 0.0);
    for _ in 0..WALKS {
        let (mut position, mut width) = (*start, 1.0);
        // The last ply is counted without being visited.
        for _ in 1..depth {
            let moves = position.moves(rules);
            let Some(turn) = random.pick(&moves) else {
                break;
            };
            width *= moves.len() as f64;
            total += width;
            position = position.after(turn, rules);
        }
    }
    // Regional turns are made one by one, which costs about this much more.
    let cost = if rules.as_classic().is_some() {
        1.0
    } else {
        100.0
    };
    cost * total / f64::from(WALKS)
}

fn count_plainly(position: &Position, rules: &Rules, depth: u32, stop: &dyn Fn() -> bool) -> u64 {
    let below = |&turn| count_plainly(&position.after(turn, rules), rules, depth - 1, stop);
    match depth {
        0 => 1,
        _ if stop() => 0,
        1 => position.moves(rules).len() as u64,
        _ => position.moves(rules).iter().map(below).sum(),
    }
}

fn count<C: Cpu, V: Variant>(
    cpu: C,
    variant: &V,
    board: Board,
    depth: u32,
    stop: &dyn Fn() -> bool,
) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let rules = variant.rules();
            let mut leaves = 0;
            match depth {
                0 => leaves = 1,
                _ if board.has_too_few_men() => {}
                1 => leaves = u64::from(board.count_moves(rules)),
                // Nearly all the time goes here, so the last ply is counted without a call.
                2 => board.for_each_move(
                    rules,
                    #[inline(always)]
                    |turn| {
                        let next = board.play(turn, rules);
                        if !next.has_too_few_men() {
                            leaves += u64::from(next.count_moves(rules));
                        }
                    },
                ),
                _ if stop() => {}
                _ => board.for_each_move(
                    rules,
                    #[inline(always)]
                    |turn| leaves += count(cpu, variant, board.play(turn, rules), depth - 1, stop),
                ),
            }
            leaves
        },
    )
}
