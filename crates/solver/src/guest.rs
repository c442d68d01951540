//! The guest's moves, which stay within one cube: he has lost where none of them escapes.

use itertools::Itertools;
use mylly_rules::FEWEST_MEN;
use mylly_rules::util::bits::ones;

use crate::bits::{PaddedCube, Row, combine, has, put_new};
use crate::geometry::CubeGeometry;

/// What is known of the cells that the guest can move to.
pub struct Guest<'a> {
    pub geometry: &'a CubeGeometry,
    /// The owner is to move and wins.
    pub wins: &'a [Row],
    /// The owner wins whichever of his men is taken first. Only cells with a mill matter.
    pub after_capture: &'a [Row],
}

impl Guest<'_> {
    /// Marks the cells from which a slide escapes.
    #[inline(always)]
    pub(super) fn mark_slide_escapes(&self, escapes: &mut PaddedCube) {
        escapes.clear();
        for target in 0..self.geometry.axes.count() {
            for source in ones(self.geometry.roads[target]) {
                self.mark_escapes(1 << source, target, escapes);
            }
        }
    }

    /// Marks the cells from which a placement escapes.
    #[inline(always)]
    pub(super) fn mark_placement_escapes(&self, escapes: &mut PaddedCube) {
        escapes.clear();
        for target in 0..self.geometry.axes.count() {
            self.mark_escapes(0, target, escapes);
        }
    }

    /// For one move. `source` is the bit of an axis, or 0 for the hand.
    #[inline(always)]
    fn mark_escapes(&self, source: u32, target: usize, escapes: &mut PaddedCube) {
        // He cannot close the line that he arrives along.
        let mills = self.geometry.mills(target, source);
        if mills.is_empty() || !self.geometry.mills_take {
            escapes.mark_moved(
                1 << target,
                source,
                #[inline(always)]
                |row| combine(&self.wins[row], &self.wins[row], |win, _| !win),
            );
        } else {
            escapes.mark_moved(
                1 << target,
                source,
                #[inline(always)]
                |row| self.safe_arrivals(row, &mills.row(row)),
            );
        }
    }

    #[inline(always)]
    fn safe_arrivals(&self, row: usize, mills: &Row) -> Row {
        let lost_quietly = combine(&self.wins[row], mills, |win, mill| win & !mill);
        let lost_anyway = combine(&self.after_capture[row], mills, |win, mill| win & mill);
        combine(&lost_quietly, &lost_anyway, |a, b| !(a | b))
    }

    /// Whether the guest loses by putting a man on `target`, with his others on `rest`.
    #[inline(always)]
    fn loses_by(&self, rest: u32, target: usize) -> bool {
        let takes = self.geometry.mills_take & self.geometry.in_mill(target, rest);
        has(
            if takes { self.after_capture } else { self.wins },
            rest | 1 << target,
        )
    }

    #[inline(always)]
    fn every_slide_loses(&self, cell: u32) -> bool {
        for source in ones(cell) {
            for target in ones(self.geometry.roads[source] & !cell) {
                if !self.loses_by(cell ^ 1 << source, target) {
                    return false;
                }
            }
        }
        true
    }

    /// Finds the new losses one slide before `changed`, one cell at a time.
    #[inline(always)]
    pub(super) fn check_slides_into(&self, changed: u32, losses: &mut [Row], fresh: &mut Vec<u32>) {
        for target in ones(changed) {
            for source in ones(self.geometry.roads[target] & !changed) {
                let cell = changed ^ 1 << target ^ 1 << source;
                if !has(losses, cell) && self.every_slide_loses(cell) {
                    put_new(losses, cell, fresh);
                }
            }
        }
    }

    /// Visits every cell of `men` men, three at most, from which no flight escapes.
    #[inline(always)]
    pub(super) fn for_each_lost_flyer(&self, men: u32, mut visit: impl FnMut(u32)) {
        let everywhere = self.geometry.everywhere();
        if men < FEWEST_MEN {
            // His other men are in hand. These cells are so few that each flight is tried.
            for axes in ones(everywhere).combinations(men as usize) {
                let cell = axes.iter().map(|axis| 1 << axis).sum::<u32>();
                let loses = |from: &usize| {
                    ones(everywhere & !cell).all(|to| self.loses_by(cell ^ 1 << from, to))
                };
                if axes.iter().all(loses) {
                    visit(cell);
                }
            }
            return;
        }
        // For each two men that stay, where the third may land safely. Two such points are as
        // good as many, since he cannot be standing on both.
        let mut safe = [[0u32; 32]; 32];
        for high in ones(everywhere) {
            for (low, safe) in safe[high][..high].iter_mut().enumerate() {
                let rest = 1 << high | 1 << low;
                let mut landings = ones(everywhere & !rest).filter(|&to| !self.loses_by(rest, to));
                let first = landings.next().map_or(0, |to| 1 << to);
                *safe = first | landings.next().map_or(0, |to| 1 << to);
            }
        }
        for high in ones(everywhere) {
            for middle in (0..high).filter(|&middle| safe[high][middle].count_ones() < 2) {
                for low in 0..middle {
                    let cell = 1 << high | 1 << middle | 1 << low;
                    if (safe[high][middle] | safe[high][low] | safe[middle][low]) & !cell == 0 {
                        visit(cell);
                    }
                }
            }
        }
    }
}
