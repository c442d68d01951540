//! What the network is shown: a row for the contents of each window on the board, one for the
//! material and one for the stage of the game.

use crate::rules::geometry::ALL;
use crate::rules::{Board, PointSet, Symmetry, points};

/// Each window is also applied at the other quarter turns, sharing its rows.
pub(crate) const TURNS: usize = 4;
pub(crate) const MAX_WINDOWS: usize = 8;
const MAX_WINDOW_POINTS: u32 = 9;
/// Each phase has this many stages: plies left to place, or kinds of ending.
pub(crate) const STAGES: usize = 18;
/// Three to nine men a side.
const BALANCES: usize = 7 * 7;

/// The rows of every window at every turn, window by window.
pub(crate) type WindowRows = [u16; MAX_WINDOWS * TURNS];

/// 0 while men are being placed, and 1 after. Each phase has weights of its own.
#[inline(always)]
pub(crate) fn phase(board: Board) -> usize {
    usize::from(board.own_hand() == 0)
}

#[inline(always)]
fn spare_men(board: Board) -> [usize; 2] {
    [
        board.own_men().clamp(3, 9) as usize - 3,
        board.enemy_men().clamp(3, 9) as usize - 3,
    ]
}

#[inline(always)]
pub(crate) fn stage(board: Board) -> usize {
    const KIND: [usize; 7] = [0, 1, 1, 2, 2, 3, 3];
    let [own, enemy] = spare_men(board);
    match (board.own_hand() + board.enemy_hand()) as usize {
        0 => KIND[own] * 4 + KIND[enemy],
        plies => plies.min(STAGES) - 1,
    }
}

/// The rows for the stage and the material.
#[inline(always)]
pub(crate) fn context_rows(board: Board) -> [usize; 2] {
    let [own, enemy] = spare_men(board);
    [stage(board), STAGES + own * 7 + enemy]
}

/// Sets of points that are each read as one number in base 3.
pub(crate) struct Windows {
    sets: Vec<PointSet>,
    first_rows: WindowRows,
    /// What each ring's men add to every window's number, so that six look-ups read them all.
    digits: Box<[[WindowRows; 256]; 3]>,
    row_count: usize,
}

impl Windows {
    /// `None` if there are too many windows or rows.
    pub(crate) fn new(sets: &[PointSet]) -> Option<Self> {
        let fits = |&set: &PointSet| set & !ALL == 0 && set.count_ones() <= MAX_WINDOW_POINTS;
        if sets.len() > MAX_WINDOWS || !sets.iter().all(fits) {
            return None;
        }
        let (mut first_rows, mut row_count) = (WindowRows::default(), STAGES + BALANCES);
        let mut place_values = [WindowRows::default(); 24];
        for (window, &set) in sets.iter().enumerate() {
            for (turn, symmetry) in Symmetry::all().take(TURNS).enumerate() {
                first_rows[window * TURNS + turn] = row_count as u16;
                for (digit, point) in (0..).zip(points(set)) {
                    let image = symmetry.apply(point.bit()).trailing_zeros() as usize;
                    place_values[image][window * TURNS + turn] = 3u16.pow(digit);
                }
            }
            row_count += 3usize.pow(set.count_ones());
        }
        u16::try_from(row_count).ok()?;
        let mut digits = Box::new([[WindowRows::default(); 256]; 3]);
        for (ring, table) in digits.iter_mut().enumerate() {
            for men in 1..256usize {
                let (rest, lowest) = (table[men & (men - 1)], men.trailing_zeros() as usize);
                table[men] =
                    std::array::from_fn(|lane| rest[lane] + place_values[8 * ring + lowest][lane]);
            }
        }
        Some(Self {
            sets: sets.to_vec(),
            first_rows,
            digits,
            row_count,
        })
    }

    pub(crate) fn sets(&self) -> &[PointSet] {
        &self.sets
    }

    /// The rows of one phase, context included.
    pub(crate) fn row_count(&self) -> usize {
        self.row_count
    }

    /// Only the first `TURNS` lanes for each window mean anything.
    #[inline(always)]
    pub(crate) fn rows(&self, board: Board) -> WindowRows {
        let mut rows = self.first_rows;
        for (ring, digits) in self.digits.iter().enumerate() {
            let own = &digits[usize::from((board.own() >> (8 * ring)) as u8)];
            let enemy = &digits[usize::from((board.enemy() >> (8 * ring)) as u8)];
            for lane in 0..rows.len() {
                rows[lane] += own[lane] + 2 * enemy[lane];
            }
        }
        rows
    }
}
