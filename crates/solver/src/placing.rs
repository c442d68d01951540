//! Whole planes that follow from others in one pass, since no move among them can be undone.

use std::io;
use std::sync::Arc;

use crate::bits::{Row, Rows, put, update};
use crate::changes::Cells;
use crate::geometry::CubeGeometry;
use crate::guest::Guest;
use crate::kernel::kernel;
use crate::level::Level;
use crate::owner::{Moves, Steps, links};
use crate::plane::Plane;
use crate::sweeps::Sweeper;

/// The level that the guest's moves lead to: what the owner wins there, and with a man fewer.
pub(super) struct Arrivals<'a> {
    pub(super) level: &'a Level,
    pub(super) wins: &'a Plane,
    pub(super) smaller: &'a [Arc<Plane>],
}

impl Arrivals<'_> {
    /// Makes a plane from the guest's view of each cube. A move takes at most `taken` men.
    fn fill(
        &self,
        taken: usize,
        fill: impl Fn(&mut Sweeper, (usize, Guest), &mut [Row]) + Sync + Send,
    ) -> io::Result<Plane> {
        let level = self.level;
        let room = || (Sweeper::new(level), Rows::empty(taken * level.rows()));
        Plane::filled(
            level.id.men,
            room,
            |(sweeper, after_captures), (class, owner), cube| {
                let geometry = &CubeGeometry::around(owner, &level.rules.classic);
                sweeper.find_wins_after_captures(geometry, self.smaller, after_captures);
                let guest = Guest {
                    level,
                    geometry,
                    wins: self.wins.cube(class),
                    after_captures,
                    escapes: None,
                };
                fill(sweeper, (class, guest), cube);
            },
        )
    }

    /// What the owner wins if the guest first takes so many men, or as many of them as he can.
    pub(super) fn after_captures(&self, taken: usize) -> io::Result<Plane> {
        self.fill(taken, |_, (_, guest), cube| {
            match guest.geometry.mills_take {
                true => cube.copy_from_slice(&guest.after_captures[(taken - 1) * cube.len()..]),
                false => cube.copy_from_slice(guest.wins),
            }
        })
    }

    /// The cells from which the guest saves himself by placing a man.
    pub(super) fn escapes(&self) -> io::Result<Plane> {
        self.fill(self.level.most_taken(true), |sweeper, (_, guest), cube| {
            cube.copy_from_slice(sweeper.placement_escapes(&guest))
        })
    }

    /// Where the guest loses in the level `before`, in which he can only place.
    pub(super) fn placing_losses(&self, before: &Level) -> io::Result<Plane> {
        self.fill(self.level.most_taken(true), |sweeper, (_, guest), cube| {
            let escapes = sweeper.placement_escapes(&guest);
            cube.copy_from_slice(&before.playable);
            kernel!({
                update(cube, escapes, |cell, escape| cell & !escape);
                update(cube, &before.too_few, |a, b| a | b);
            });
        })
    }

    /// Where the guest loses by every slide, and has none of the `escapes` by placing. A slide that
    /// takes no man loses only if it leads to one of `in_time`.
    pub(super) fn sliding_losses(
        &self,
        escapes: Option<&Plane>,
        in_time: &Plane,
    ) -> io::Result<Plane> {
        self.fill(
            self.level.most_taken(false),
            |sweeper, (class, guest), cube| {
                let slider = Guest {
                    wins: in_time.cube(class),
                    escapes: escapes.map(|plane| plane.cube(class)),
                    ..guest
                };
                sweeper.find_sliding_losses(&slider, cube);
                guest.for_each_lost_pass(|cell| put(cube, cell));
            },
        )
    }
}

/// Where the owner, to move in `level`, can place a man so that he has won one of the cells of `placed`.
pub(super) fn wins(level: &Level, placed: &Plane) -> io::Result<Plane> {
    Plane::filled(
        level.id.men,
        || Sweeper::new(level),
        |sweeper, (_, owner), wins| {
            let geometry = &CubeGeometry::around(owner, &level.rules.classic);
            find_wins(sweeper, (level, geometry), placed, wins);
        },
    )
}

/// [`wins`] in one cube.
pub(super) fn find_wins(
    sweeper: &mut Sweeper,
    (level, geometry): (&Level, &CubeGeometry),
    placed: &Plane,
    wins: &mut [Row],
) {
    let links = links(level, geometry, Steps::Placements);
    let found = sweeper.reach(geometry, (&links, Moves::All), |class| {
        Cells::Marked(placed.cube(class))
    });
    wins.copy_from_slice(found);
    kernel!(update(wins, &level.playable, |a, b| a & b));
}
