//! A position as numbers, seen from the side to move. `docs/python.md` lists them.
//!
//! The men and the counts come first. Regional rules add nine planes of 24 points and five counts.

use mylly_rules::{Cause, Point, PointSet, Position, Rules, Symmetry};

use crate::places::{place_of, places_of, spread};

const CLASSIC: usize = 2 * 24 + 6;
const REGIONAL_PLANES: usize = 9;
const REGIONAL: usize = CLASSIC + REGIONAL_PLANES * 24 + 5;

pub fn size(rules: &Rules) -> usize {
    rules.as_classic().map_or(REGIONAL, |_| CLASSIC)
}

/// Writes to `out`, which has the [`size`] for `rules`. The position has counted
/// `occurrences` times toward the draw by repetition.
#[inline(always)]
pub fn write(position: &Position, rules: &Rules, occurrences: u32, out: &mut [f32]) {
    let (board, side) = (position.board(), position.side_to_move());
    let (men, owed) = (f32::from(rules.classic.men), position.pending_captures());
    let quiet_share = match rules.draws.quiet_limit_on(board) {
        u32::MAX => 0.0,
        limit => position.quiet_plies().min(limit) as f32 / limit as f32,
    };
    write_planes([board.own(), board.enemy()], out);
    out[48..CLASSIC].copy_from_slice(&[
        board.own_hand() as f32 / men,
        board.enemy_hand() as f32 / men,
        owed.into(),
        side.index() as f32,
        quiet_share,
        // Within a turn no position can stand again.
        if owed > 0 {
            0.0
        } else {
            occurrences.saturating_sub(1) as f32
        },
    ]);
    if out.len() == REGIONAL {
        let (extras, own, enemy) = (&position.extras, side.index(), (!side).index());
        let ban =
            |side: usize| extras.bans[side].map_or([0; 2], |(from, to)| [from.bit(), to.bit()]);
        let ([own_from, own_to], [enemy_from, enemy_to]) = (ban(own), ban(enemy));
        let planes: [PointSet; REGIONAL_PLANES] = [
            extras.marks,
            extras.used[own],
            extras.used[enemy],
            own_from,
            own_to,
            enemy_from,
            enemy_to,
            extras.one_of,
            extras.all_of,
        ];
        write_planes(planes, &mut out[CLASSIC..]);
        out[REGIONAL - 5..].copy_from_slice(&[
            (extras.cause == Cause::Board).into(),
            (extras.cause == Cause::Own).into(),
            (extras.cause == Cause::Block).into(),
            extras.owed_next.into(),
            extras.was_placing.into(),
        ]);
    }
}

#[inline(always)]
fn write_planes<const N: usize>(planes: [PointSet; N], out: &mut [f32]) {
    static CELLS: [[f32; 8]; 256] = spread(0.0, 1.0);
    for (set, plane) in planes.into_iter().zip(out.chunks_exact_mut(24)) {
        for (cells, byte) in plane
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(places_of(set).to_le_bytes())
        {
            *cells = CELLS[usize::from(byte)];
        }
    }
}

/// Where each number of an observation stands in the observation of the position's image.
pub fn image(rules: &Rules, symmetry: Symmetry) -> Vec<usize> {
    let mut places = Vec::from_iter(0..size(rules));
    let regional = (0..REGIONAL_PLANES).map(|plane| CLASSIC + 24 * plane);
    for start in [0, 24]
        .into_iter()
        .chain(regional)
        .filter(|&it| it < size(rules))
    {
        for point in Point::all() {
            places[start + place_of(point)] = start + place_of(symmetry.apply_to_point(point));
        }
    }
    places
}
