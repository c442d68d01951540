//! The guest's moves, which stay within one cube: he has lost where none of them escapes.

use mylly_rules::util::bits::ones;
use mylly_rules::{Blocked, FEWEST_MEN};

use crate::bits::{ROW_WORDS, Row, Rows, clear, has, prefetch_cell, put, update};
use crate::changes::Changes;
use crate::geometry::CubeGeometry;
use crate::kernel::kernel;
use crate::level::Level;
use crate::owner::Steps;
use crate::stencil::Stencil;

/// What is known of the cells that the guest can move to.
pub struct Guest<'a> {
    pub level: &'a Level,
    pub geometry: &'a CubeGeometry,
    /// The owner is to move and wins.
    pub wins: &'a [Row],
    /// The owner wins whichever of his men is taken first. If a move can take two or three, their
    /// cubes follow. Only cells with so many mills matter.
    pub after_captures: &'a [Row],
    /// The cells in which a guest who may slide saves himself by placing a man.
    pub escapes: Option<&'a [Row]>,
}

/// Room for [`Guest::mark_escapes`] to work in.
#[derive(Default)]
pub(super) struct GuestRoom {
    stencil: Stencil,
    /// Where he may safely arrive with no mill, with one, and so on, between two spare rows.
    safe: Rows,
}

