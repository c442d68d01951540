//! The networks of format 1, which know only `standard`. They are still run, but no longer made.

#[cfg(test)]
mod reference;
mod simd;

use bytemuck::{Pod, Zeroable};

use super::views::Views;
use super::windows::{TURNS, fits, images};
use crate::rules::{Board, PointSet, Symmetry};

/// The first layer's width. A quarter turn of the board moves its blocks round by one.
const WIDTH: usize = 128;
const BLOCK: usize = WIDTH / TURNS;
/// The width of the two later layers.
const HIDDEN: usize = 32;
/// Activations are clipped to 0..=1, which is 0..=`ONE` in integers.
const ONE: i32 = 127;
/// The later layers' weights have this many binary places.
const WEIGHT_BITS: u32 = 10;
/// Each phase has this many stages: plies left to place, or kinds of ending.
const STAGES: usize = 18;
/// Three to nine men a side.
const BALANCES: usize = 7 * 7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row([i8; WIDTH]);

/// A layer's weights from two neighbouring inputs, interleaved as vector multiplies want them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct InputPair([[i16; 2]; HIDDEN]);

/// The layers after the first, for one stage of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Head {
    second: [InputPair; WIDTH / 2],
    third: [InputPair; HIDDEN / 2],
    biases: [[i32; HIDDEN]; 2],
    /// From the second layer and from the third to the score, in the evaluation's units.
    output: [[i16; HIDDEN]; 2],
}

/// The weights for placing, or for after it.
pub(super) struct Phase {
    pub(super) rows: Vec<Row>,
    /// At least one. Stages past the last head share it.
    pub(super) heads: Vec<Head>,
}

pub(crate) struct Weights {
    pub(super) sets: Vec<PointSet>,
    pub(super) views: Views,
    pub(super) phases: [Phase; 2],
}

/// Each window at each quarter turn, and the rows of one phase. `None` if those are too many.
pub(super) fn views(sets: &[PointSet]) -> Option<(Views, usize)> {
    let (mut views, mut row_count) = (Vec::new(), STAGES + BALANCES);
    for &set in sets {
        let turns = Symmetry::all().take(TURNS);
        views.extend(turns.map(|turn| (row_count as u16, images(set, turn))));
        row_count += fits(set).then(|| 3usize.pow(set.count_ones()))?;
    }
    u16::try_from(row_count).ok()?;
    Some((Views::new(views.into_iter()), row_count))
}

/// The rows for the stage and the material.
#[inline(always)]
fn context_rows(board: Board) -> [usize; 2] {
    const KIND: [usize; 7] = [0, 1, 1, 2, 2, 3, 3];
    let spare = |men: u32| men.clamp(3, 9) as usize - 3;
    let (own, enemy) = (spare(board.own_men()), spare(board.enemy_men()));
    let stage = match (board.own_hand() + board.enemy_hand()) as usize {
        0 => KIND[own] * 4 + KIND[enemy],
        plies => plies.min(STAGES) - 1,
    };
    [stage, STAGES + own * 7 + enemy]
}

impl Weights {
    #[inline(always)]
    fn parts(&self, board: Board) -> (&[Row], &Head) {
        let Phase { rows, heads } = &self.phases[usize::from(board.own_hand() == 0)];
        let [stage, _] = context_rows(board);
        (rows, &heads[stage.min(heads.len() - 1)])
    }
}
