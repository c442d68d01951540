//! Actions and observations number the points in the order of a position's text, which is not that
//! of a `PointSet`. A point's number in that order is its *place*.

use std::array::from_fn;
use std::sync::LazyLock;

use mylly_rules::geometry::{ALL, MIDPOINTS, neighbours};
use mylly_rules::{Point, PointSet, points};

/// One bit for each place.
pub(crate) type PlaceSet = u32;

struct Tables {
    points: [Point; 24],
    places: [u8; 24],
    /// For each ring, the places of each pattern on it.
    rings: [[PlaceSet; 256]; 3],
    /// The neighbours of each place, on the usual board and on that with diagonals.
    roads: [[PlaceSet; 24]; 2],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let (mut in_order, mut places) = ([Point::new(0); 24], [0; 24]);
    for (place, point) in Point::all().enumerate() {
        (in_order[place], places[point.index()]) = (point, place as u8);
    }
    let places_of = |set| points(set).map(|it| 1 << places[it.index()]).sum();
    let roads = |spokes| in_order.map(|point| places_of(neighbours(point.bit(), spokes)));
    Tables {
        points: in_order,
        places,
        rings: from_fn(|ring| from_fn(|pattern| places_of((pattern as u32) << (8 * ring)))),
        roads: [MIDPOINTS, ALL].map(roads),
    }
});

#[inline]
pub(crate) fn point_at(place: usize) -> Point {
    TABLES.points[place]
}

#[inline]
pub(crate) fn place_of(point: Point) -> usize {
    TABLES.places[point.index()].into()
}

#[inline]
pub(crate) fn places_of(set: PointSet) -> PlaceSet {
    let rings = TABLES.rings.iter().zip(set.to_le_bytes());
    rings.fold(0, |all, (ring, pattern)| all | ring[usize::from(pattern)])
}

/// The neighbours of each place.
#[inline]
pub(crate) fn roads(diagonals: bool) -> &'static [PlaceSet; 24] {
    &TABLES.roads[usize::from(diagonals)]
}

/// For each byte, its bits from the lowest as `zero` or `one`. Copying these rows writes a set
/// into an array with no branch.
pub(crate) const fn spread<T: Copy>(zero: T, one: T) -> [[T; 8]; 256] {
    let (mut rows, mut cell) = ([[zero; 8]; 256], 0);
    while cell < 8 * 256 {
        if (cell / 8) >> (cell % 8) & 1 == 1 {
            rows[cell / 8][cell % 8] = one;
        }
        cell += 1;
    }
    rows
}