impl Guest<'_> {
    /// Marks the cells from which no slide escapes, and no placement. Only the grounded ones count.
    pub(super) fn mark_sliding_losses(&self, room: &mut GuestRoom, marks: &mut [Row]) {
        match self.escapes {
            Some(escapes) => marks.copy_from_slice(escapes),
            None => clear(marks),
        }
        self.mark_escapes(Steps::Slides, room, marks);
        if self.level.rules.blocked != Blocked::Loses {
            self.for_each_blockade(|cell| put(marks, cell));
        }
        kernel!(
            marks
                .as_flattened_mut()
                .iter_mut()
                .for_each(|it| *it = !*it)
        )
    }

    /// Marks the cells from which one of `steps` escapes. Flights are left out.
    pub(super) fn mark_escapes(&self, steps: Steps, room: &mut GuestRoom, marks: &mut [Row]) {
        let (geometry, rows, GuestRoom { stencil, safe }) = (self.geometry, self.wins.len(), room);
        let may_take = geometry.mills_take && !geometry.open_lines().is_empty();
        let after_captures = if may_take { self.after_captures } else { &[] };
        if safe.len() < rows + after_captures.len() + 2 {
            *safe = Rows::empty(rows + after_captures.len() + 2);
        }
        let starts = [0, 1, 2, 3].map(|mills| Some((1 + mills * rows) * ROW_WORDS));
        let starts = &starts[..=after_captures.len() / rows];
        stencil.clear();
        kernel!({
            update(&mut safe[1..], self.wins, |_, win| !win);
            update(&mut safe[1 + rows..], after_captures, |_, win| !win);
            for target in 0..geometry.axes.count() {
                if steps == Steps::Placements {
                    stencil.add([0, 1 << target], geometry.pairs(target, 0), starts);
                    continue;
                }
                for source in ones(geometry.roads[target]) {
                    // He cannot close the line that he arrives along.
                    let pairs = geometry.pairs(target, 1 << source);
                    stencil.add([1 << source, 1 << target], pairs, starts);
                }
            }
        });
        stencil.mark(safe.as_flattened(), (self.level.most, 31), marks);
    }

    /// Whether the guest loses by putting a man on `target`, with his others on `rest`.
    #[inline(always)]
    fn loses_by(&self, rest: u32, target: usize) -> bool {
        let mills = usize::from(self.geometry.mills_take) * self.geometry.mills_with(target, rest);
        let (rows, afters) = (self.wins.len(), self.after_captures);
        let last = (mills * rows).min(afters.len());
        let cube = if mills == 0 {
            self.wins
        } else {
            &afters[last - rows..]
        };
        has(cube, rest | 1 << target)
    }

    #[inline(always)]
    fn escapes_by_placing(&self, cell: u32) -> bool {
        self.escapes.is_some_and(|escapes| has(escapes, cell))
    }

    /// Whether every move of a man to one of his `targets` loses.
    #[inline(always)]
    fn loses_by_all(&self, cell: u32, targets: impl Fn(usize) -> u32) -> bool {
        for source in ones(cell) {
            for target in ones(targets(source) & !cell) {
                if !self.loses_by(cell ^ 1 << source, target) {
                    return false;
                }
            }
        }
        !self.escapes_by_placing(cell)
    }

    /// Finds the new losses one slide before the `changed` cells, one cell at a time.
    pub(super) fn follow_slides_into(
        &self,
        changed: &[u32],
        losses: &mut [Row],
        (open, lost): (&mut Vec<u32>, &mut Changes),
    ) {
        let (roads, flying) = (&self.geometry.roads, &self.level.flying);
        open.clear();
        // Each step asks for the cache lines of the next, so that the misses overlap.
        kernel!({
            for &changed in changed
                .iter()
                .filter(|it| !flying.contains(&it.count_ones()))
            {
                for target in ones(changed) {
                    for source in ones(roads[target] & !changed) {
                        let cell = changed ^ 1 << target ^ 1 << source;
                        open.push(cell);
                        prefetch_cell(losses, cell);
                        prefetch_cell(self.wins, cell);
                    }
                }
            }
            let (open, mut len) = (&mut open[..], 0);
            for place in 0..open.len() {
                open[len] = open[place];
                len += usize::from(!has(losses, open[place]));
            }
            for &cell in &open[..len] {
                if self.loses_by_all(cell, |source| roads[source]) {
                    lost.add(losses, cell);
                }
            }
        })
    }

    /// Visits the playable cells in which the guest has no move at all.
    pub(super) fn for_each_blockade(&self, visit: impl FnMut(u32)) {
        if self.level.id.guest_hand == 0 {
            let blocked = self.geometry.blocked(self.level.most).into_iter();
            blocked
                .filter(|&cell| has(&self.level.grounded, cell))
                .for_each(visit);
        }
    }

    /// Visits the cells in which the guest has to pass, and the owner then wins.
    pub(super) fn for_each_lost_pass(&self, mut visit: impl FnMut(u32)) {
        if self.level.rules.blocked == Blocked::Passes {
            self.for_each_blockade(|cell| _ = has(self.wins, cell).then(|| visit(cell)));
        }
    }

    /// Visits every cell of `men` men from which no flight escapes, and no placement.
    pub(super) fn for_each_lost_flyer(&self, men: u32, visit: &mut dyn FnMut(u32)) {
        let everywhere = self.geometry.everywhere();
        if men == FEWEST_MEN {
            return self.for_each_lost_trio(visit);
        }
        let mut cell = (1u32 << men) - 1;
        kernel!(while cell <= everywhere {
            if self.loses_by_all(cell, |_| everywhere) {
                visit(cell);
            }
            // The next number with as many bits, and none after 0.
            let carried = cell + (cell & cell.wrapping_neg());
            let low = (cell ^ carried).checked_shr(2 + cell.trailing_zeros());
            cell = low.map_or(u32::MAX, |low| carried | low);
        })
    }

    fn for_each_lost_trio(&self, visit: &mut dyn FnMut(u32)) {
        let everywhere = self.geometry.everywhere();
        kernel!({
            // For each two men that stay, where the third may land safely. Two such points are as
            // good as many, since he cannot be standing on both.
            let mut safe = [[0u32; 24]; 24];
            for high in ones(everywhere) {
                for (low, safe) in safe[high][..high].iter_mut().enumerate() {
                    let rest = 1 << high | 1 << low;
                    for to in ones(everywhere & !rest) {
                        *safe |= u32::from(!self.loses_by(rest, to)) << to;
                        if safe.count_ones() == 2 {
                            break;
                        }
                    }
                }
            }
            for high in ones(everywhere) {
                for middle in (0..high).filter(|&middle| safe[high][middle].count_ones() < 2) {
                    for low in 0..middle {
                        let cell = 1 << high | 1 << middle | 1 << low;
                        let landings = safe[high][middle] | safe[high][low] | safe[middle][low];
                        if landings & !cell == 0 && !self.escapes_by_placing(cell) {
                            visit(cell);
                        }
                    }
                }
            }
        })
    }
}
