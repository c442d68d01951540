//! The numbers and the pruning rules that shape both trees. Margins are in the evaluation's units.
//!
//! The numbers were tuned together, by SPSA, to misplay the fewest positions for a given effort.

use super::score::DECIDED;

/// Half the width of the first aspiration window.
pub(super) const ASPIRATION: i32 = 18;
pub(super) const ASPIRATION_FROM_DEPTH: i32 = 5;

/// Internal iterative reduction: from this depth, a node that the transposition table does not know
/// is searched a ply less deeply.
pub(super) const IIR_DEPTH: i32 = 3;

/// Reverse futility pruning: a node this far above beta for each ply left, and further if a mill
/// threatens, is not searched.
const REVERSE_FUTILITY_BASE: i32 = 10;
const REVERSE_FUTILITY_PER_PLY: i32 = 32;
const THREAT_MARGIN: i32 = 120;
const REVERSE_FUTILITY_DEPTH: i32 = 6;

/// Futility pruning: moves that take nothing are skipped this far below alpha.
const FUTILITY_BASE: i32 = 8;
const FUTILITY_PER_PLY: i32 = 36;
const FUTILITY_DEPTH: i32 = 4;

/// Delta pruning: the most that one capture is expected to gain.
pub(super) const CAPTURE_GAIN: i32 = 260;
/// Quiescence tries this many captures at a node, for this many plies.
pub(super) const QUIESCENCE_WIDTH: usize = 2;
pub(super) const QUIESCENCE_PLIES: i32 = 6;

/// Blending: a node's evaluation weighs this many 256ths in its score, divided by one more than its
/// depth. It counts as no further from the search's score than the reach.
pub(super) const BLEND_WEIGHT: i32 = 170;
pub(super) const BLEND_REACH: i32 = 100;

/// Reductions are summed in so many parts of a ply, and then rounded down.
const PLY: i32 = 256;
/// Late move reductions: a base, and a slope by the logarithms of the depth and of the move's place.
const REDUCTION_BASE: i32 = 190;
const REDUCTION_SLOPE: i32 = 90;
/// What is taken off in the principal variation, and at the root.
const PRINCIPAL_RELIEF: i32 = 340;
const ROOT_RELIEF: i32 = 256;
/// What is taken off for a placement that threatens a mill, and added for ignoring such a threat.
const THREAT_RELIEF: i32 = 350;
const NEGLECT_PENALTY: i32 = 160;
/// History that is worth a part of a ply.
const HISTORY_PER_PART: i32 = 32;
/// The parts for each unit by which a move's evaluation falls short, and the most for that.
const PARTS_PER_SHORTFALL: i32 = 5;
const MOST_FOR_SHORTFALL: i32 = 4 * PLY;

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
    let margin = REVERSE_FUTILITY_BASE
        + REVERSE_FUTILITY_PER_PLY * depth
        + THREAT_MARGIN * i32::from(is_threatened);
    let applies = eval - margin >= beta && depth <= REVERSE_FUTILITY_DEPTH && beta > -DECIDED;
    applies.then_some((eval + beta) / 2)
}

/// The most that a move which takes nothing could score, if futility pruning skips such moves.
#[inline(always)]
pub(super) fn futility(eval: i32, alpha: i32, depth: i32) -> Option<i32> {
    let value = eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth;
    (depth <= FUTILITY_DEPTH && value <= alpha && alpha < DECIDED).then_some(value)
}

/// What decides how much less deeply a move is first searched.
#[derive(Clone, Copy)]
pub(super) struct LateMove {
    /// How many others have been searched before it.
    pub(super) tried: usize,
    /// Given for a move that neither takes a man nor stops a mill.
    pub(super) history: Option<i32>,
    pub(super) is_threatened: bool,
    /// Whether it places a man so that he threatens a mill.
    pub(super) threatens: bool,
    /// By how much a network's evaluation after the move is below alpha.
    pub(super) shortfall: Option<i32>,
}

impl LateMove {
    /// In plies. A first move is reduced only for its shortfall.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(self, depth: i32) -> i32 {
        // Beside a decided alpha, an evaluation tells nothing.
        let shortfall = self.shortfall.filter(|it| it.abs() < DECIDED / 2);
        let mut parts = (shortfall.unwrap_or(0) * PARTS_PER_SHORTFALL).clamp(0, MOST_FOR_SHORTFALL);
        if self.tried > 0 {
            let neglect = NEGLECT_PENALTY * i32::from(self.is_threatened);
            parts += lateness(depth, self.tried + 1)
                + self.history.map_or(0, |it| neglect - it / HISTORY_PER_PART)
                - THREAT_RELIEF * i32::from(self.threatens)
                - PRINCIPAL_RELIEF * i32::from(PV);
        }
        (parts / PLY).min(depth - 1).max(0)
    }
}

/// The plies by which the root's move at `index` is reduced. At least the replies to it are searched.
pub(super) fn root_reduction(depth: i32, index: usize) -> i32 {
    ((lateness(depth, index) - ROOT_RELIEF) / PLY)
        .min(depth - 2)
        .max(0)
}

/// Late move pruning: how many moves are searched before the late ones that take nothing are skipped.
#[inline(always)]
pub(super) fn late_move_count(depth: i32) -> usize {
    (3 + depth * depth * 3 / 4) as usize
}

/// In parts of a ply.
#[inline(always)]
fn lateness(depth: i32, place: usize) -> i32 {
    REDUCTION_BASE + LOG2[depth as usize % 128] * LOG2[place.min(127)] * REDUCTION_SLOPE / 256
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
