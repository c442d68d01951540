//! Solves the positions with men in hand. Placing has no cycles, so each layer follows in one
//! pass from the layer two plies later.

use std::io;

use rayon::prelude::*;

use super::bits::{EMPTY_ROW, PaddedCube, Row, cells_of_size, combine, put};
use super::geometry::{CubeGeometry, removable};
use super::guest::Guest;
use super::link::Link;
use super::owner::{for_each_step, mark_captures};
use super::plane::Plane;
use crate::rules::{Classic, FEWEST_MEN, PointSet};
use crate::tables::classes::Classes;
use crate::util::bits::ones;
use crate::util::cpu::{self, Cpu, dispatch};

/// One placement by the owner, and the guest's reply.
pub(super) struct PlacingLayer<'a> {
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
    pub(super) later_after_capture: Option<&'a Plane>,
}

/// Room to work in, kept from cube to cube.
struct Scratch {
    marks: PaddedCube,
    cube: Vec<Row>,
    words: Vec<u64>,
}

impl Scratch {
    fn new(axes: usize) -> Self {
        let mut marks = PaddedCube::new(axes);
        let cube = vec![EMPTY_ROW; marks.rows().len()];
        Self {
            marks,
            cube,
            words: Vec::new(),
        }
    }
}

impl PlacingLayer<'_> {
    /// Where the owner is to place and wins.
    pub(super) fn wins(&self, cpu: cpu::Level) -> io::Result<Plane> {
        let axes = 24 - self.men as usize;
        let fewest = FEWEST_MEN.saturating_sub(self.guest_hand);
        let playable = cells_of_size(axes, fewest, self.most);
        let playing = cells_of_size(axes - 1, fewest, 24);
        let flyers = cells_of_size(axes - 1, FEWEST_MEN, FEWEST_MEN);
        let losses = each_cube(self.men + 1, |scratch, (class, owner), losses| {
            dispatch!(cpu, cpu => cpu.run(#[inline(always)] || {
                self.find_losses(scratch, (class, owner), [&playing, &flyers], losses);
            }));
        })?;
        each_cube(self.men, |scratch, (_, owner), wins| {
            dispatch!(cpu, cpu => cpu.run(#[inline(always)] || {
                self.find_wins(scratch, owner, &losses, wins);
                for (row, playable) in wins.iter_mut().zip(&playable) {
                    *row = combine(row, playable, |win, playable| win & playable);
                }
            }));
        })
    }

    #[inline(always)]
    fn find_losses(
        &self,
        scratch: &mut Scratch,
        (class, owner): (usize, PointSet),
        [playing, flyers]: [&[Row]; 2],
        losses: &mut [Row],
    ) {
        let geometry = CubeGeometry::around(owner, self.rules);
        let after_capture = &mut scratch.cube;
        after_capture
            .as_flattened_mut()
            .fill(if self.later_after_capture.is_some() {
                !0
            } else {
                0
            });
        if let Some(later) = self.later_after_capture {
            for victim in ones(removable(owner, self.rules)) {
                let link = Link::new(&geometry.axes, owner, owner ^ 1 << victim);
                link.join(
                    later.cube(link.class),
                    after_capture,
                    &mut scratch.words,
                    |a, b| a & b,
                );
            }
        }
        let guest = Guest {
            geometry: &geometry,
            wins: self.later.cube(class),
            after_capture,
        };
        if self.guest_hand > 0 {
            guest.mark_placement_escapes(&mut scratch.marks);
        } else {
            guest.mark_slide_escapes(&mut scratch.marks);
        }
        for (number, escapes) in scratch.marks.rows().iter().enumerate() {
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
    fn find_wins(&self, scratch: &mut Scratch, owner: PointSet, losses: &Plane, wins: &mut [Row]) {
        let geometry = CubeGeometry::around(owner, self.rules);
        scratch.marks.clear();
        for_each_step(
            owner,
            1,
            self.rules,
            #[inline(always)]
            |after, closing| {
                let link = Link::new(&geometry.axes, owner, after);
                if closing {
                    scratch.cube.as_flattened_mut().fill(0);
                }
                let reached = if closing {
                    &mut scratch.cube
                } else {
                    &mut *wins
                };
                link.join(
                    losses.cube(link.class),
                    reached,
                    &mut scratch.words,
                    |a, b| a | b,
                );
                if closing {
                    let target = geometry.axes.cell(after & !owner);
                    mark_captures(
                        &geometry,
                        (reached, target),
                        self.most,
                        self.rules,
                        &mut scratch.marks,
                    );
                }
            },
        );
        for (row, captures) in wins.iter_mut().zip(scratch.marks.rows()) {
            *row = combine(row, captures, |a, b| a | b);
        }
    }
}

/// Makes a plane by filling in the cube of each class.
fn each_cube(
    men: u32,
    fill: impl Fn(&mut Scratch, (usize, PointSet), &mut [Row]) + Sync,
) -> io::Result<Plane> {
    let mut plane = Plane::new(men)?;
    let cubes = plane.cubes_mut().zip(Classes::of(men).sets()).enumerate();
    cubes.for_each_init(
        || Scratch::new(24 - men as usize),
        |scratch, (class, (cube, &owner))| fill(scratch, (class, owner), cube),
    );
    Ok(plane)
}
