//! The owner's moves, which lead to other cubes, and the captures that follow them.

use mylly_rules::geometry::completions;
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, Classic, MillCapture, PointSet};

use crate::bits::{PaddedCube, Row, combine, has, put};
use crate::geometry::{CubeGeometry, removable};
use crate::level::Level;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    Placements,
    /// Flights too, but not those that close a mill if [`Level::mills_leave`].
    Slides,
    ClosingSlides,
}

/// Visits the owner's men after each of these steps, and whether it closes a mill, as if the
/// guest had no men in the way. Those that close one come last.
#[inline(always)]
pub(super) fn for_each_step(
    level: &Level,
    steps: Steps,
    owner: PointSet,
    mut visit: impl FnMut(PointSet, bool),
) {
    let (board, rules) = (Board::new(owner, 0, level.id.owner_hand, 0), &level.rules);
    for closing in [false, true] {
        if steps == Steps::Placements {
            for point in ones(board.placements(rules, closing)) {
                visit(owner | 1 << point, closing);
            }
        } else if steps == Steps::Slides && closing && level.mills_leave {
            return;
        } else if closing || steps == Steps::Slides {
            board.for_each_slide(
                rules,
                closing,
                #[inline(always)]
                |step| visit(board.play(step, rules).enemy(), closing),
            );
        }
    }
}

/// Marks the cells from which a capture leads into `after`.
///
/// `target` is the bit of the axis on which the mill is closed, where no victim can have stood.
#[inline(always)]
pub(super) fn mark_captures(
    geometry: &CubeGeometry,
    (after, target): (&[Row], u32),
    level: &Level,
    before: &mut PaddedCube,
) {
    for victim in ones(geometry.everywhere() & !target) {
        let protected = geometry.mills(victim, 0);
        before.mark_moved(
            0,
            1 << victim,
            #[inline(always)]
            |row| {
                combine(&after[row], &protected.row(row), |lost, protected| {
                    lost & !protected
                })
            },
        );
    }
    for cell in geometry.all_in_mills(level.most) {
        let wins = if cell == 0 || level.rules.mill_capture == MillCapture::Never {
            has(after, cell)
        } else {
            ones(cell).any(|victim| has(after, cell ^ 1 << victim))
        };
        if wins && cell & target == 0 {
            put(before.rows(), cell);
        }
    }
}

/// [`mark_captures`] for one cell.
#[inline(always)]
pub(super) fn for_each_capture_into(
    geometry: &CubeGeometry,
    (after, target): (u32, u32),
    rules: &Classic,
    mut visit: impl FnMut(u32),
) {
    let men = geometry.axes.set(after);
    let protected = completions(men, rules.spokes());
    if men == 0 || rules.mill_capture == MillCapture::Never && men & !protected == 0 {
        visit(after);
    }
    for victim in ones(geometry.everywhere() & !after & !target) {
        let point = geometry.axes.point(victim);
        if protected & point == 0 || removable(men | point, rules) & point != 0 {
            visit(after | 1 << victim);
        }
    }
}
