//! Rewrites a small network's rows for larger windows, so that a large one starts as good as it.

use bytemuck::Zeroable;

use mylly_engine::eval::network::weights::{BLOCK, Half, Row};
use mylly_engine::eval::network::windows::Windows;
use mylly_rules::{Board, PointSet, points};

/// The stored rows of `windows`, each of which must hold the window of `small` with the same
/// number, and have its symmetries. Their sums are those of `small`, but for contents that are their
/// own images, and for saturation.
///
/// A window with twice the symmetries has half the views, so its row adds up two of the small ones.
pub(super) fn grown_rows(windows: &Windows, small: Half) -> Vec<Row> {
    let mut rows = Vec::new();
    for (window, &set) in windows.sets().iter().enumerate() {
        rows.extend(contents(set).into_iter().map(|board| {
            let mut sum = Row::zeroed();
            let views = small.windows.placements().iter();
            for (&(of, view), row) in views.zip(small.windows.rows(board)) {
                if of != window || view.apply(set) != set {
                    continue;
                }
                let blocks = small.rows[usize::from(row)].0.chunks(BLOCK);
                for (block, &image) in blocks.zip(Windows::block_images(view)) {
                    let lanes = sum.0[usize::from(image) * BLOCK..].iter_mut().zip(block);
                    lanes.for_each(|(sum, &term)| *sum = sum.saturating_add(term));
                }
            }
            sum
        }));
    }
    let stored = windows.stored().iter();
    stored.map(|&row| rows[usize::from(row)]).collect()
}

/// Every way to fill `set`, in the order of its rows.
fn contents(set: PointSet) -> Vec<Board> {
    points(set).fold(vec![Board::new(0, 0, 0, 0)], |boards, point| {
        let with = |(own, enemy)| {
            let add = move |it: &Board| Board::new(it.own() | own, it.enemy() | enemy, 0, 0);
            boards.iter().map(add)
        };
        let digits = [(0, 0), (point.bit(), 0), (0, point.bit())];
        digits.into_iter().flat_map(with).collect()
    })
}
