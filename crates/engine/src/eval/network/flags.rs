//! Points that regional rules single out: marks, and the middles of spent lines.
//!
//! Each such point adds one row to the first layer. The row is picked by the men on the lines
//! through the point, since a mark between two men matters more than one in the open. Points that
//! are images of each other read the same rows, as the views of a window do.

use std::sync::LazyLock;

use mylly_rules::geometry::{ALL, MIDPOINTS, lines};
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, PointSet, Symmetry};

use super::windows::images;

/// The flagged points of each kind.
pub type Flags = [PointSet; 4];

/// A midpoint and a corner of the inner ring, and of the middle one. Every point is an image of one.
const MODELS: [PointSet; 4] = [1 << 0, 1 << 1, 1 << 8, 1 << 9];

/// How one point reads its row.
struct Surrounding {
    first_row: usize,
    /// It takes the point's model to the point.
    symmetry: Symmetry,
    /// The other points of its lines, from the lowest digit up.
    partners: Vec<usize>,
}

/// For each point of one board.
pub struct Surroundings(Vec<Surrounding>);

impl Surroundings {
    #[inline(always)]
    pub(super) const fn spokes(diagonals: bool) -> PointSet {
        if diagonals { ALL } else { MIDPOINTS }
    }

    /// The rows of one kind of flag. A point has four partners, or six on a diagonal.
    #[inline(always)]
    pub(super) const fn row_count(diagonals: bool) -> usize {
        2 * 3usize.pow(4) + 2 * 3usize.pow(if diagonals { 6 } else { 4 })
    }

    fn new(diagonals: bool) -> Self {
        let (mut points, mut first_row) = (Vec::from_iter((0..24).map(|_| None)), 0);
        for model in MODELS {
            let own_lines = lines(Self::spokes(diagonals)).filter(|line| line & model != 0);
            let partners = own_lines.fold(0, |all, line| all | line) & !model;
            for symmetry in Symmetry::all() {
                points[images(model, symmetry)[0]].get_or_insert_with(|| Surrounding {
                    first_row,
                    symmetry,
                    partners: images(partners, symmetry),
                });
            }
            first_row += 3usize.pow(partners.count_ones());
        }
        Self(points.into_iter().flatten().collect())
    }

    /// Visits the row of each flag, counted from the first row for flags, with the symmetry that
    /// moves its blocks.
    #[inline(always)]
    pub fn for_each_row(
        diagonals: bool,
        board: Board,
        flags: &Flags,
        mut visit: impl FnMut(usize, Symmetry),
    ) {
        static BOARDS: LazyLock<[Surroundings; 2]> =
            LazyLock::new(|| [false, true].map(Surroundings::new));
        for (kind, &set) in flags.iter().enumerate() {
            for point in ones(set) {
                let around = &BOARDS[usize::from(diagonals)].0[point];
                let digit = |at: usize| (board.own() >> at & 1) + 2 * (board.enemy() >> at & 1);
                let number = (around.partners.iter()).rfold(0, |sum, &at| 3 * sum + digit(at));
                let first = kind * Self::row_count(diagonals) + around.first_row;
                visit(first + number as usize, around.symmetry);
            }
        }
    }
}
