//! The board as three rings of eight points, which is how other programs write it.

use itertools::Itertools;

use crate::util::text::quoted;
use crate::{Color, Point, PointSet, read_count};

/// The point of a ring, counted from the outside, at a place clockwise from its top middle.
pub(super) fn ring_point(ring: u32, place: u32) -> Point {
    Point::new((2 - ring) * 8 + place % 8)
}

/// Reads three rings of eight points as White's men, Black's men and the marked points. `signs` has
/// the letter for White, that for Black, those for marks, and last that for an empty point.
pub(super) fn read_rings(
    word: &str,
    signs: &[char],
    point: fn(u32) -> Point,
) -> Result<[PointSet; 3], String> {
    let bad = |why: &str| format!("the board {} {why}", quoted(word));
    if !word.split('/').map(str::len).eq([8; 3]) {
        return Err(bad("needs three rings of 8 points"));
    }
    let (mut sets, (empty, held)) = ([0; 3], signs.split_last().expect("there are signs"));
    let letters = (0..).zip(word.chars().filter(|&it| it != '/'));
    for (index, letter) in letters.filter(|it| it.1 != *empty) {
        let unknown = || {
            bad(&format!(
                "may hold only {} and {empty}",
                held.iter().format(", ")
            ))
        };
        let kind = held
            .iter()
            .position(|&it| it == letter)
            .ok_or_else(unknown)?;
        sets[kind.min(2)] |= point(index).bit();
    }
    Ok(sets)
}

/// Checks the `stated` count of a side's men against its board.
pub(super) fn check_men(stated: &str, owner: Color, men: PointSet) -> Result<(), String> {
    let stated = read_count(stated, &format!("{owner}'s men on the board"), 24)?;
    match men.count_ones() {
        found if found == stated => Ok(()),
        found => Err(format!(
            "it gives {owner} {stated} men, and its board has {found}"
        )),
    }
}
