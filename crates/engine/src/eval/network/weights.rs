//! A network's numbers as they lie in memory, and which of them the hands and the material pick.

use bytemuck::{Pod, Zeroable};
use mylly_rules::{Board, Classic, FEWEST_MEN, Preset, Rules};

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
    /// As many as [`super::stage::CONTEXT_ROWS`].
    pub context: Vec<Row>,
    /// As many as [`super::stage::HEADS`].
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
    pub windows: &'a Windows,
    pub rows: &'a [Row],
    pub context: &'a [Row],
    pub heads: &'a [Head],
}

impl<'a> Half<'a> {
    pub fn new(windows: &'a Windows, rows: &'a [Row], stages: &'a Stages) -> Self {
        Self {
            windows,
            rows,
            context: &stages.context,
            heads: &stages.heads,
        }
    }
}

impl Weights {
    pub fn halves(&self, preset: Preset) -> Option<[Half<'_>; 2]> {
        let set = self.sets.iter().find(|set| set.preset == preset)?;
        Some([0, 1].map(|phase| Half::new(&self.windows, &self.rows[phase], &set.phases[phase])))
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

pub const HEADS: usize = 8;

/// None to twelve men.
const HANDS: usize = Rules::MAX_MEN as usize + 1;
/// Three to twelve men.
const STRENGTHS: usize = HANDS - FEWEST_MEN as usize;
pub const CONTEXT_ROWS: usize = HANDS * HANDS + STRENGTHS * STRENGTHS;

/// 0 while a side has men in hand, and 1 after. Each phase has weights of its own.
#[inline(always)]
pub fn phase(board: Board) -> usize {
    usize::from(board.own_hand() + board.enemy_hand() == 0)
}

#[inline(always)]
fn hands(board: Board) -> [usize; 2] {
    [board.own_hand() as usize, board.enemy_hand() as usize]
}

#[inline(always)]
fn spare_men(board: Board) -> [usize; 2] {
    let spare = |men: u32| men.saturating_sub(FEWEST_MEN) as usize;
    [spare(board.own_men()), spare(board.enemy_men())]
}

/// The row for the hands, and that for the material.
#[inline(always)]
pub fn context_rows(board: Board) -> [usize; 2] {
    let ([own_hand, enemy_hand], [own, enemy]) = (hands(board), spare_men(board));
    [
        own_hand * HANDS + enemy_hand,
        HANDS * HANDS + own * STRENGTHS + enemy,
    ]
}

/// Which of its phase's heads judges the board.
#[inline(always)]
pub fn head(board: Board, rules: &Classic) -> usize {
    let [own_hand, enemy_hand] = hands(board);
    let plies = own_hand + enemy_hand;
    if plies == 0 {
        // Either side may be down to three men. Else the ending is small or large, and the mover
        // is behind, level or ahead.
        let [own, enemy] = spare_men(board);
        match (own, enemy) {
            (0, _) => 0,
            (_, 0) => 1,
            _ => 2 + 3 * usize::from(own + enemy > 6) + (own.cmp(&enemy) as isize + 1) as usize,
        }
    } else if rules.slide_while_placing {
        // Each hand is empty, nearly so, or neither.
        let class = |hand: usize| hand.div_ceil(2).min(2);
        3 * class(own_hand) + class(enemy_hand) - 1
    } else {
        // The last four plies, the four before and the rest, by who places last.
        match plies {
            ..=4 => plies - 1,
            5..=8 => 4 + plies % 2,
            _ => 6 + plies % 2,
        }
    }
}
