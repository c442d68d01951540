//! A network's numbers as they lie in memory.

use bytemuck::{Pod, Zeroable};
use mylly_rules::{Preset, Symmetry};

use super::flags::Surroundings;
use super::layout::{Layout, Sight};
use super::windows::{BLOCKS, Windows};

/// The first layer has this many sums for each symmetry of the board.
pub const BLOCK: usize = 16;
pub const WIDTH: usize = BLOCKS * BLOCK;
/// The sums are multiplied in pairs.
pub const PRODUCTS: usize = WIDTH / 2;
/// The width of the two later layers.
pub const HIDDEN: usize = 32;

/// The binary places of the rows and their sums, of all later activations, of the weights that
/// those are multiplied by, and of the output's weights.
pub const ROW_BITS: u32 = 5;
pub const UNIT_BITS: u32 = 6;
pub const WEIGHT_BITS: u32 = 6;
pub const OUTPUT_BITS: u32 = 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; WIDTH]);

/// Each unit's weights from four neighbouring inputs, as vector multiplies want them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct InputQuad(pub [[i8; 4]; HIDDEN]);

/// The layers after the first, for one stage of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    pub second: [InputQuad; PRODUCTS / 4],
    pub third: [InputQuad; HIDDEN / 4],
    pub biases: [[i32; HIDDEN]; 2],
    /// From the second layer and from the third to the score, in the evaluation's units.
    pub output: [[i16; HIDDEN]; 2],
}

/// What one set of rules has to itself in one phase.
#[derive(Clone)]
pub struct Stages {
    /// As many as [`Layout::context_count`].
    pub context: Vec<Row>,
    /// As many as [`Layout::head_count`].
    pub heads: Vec<Head>,
}

#[derive(Clone)]
pub struct RuleSet {
    pub preset: Preset,
    pub phases: [Stages; 2],
}

pub struct Weights {
    pub windows: Windows,
    /// The windows' rows in each phase, which all sets share.
    pub rows: [Vec<Row>; 2],
    /// At least one.
    pub sets: Vec<RuleSet>,
}

/// All that evaluates one phase under one set of rules.
#[derive(Clone, Copy)]
pub struct Half<'a> {
    pub layout: Layout,
    pub windows: &'a Windows,
    pub rows: &'a [Row],
    pub context: &'a [Row],
    pub heads: &'a [Head],
}

impl<'a> Half<'a> {
    pub fn new(layout: Layout, windows: &'a Windows, rows: &'a [Row], stages: &'a Stages) -> Self {
        Self {
            layout,
            windows,
            rows,
            context: &stages.context,
            heads: &stages.heads,
        }
    }

    /// Visits the row of `context` for each flag, with the symmetry that moves its blocks.
    #[inline(always)]
    pub fn for_each_flag_row(&self, sight: &Sight, mut visit: impl FnMut(usize, Symmetry)) {
        let (layout, first) = (&self.layout, self.layout.first_flag_row(sight.phase()));
        Surroundings::for_each_row(
            layout.diagonals,
            sight.board,
            &sight.flags,
            #[inline(always)]
            |row, symmetry| visit(first + row, symmetry),
        );
    }

    /// The sum of the flags' rows, if there are any.
    #[inline(always)]
    pub(super) fn flag_sum(&self, sight: &Sight) -> Option<Row> {
        let [a, b, c, d] = sight.flags;
        (a | b | c | d != 0).then(|| self.sum_flags(sight))
    }

    #[inline(never)]
    fn sum_flags(&self, sight: &Sight) -> Row {
        let mut sums = [[0i8; BLOCK]; BLOCKS];
        self.for_each_flag_row(sight, |row, symmetry| {
            let blocks: &[[i8; BLOCK]] = self.context[row].0.as_chunks().0;
            for (block, &image) in blocks.iter().zip(Windows::block_images(symmetry)) {
                let sum = &mut sums[usize::from(image) % BLOCKS];
                *sum = std::array::from_fn(|lane| sum[lane].saturating_add(block[lane]));
            }
        });
        bytemuck::cast(sums)
    }
}

impl Weights {
    pub fn halves(&self, preset: Preset) -> Option<[Half<'_>; 2]> {
        let set = self.sets.iter().find(|set| set.preset == preset)?;
        let layout = Layout::of(&preset.rules);
        Some(
            [0, 1].map(|phase| {
                Half::new(layout, &self.windows, &self.rows[phase], &set.phases[phase])
            }),
        )
    }
}

impl Windows {
    /// All rows, from those that are stored.
    pub fn expand(&self, stored: &[Row]) -> Vec<Row> {
        let row = |&(source, symmetry): &(u16, _)| {
            let blocks: &[[i8; BLOCK]] = stored[usize::from(source)].0.as_chunks().0;
            let mut row = [[0; BLOCK]; BLOCKS];
            for (block, image) in blocks.iter().zip(Self::block_images(symmetry)) {
                row[usize::from(*image)] = *block;
            }
            bytemuck::cast(row)
        };
        self.sources().iter().map(row).collect()
    }
}
