//! One ply of retrograde analysis in every cell of a cube, from whole cubes of bits.
//!
//! With men in hand most cells are decided at once, so lists of cells would only cost time.

use mylly_rules::geometry::ALL;
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, PointSet};

use crate::bits::{EMPTY_ROW, PaddedCube, Row, combine, has, put, update};
use crate::geometry::{CubeGeometry, removable};
use crate::guest::Guest;
use crate::level::Level;
use crate::link::{CellTable, Link};
use crate::owner::{Steps, for_each_step, mark_captures};
use crate::plane::Plane;

/// Room to work in, kept from cube to cube.
pub struct Sweeper<'a> {
    level: &'a Level,
    marks: PaddedCube,
    reached: Vec<Row>,
    words: Vec<u64>,
    table: CellTable,
}

impl<'a> Sweeper<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            marks: PaddedCube::new(level.axes(), level.most),
            reached: vec![EMPTY_ROW; level.playable.len()],
            words: Vec::new(),
            table: CellTable::new(),
        }
    }

    /// Sets `wins` to the cells from which one of `steps` leads into `losses`.
    #[inline(always)]
    pub fn find_wins(
        &mut self,
        geometry: &CubeGeometry,
        owner: PointSet,
        (steps, losses): (Steps, &Plane),
        wins: &mut [Row],
    ) {
        self.marks.clear();
        wins.as_flattened_mut().fill(0);
        let mut afters = Vec::with_capacity(64);
        for_each_step(self.level, steps, owner, |after, closing| {
            afters.push((after, closing))
        });
        for (after, closing) in afters {
            let link = Link::new(&geometry.axes, owner, after);
            if closing {
                self.reached.as_flattened_mut().fill(0);
            }
            let reached = if closing {
                &mut self.reached
            } else {
                &mut *wins
            };
            let far = losses.cube(link.class);
            if self.level.is_sparse {
                link.put_each(far, self.level.most, reached, &mut self.table);
            } else {
                link.join(far, reached, &mut self.words, |a, b| a | b);
            }
            if closing {
                let target = geometry.axes.cell(after & !owner);
                mark_captures(geometry, (reached, target), self.level, &mut self.marks);
            }
        }
        update(wins, self.marks.rows(), |quiet, capture| quiet | capture);
        update(wins, &self.level.playable, |win, playable| win & playable);
    }

    /// Sets `wins` to the cells that the owner wins whichever of his men is taken first. `smaller`
    /// has his wins with one man fewer, unless that leaves him too few to play on.
    #[inline(always)]
    pub fn find_wins_after_capture(
        &mut self,
        geometry: &CubeGeometry,
        owner: PointSet,
        smaller: Option<&Plane>,
        wins: &mut [Row],
    ) {
        wins.as_flattened_mut()
            .fill(if smaller.is_some() { !0 } else { 0 });
        if let Some(smaller) = smaller {
            for victim in ones(removable(owner, &self.level.rules)) {
                let link = Link::new(&geometry.axes, owner, owner ^ 1 << victim);
                let (far, level) = (smaller.cube(link.class), self.level);
                if level.is_sparse {
                    // Where the guest can only place, these cells have the man that he has placed.
                    let most = level.most + u32::from(!level.rules.slide_while_placing);
                    self.reached.as_flattened_mut().fill(0);
                    link.put_each(far, most, &mut self.reached, &mut self.table);
                    update(wins, &self.reached, |a, b| a & b);
                } else {
                    link.join(far, wins, &mut self.words, |a, b| a & b);
                }
            }
        }
    }

    /// The cells from which a placement leads out of the wins that `guest` knows.
    #[inline(always)]
    pub(super) fn placement_escapes(&mut self, guest: &Guest) -> &[Row] {
        guest.mark_placement_escapes(&mut self.marks);
        self.marks.rows()
    }

    /// Sets `losses` for a guest who can only place.
    #[inline(always)]
    pub(super) fn find_placing_losses(&mut self, guest: &Guest, losses: &mut [Row]) {
        losses.copy_from_slice(&self.level.playable);
        update(losses, self.placement_escapes(guest), |cell, escape| {
            cell & !escape
        });
        update(losses, &self.level.too_few, |a, b| a | b);
    }

    /// Sets `losses` for a guest who slides or flies. If he may place instead, `escapes` has the
    /// cells where that saves him.
    #[inline(always)]
    pub fn find_sliding_losses(
        &mut self,
        guest: &Guest,
        owner: PointSet,
        escapes: Option<&[Row]>,
        losses: &mut [Row],
    ) {
        let level = self.level;
        guest.mark_slide_escapes(&mut self.marks);
        if let Some(escapes) = escapes {
            update(self.marks.rows(), escapes, |a, b| a | b);
        }
        for (number, escapes) in self.marks.rows().iter().enumerate() {
            let lost = combine(&level.grounded[number], escapes, |cell, escape| {
                cell & !escape
            });
            losses[number] = combine(&lost, &level.too_few[number], |a, b| a | b);
        }
        if level.has_flyers {
            guest.for_each_lost_flyer(level.fewest, |cell| {
                if !escapes.is_some_and(|escapes| has(escapes, cell)) {
                    put(losses, cell);
                }
            });
        }
        // He has no move on a full board, which is the last cell, but that need not lose.
        if !Board::new(ALL & !owner, owner, 0, 0).is_lost(&level.rules) {
            let words = losses.as_flattened_mut();
            words[words.len() - 1] &= u64::MAX >> 1;
        }
    }
}
