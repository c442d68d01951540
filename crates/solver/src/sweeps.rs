//! One ply of retrograde analysis in every cell of a cube, from whole cubes of bits.

use std::cell::LazyCell;
use std::sync::Arc;

use crate::bits::{PaddedCube, Row, Rows, clear, put, update};
use crate::changes::Cells;
use crate::geometry::CubeGeometry;
use crate::guest::{Guest, GuestRoom};
use crate::kernel::kernel;
use crate::level::Level;
use crate::link::{CellTable, Link};
use crate::owner::{Captures, Moves, Steps, capture_links};
use crate::plane::Plane;
use crate::stencil::Stencil;

/// Room to work in, kept from cube to cube.
pub struct Sweeper<'a> {
    level: &'a Level,
    pub(super) marks: PaddedCube,
    /// The cells after a mill's captures, and where it takes several, those before the last.
    arrivals: [PaddedCube; 2],
    renamer: Renamer,
    captures: Stencil,
    pub(super) room: GuestRoom,
}

/// Carries cells from far cubes to a near one, in whichever way is quickest.
struct Renamer {
    table: CellTable,
    tile: Rows,
}

impl Renamer {
    fn add(
        &mut self,
        level: &Level,
        link: &Link,
        (cells, next): (Cells, &[Row]),
        near: &mut PaddedCube,
    ) {
        let (table, wide) = (&mut self.table, near.with_spare_cube());
        match cells {
            Cells::Listed(cells) => link.put_listed(cells, wide, table),
            Cells::Marked(far) if level.is_sparse => link.put_marked(far, level.most, wide, table),
            Cells::Marked(far) => {
                link.join(([far, next], level.most), wide, &mut self.tile, |a, b| {
                    a | b
                })
            }
        }
    }
}

impl<'a> Sweeper<'a> {
    pub fn new(level: &'a Level) -> Self {
        let cube = |is_needed| PaddedCube::new(if is_needed { level.rows() } else { 0 });
        let (table, tile) = (CellTable::new(), Rows::default());
        Self {
            level,
            marks: cube(true),
            arrivals: [cube(true), cube(level.most_taken(true) > 1)],
            renamer: Renamer { table, tile },
            captures: Stencil::default(),
            room: GuestRoom::default(),
        }
    }

    pub(super) fn table(&mut self) -> &mut CellTable {
        &mut self.renamer.table
    }

    /// The cells from which one of `moves` along `links` leads to a cell that is `lost` in its
    /// class. Cells that are not playable get no particular value.
    pub fn reach<'c>(
        &mut self,
        geometry: &CubeGeometry,
        (links, moves): (&[Link], Moves),
        lost: impl Fn(usize) -> Cells<'c>,
    ) -> &[Row] {
        let (level, stencil) = (self.level, &mut self.captures);
        let captures = LazyCell::new(move || Captures::new(level, geometry, stencil));
        self.marks.clear();
        let is_wanted = |link: &&Link| {
            moves
                != if link.takes == 0 {
                    Moves::Captures
                } else {
                    Moves::NoMills
                }
        };
        let links = links
            .iter()
            .filter(is_wanted)
            .map(|link| (link, lost(link.class())));
        let mut links = links
            .filter(|(_, cells)| !matches!(cells, Cells::Listed([])))
            .peekable();
        while let Some((link, cells)) = links.next() {
            let cells = match links.peek() {
                Some(&(_, Cells::Marked(next))) => (cells, next),
                _ => (cells, &[][..]),
            };
            if link.takes == 0 {
                self.renamer.add(level, link, cells, &mut self.marks);
                continue;
            }
            let [after, before] = &mut self.arrivals;
            let (mut after, mut before) = (after, before);
            after.clear();
            self.renamer.add(level, link, cells, after);
            if moves != Moves::Captures {
                captures.mark_idle(after.rows(), self.marks.rows());
            }
            if moves != Moves::Quiet {
                for _ in 1..link.takes {
                    before.clear();
                    captures.mark_idle(after.rows(), before.rows());
                    captures.mark(after, link.entered, before.rows());
                    (after, before) = (before, after);
                }
                captures.mark(after, link.entered, self.marks.rows());
            }
        }
        self.marks.rows()
    }

    /// Sets each cube of `wins` to the cells that the owner wins whichever of his men is taken first.
    /// `smaller` has, for each, what he wins with one man fewer. It has none if he then has too few.
    pub fn find_wins_after_captures(
        &mut self,
        geometry: &CubeGeometry,
        smaller: &[Arc<Plane>],
        wins: &mut [Row],
    ) {
        let (level, owner) = (self.level, geometry.owner);
        if smaller.is_empty() {
            return clear(wins);
        }
        wins.as_flattened_mut().fill(!0);
        let links = capture_links(&geometry.axes, owner, &level.rules.classic);
        for (place, link) in links.iter().enumerate() {
            for (wins, smaller) in wins.chunks_mut(level.rows()).zip(smaller) {
                let far = smaller.cube(link.class());
                let next = links
                    .get(place + 1)
                    .map_or(&[][..], |it| smaller.cube(it.class()));
                if level.is_sparse {
                    self.marks.clear();
                    (self.renamer).add(level, link, (Cells::Marked(far), next), &mut self.marks);
                    kernel!(update(wins, self.marks.rows(), |a, b| a & b));
                } else {
                    link.join(
                        ([far, next], level.most),
                        wins,
                        &mut self.renamer.tile,
                        |a, b| a & b,
                    );
                }
            }
        }
    }

    /// The cells from which a placement leads out of the wins that `guest` knows.
    pub(super) fn placement_escapes(&mut self, guest: &Guest) -> &[Row] {
        self.marks.clear();
        guest.mark_escapes(Steps::Placements, &mut self.room, self.marks.rows());
        self.marks.rows()
    }

    /// Sets `losses` for a guest who slides or flies, but for those in which he passes.
    pub fn find_sliding_losses(&mut self, guest: &Guest, losses: &mut [Row]) {
        let level = self.level;
        guest.mark_sliding_losses(&mut self.room, losses);
        kernel!({
            update(losses, &level.grounded, |a, b| a & b);
            update(losses, &level.too_few, |a, b| a | b);
        });
        for men in level.flying.clone() {
            guest.for_each_lost_flyer(men, &mut |cell| put(losses, cell));
        }
    }
}
