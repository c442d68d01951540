//! The numbers and the pruning rules that shape both trees. Margins are in the evaluation's units.

use super::score::DECIDED;

/// Half the width of the first aspiration window.
pub(super) const ASPIRATION: i32 = 16;
pub(super) const ASPIRATION_FROM_DEPTH: i32 = 5;

/// Nearer to the leaves than this, a search costs less than the hash table's cache miss.
pub(super) const HASHED_DEPTH: i32 = 3;
/// Internal iterative reduction: from this depth, a node that the transposition table does not know
/// is searched a ply less deeply.
pub(super) const IIR_DEPTH: i32 = 5;

/// Reverse futility pruning: a node this far above beta for each ply left, and further if a mill
/// threatens, is not searched.
const REVERSE_FUTILITY_MARGIN: i32 = 30;
const THREAT_MARGIN: i32 = 100;
const REVERSE_FUTILITY_DEPTH: i32 = 6;

/// Futility pruning: moves that take nothing are skipped this far below alpha.
const FUTILITY_BASE: i32 = 30;
const FUTILITY_PER_PLY: i32 = 40;
const FUTILITY_DEPTH: i32 = 4;

/// Delta pruning: the most that one capture is expected to gain.
pub(super) const CAPTURE_GAIN: i32 = 260;
/// Quiescence tries this many captures at a node, for this many plies.
pub(super) const QUIESCENCE_WIDTH: usize = 2;
pub(super) const QUIESCENCE_PLIES: i32 = 6;

/// Blending: a node's evaluation weighs this many 256ths in its score, divided by one more than its
/// depth. It counts as no further from the search's score than the reach.
pub(super) const BLEND_WEIGHT: i32 = 192;
pub(super) const BLEND_REACH: i32 = 100;

/// History that is worth one ply of reduction.
const HISTORY_PER_PLY: i32 = 6000;

/// How many of the moves that fail before a cutoff are marked down for it.
pub(super) const REMEMBERED_FAILURES: usize = 8;

/// The score that a node returns unsearched, if reverse futility pruning applies to it.
#[inline(always)]
pub(super) fn reverse_futility(
    eval: i32,
    beta: i32,
    depth: i32,
    is_threatened: bool,
) -> Option<i32> {
    let margin = REVERSE_FUTILITY_MARGIN * depth + THREAT_MARGIN * i32::from(is_threatened);
    let applies = eval - margin >= beta && depth <= REVERSE_FUTILITY_DEPTH && beta > -DECIDED;
    applies.then_some((eval + beta) / 2)
}

/// The most that a move which takes nothing could score, if futility pruning skips such moves.
#[inline(always)]
pub(super) fn futility(eval: i32, alpha: i32, depth: i32) -> Option<i32> {
    let value = eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth;
    (depth <= FUTILITY_DEPTH && value <= alpha && alpha < DECIDED).then_some(value)
}

/// The plies by which a move is first searched less deeply, after `tried` others have been.
/// `history` is given for a move that neither takes a man nor stops a mill.
#[inline(always)]
pub(super) fn reduction<const PV: bool>(
    depth: i32,
    tried: usize,
    history: Option<i32>,
    is_threatened: bool,
) -> i32 {
    let bonus = history.map_or(0, |it| it / HISTORY_PER_PLY - i32::from(is_threatened));
    (late_move_reduction(depth, tried + 1) - bonus - i32::from(PV)).clamp(0, depth - 1)
}

/// Late move pruning: how many moves are searched before the late ones that take nothing are skipped.
#[inline(always)]
pub(super) fn late_move_count(depth: i32) -> usize {
    (4 + depth * depth) as usize
}

/// The plies by which a late move is first searched less deeply.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, moves_tried: usize) -> i32 {
    (LOG2[depth as usize % 128] * LOG2[moves_tried.min(127)] * 11 / 32 + 160) / 256
}

/// 16 × log2, in integers so that every machine searches the same tree.
static LOG2: [i32; 128] = {
    let mut table = [0; 128];
    let mut n = 1;
    while n < 128 {
        table[n] = (n as u128).pow(16).ilog2() as i32;
        n += 1;
    }
    table
};
