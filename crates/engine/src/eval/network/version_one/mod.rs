//! The networks of format 1, which know only `standard`. They are still run, but no longer made.

mod simd;

use bytemuck::{Pod, Zeroable};
use mylly_rules::{Board, PointSet, Symmetry};

use super::windows::{TURNS, Views, fits, images};

/// The first layer's width. A quarter turn of the board moves its blocks round by one.
pub const WIDTH: usize = 128;
pub const BLOCK: usize = WIDTH / TURNS;
/// The width of the two later layers.
pub const HIDDEN: usize = 32;
/// Activations are clipped to 0..=1, which is 0..=`ONE` in integers.
pub const ONE: i32 = 127;
/// The later layers' weights have this many binary places.
pub const WEIGHT_BITS: u32 = 10;
/// Each phase has this many stages: plies left to place, or kinds of ending.
pub const STAGES: usize = 18;
/// Three to nine men a side.
pub const BALANCES: usize = 7 * 7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct RowV1(pub [i8; WIDTH]);

/// A layer's weights from two neighbouring inputs, interleaved as vector multiplies want them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct InputPair(pub [[i16; 2]; HIDDEN]);

/// The layers after the first, for one stage of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct HeadV1 {
    pub second: [InputPair; WIDTH / 2],
    pub third: [InputPair; HIDDEN / 2],
    pub biases: [[i32; HIDDEN]; 2],
    /// From the second layer and from the third to the score, in the evaluation's units.
    pub output: [[i16; HIDDEN]; 2],
}

/// The weights for placing, or for after it.
pub(super) struct Phase {
    pub(super) rows: Vec<RowV1>,
    /// At least one. Stages past the last head share it.
    pub(super) heads: Vec<HeadV1>,
}

pub struct WeightsV1 {
    pub sets: Vec<PointSet>,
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
pub fn context_rows(board: Board) -> [usize; 2] {
    const KIND: [usize; 7] = [0, 1, 1, 2, 2, 3, 3];
    let spare = |men: u32| men.clamp(3, 9) as usize - 3;
    let (own, enemy) = (spare(board.own_men()), spare(board.enemy_men()));
    let stage = match (board.own_hand() + board.enemy_hand()) as usize {
        0 => KIND[own] * 4 + KIND[enemy],
        plies => plies.min(STAGES) - 1,
    };
    [stage, STAGES + own * 7 + enemy]
}

impl WeightsV1 {
    #[inline(always)]
    pub fn parts(&self, board: Board) -> (&[RowV1], &HeadV1) {
        let Phase { rows, heads } = &self.phases[usize::from(board.own_hand() == 0)];
        let [stage, _] = context_rows(board);
        (rows, &heads[stage.min(heads.len() - 1)])
    }
}
