//! The owner's moves, which lead to other cubes, and the captures that follow them.

use super::bits::{Holding, PaddedCube, Row, combine, has, put};
use super::geometry::{CubeGeometry, removable};
use crate::rules::geometry::{MIDPOINTS, completions};
use crate::rules::{Board, Classic, MillCapture, PointSet};
use crate::util::bits::ones;

/// Visits the owner's men after each of his steps, and whether it closes a mill, as if the
/// guest had no men in the way.
#[inline(always)]
pub(super) fn for_each_step(
    owner: PointSet,
    hand: u32,
    rules: &Classic,
    mut visit: impl FnMut(PointSet, bool),
) {
    let board = Board::new(owner, 0, hand, 0);
    for closing in [false, true] {
        board.for_each_step(
            rules,
            closing,
            #[inline(always)]
            |step| {
                visit(board.play(step, rules).enemy(), closing);
            },
        );
    }
}

/// Marks the cells from which a capture leads into `after`, for guests of at most `most` men.
///
/// `target` is the bit of the axis on which the mill is closed, where no victim can have stood.
#[inline(always)]
pub(super) fn mark_captures(
    geometry: &CubeGeometry,
    (after, target): (&[Row], u32),
    most: u32,
    rules: &Classic,
    before: &mut PaddedCube,
) {
    for victim in ones(geometry.everywhere() & !target) {
        let [first, second] = geometry.pairs[victim];
        let (first, second) = (Holding::all(first), Holding::all(second));
        before.mark_moved(
            0,
            1 << victim,
            #[inline(always)]
            |row| {
                let protected = combine(first.row(row), second.row(row), |a, b| a | b);
                combine(&after[row], &protected, |lost, protected| lost & !protected)
            },
        );
    }
    for cell in geometry.all_in_mills(most) {
        let wins = if cell == 0 || rules.mill_capture == MillCapture::Never {
            has(after, cell)
        } else {
            ones(cell).any(|victim| has(after, cell ^ 1 << victim))
        };
        if wins && cell & target == 0 {
            put(before.rows(), cell);
        }
    }
}

/// [`mark_captures`] for one cell, which has men.
#[inline(always)]
pub(super) fn for_each_capture_into(
    geometry: &CubeGeometry,
    (after, target): (u32, u32),
    rules: &Classic,
    mut visit: impl FnMut(u32),
) {
    let men = geometry.axes.set(after);
    let protected = completions(men, MIDPOINTS);
    if rules.mill_capture == MillCapture::Never && men & !protected == 0 {
        visit(after);
    }
    for victim in ones(geometry.everywhere() & !after & !target) {
        let point = geometry.axes.point(victim);
        if protected & point == 0 || removable(men | point, rules) & point != 0 {
            visit(after | 1 << victim);
        }
    }
}
