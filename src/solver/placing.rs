//! Solves the positions with men in hand. Placing has no cycles, so each layer follows in one
//! pass from the layer two plies later.

use std::io;

use rayon::prelude::*;

use super::bits::{Canvas, EMPTY_ROW, Row, cells_of_size, combine, put};
use super::guest::Guest;
use super::link::Link;
use super::owner::{for_each_step, paint_captures};
use super::plane::Plane;
use super::terrain::{Terrain, removable};
use crate::rules::{Classic, FEWEST_MEN, PointSet};
use crate::tables::axes::ones;
use crate::tables::classes::Classes;
use crate::util::cpu::{self, Cpu, dispatch};

/// One placement by the owner, and the guest's reply.
pub(super) struct Turn<'a> {
    pub(super) rules: &'a Classic,
    /// The owner's men on the board before he places one.
    pub(super) men: u32,
    /// The guest's men in hand. With none, he replies with a slide or a flight.
    pub(super) guest_hand: u32,
    /// The most men that the guest has on the board.
    pub(super) most: u32,
    /// The owner's wins after the reply.
    pub(super) later: &'a Plane,
    /// The same if the reply took a man, unless that leaves him too few to play on.
    pub(super) later_short: Option<&'a Plane>,
}

/// Room to work in, kept from cube to cube.
struct Worker {
    canvas: Canvas,
    cube: Vec<Row>,
    words: Vec<u64>,
}

impl Worker {
    fn new(axes: usize) -> Self {
        let mut canvas = Canvas::new(axes);
        let cube = vec![EMPTY_ROW; canvas.rows().len()];
        Self {
            canvas,
            cube,
            words: Vec::new(),
        }
    }
}

impl Turn<'_> {
    /// Where the owner is to place and wins.
    pub(super) fn wins(&self, cpu: cpu::Level) -> io::Result<Plane> {
        let axes = 24 - self.men as usize;
        let fewest = FEWEST_MEN.saturating_sub(self.guest_hand);
        let playable = cells_of_size(axes, fewest, self.most);
        let (playing, flyers) = (
            cells_of_size(axes - 1, fewest, 24),
            cells_of_size(axes - 1, FEWEST_MEN, FEWEST_MEN),
        );
        let losses = each_cube(self.men + 1, |worker, (class, owner), losses| {
            dispatch!(cpu, cpu => cpu.run(#[inline(always)] || {
                self.find_losses(worker, (class, owner), [&playing, &flyers], losses);
            }));
        })?;
        each_cube(self.men, |worker, (_, owner), wins| {
            dispatch!(cpu, cpu => cpu.run(#[inline(always)] || {
                self.find_wins(worker, owner, &losses, wins);
                for (row, playable) in wins.iter_mut().zip(&playable) {
                    *row = combine(row, playable, |win, playable| win & playable);
                }
            }));
        })
    }

    #[inline(always)]
    fn find_losses(
        &self,
        worker: &mut Worker,
        (class, owner): (usize, PointSet),
        [playing, flyers]: [&[Row]; 2],
        losses: &mut [Row],
    ) {
        let terrain = Terrain::around(owner, self.rules);
        let wins_short = &mut worker.cube;
        wins_short
            .as_flattened_mut()
            .fill(if self.later_short.is_some() { !0 } else { 0 });
        if let Some(later) = self.later_short {
            for victim in ones(removable(owner, self.rules)) {
                let link = Link::new(&terrain.axes, owner, owner ^ 1 << victim);
                link.join(
                    later.cube(link.class),
                    wins_short,
                    &mut worker.words,
                    |a, b| a & b,
                );
            }
        }
        let guest = Guest {
            terrain: &terrain,
            wins: self.later.cube(class),
            wins_short,
        };
        if self.guest_hand > 0 {
            guest.paint_placement_escapes(&mut worker.canvas);
        } else {
            guest.paint_slide_escapes(&mut worker.canvas);
        }
        for (number, escapes) in worker.canvas.rows().iter().enumerate() {
            losses[number] = combine(escapes, &playing[number], |escape, playing| {
                !(escape & playing)
            });
        }
        if self.guest_hand == 0 && self.rules.flying {
            for (row, flyers) in losses.iter_mut().zip(flyers) {
                *row = combine(row, flyers, |loss, flyer| loss & !flyer);
            }
            guest.for_each_lost_flyer(|cell| put(losses, cell));
        }
    }

    #[inline(always)]
    fn find_wins(&self, worker: &mut Worker, owner: PointSet, losses: &Plane, wins: &mut [Row]) {
        let terrain = Terrain::around(owner, self.rules);
        worker.canvas.clear();
        for_each_step(
            owner,
            1,
            self.rules,
            #[inline(always)]
            |after, closing| {
                let link = Link::new(&terrain.axes, owner, after);
                if closing {
                    worker.cube.as_flattened_mut().fill(0);
                }
                let reached = if closing {
                    &mut worker.cube
                } else {
                    &mut *wins
                };
                link.join(
                    losses.cube(link.class),
                    reached,
                    &mut worker.words,
                    |a, b| a | b,
                );
                if closing {
                    let target = terrain.axes.cell(after & !owner);
                    paint_captures(
                        &terrain,
                        (reached, target),
                        self.most,
                        self.rules,
                        &mut worker.canvas,
                    );
                }
            },
        );
        for (row, captures) in wins.iter_mut().zip(worker.canvas.rows()) {
            *row = combine(row, captures, |a, b| a | b);
        }
    }
}

/// Makes a plane by filling in the cube of each class.
fn each_cube(
    men: u32,
    fill: impl Fn(&mut Worker, (usize, PointSet), &mut [Row]) + Sync,
) -> io::Result<Plane> {
    let mut plane = Plane::new(men)?;
    let cubes = plane.cubes_mut().zip(Classes::of(men).sets()).enumerate();
    cubes.for_each_init(
        || Worker::new(24 - men as usize),
        |worker, (class, (cube, &owner))| fill(worker, (class, owner), cube),
    );
    Ok(plane)
}
