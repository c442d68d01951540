//! When the owner wins although the guest has just closed a mill, and takes the man of his choice.
//!
//! That is the latest of the rounds in which he wins, a level below, without each man that may be taken.

use std::hint::select_unpredictable;

use mylly_engine::tables::{Axes, Classes};
use mylly_rules::{Classic, PointSet};
use rayon::prelude::*;

use crate::bits::{EMPTY_ROW, ROW_AXES, Row, combine, holding, list_cells};
use crate::changes::Cells;
use crate::geometry::CubeGeometry;
use crate::kernel::kernel;
use crate::level::Level;
use crate::link::CellTable;
use crate::owner::capture_links;
use crate::plane::CUBES_AT_A_TIME;
use crate::timeline::{Schedule, Timeline};

/// What a level needs of the one below. It is empty for the lowest.
#[derive(Default)]
pub struct Below {
    /// For each class, the wins against a guest who has a mill.
    pub mill_wins: Vec<Timeline>,
    /// The same if the guest still takes a man first. It is empty unless a slide can take two.
    after_capture: Vec<Timeline>,
}

impl Below {
    /// Adds the next class of `level`.
    pub(super) fn push(
        &mut self,
        level: &Level,
        cube: &CubeGeometry,
        [wins, after_capture]: [Timeline; 2],
    ) {
        if level.most_taken(false) > 1 {
            (self.after_capture).push(if cube.mills_take {
                after_capture
            } else {
                wins.clone()
            });
        }
        self.mill_wins.push(wins);
    }
}

/// Adds to `timeline` those of the cells that are `won` in a round that have a mill.
pub(super) fn record_mill_wins(
    geometry: &CubeGeometry,
    (round, won): (u8, Cells),
    (marks, cells): (&mut [Row], &mut Vec<u32>),
    timeline: &mut Timeline,
) {
    cells.clear();
    kernel!({
        match won {
            Cells::Listed(won) => {
                // Every cell is written, and kept only if it has a mill, to spare a branch.
                cells.resize(won.len(), 0);
                let mut kept = 0;
                for &cell in won {
                    cells[kept] = cell;
                    kept += usize::from(
                        geometry
                            .lines
                            .iter()
                            .fold(false, |any, line| any | (line & !cell == 0)),
                    );
                }
                cells.truncate(kept);
            }
            Cells::Marked(won) => {
                marks.fill(EMPTY_ROW);
                for &line in geometry.open_lines() {
                    let (held, above) = (holding(line), line as usize >> ROW_AXES);
                    for (number, (marks, won)) in marks.iter_mut().zip(won).enumerate() {
                        let held = if number & above == above {
                            &held
                        } else {
                            &EMPTY_ROW
                        };
                        let milled = combine(won, held, |a, b| a & b);
                        *marks = combine(marks, &milled, |a, b| a | b);
                    }
                }
                list_cells(marks, cells);
            }
        }
        timeline.push(round, cells);
    })
}

/// For each class of `level`, when the owner wins after losing one man, and two.
pub(super) fn schedules(level: &Level, below: Below) -> Vec<[Schedule; 2]> {
    let owners = Classes::of(level.id.men).sets().par_iter();
    let schedule = |counter: &mut Counter, &owner: &PointSet| {
        [&below.mill_wins, &below.after_capture].map(|smaller| match smaller.is_empty() {
            true => Schedule::default(),
            false => Schedule::new(counter.latest_wins(owner, smaller, &level.rules.classic)),
        })
    };
    let owners = owners.with_max_len(4 * CUBES_AT_A_TIME);
    owners
        .map_init(|| Counter::new(level.axes()), schedule)
        .collect()
}

/// Room to work in, kept from cube to cube.
struct Counter {
    /// For each cell, how many captures still lose it, and in the low byte the latest round among them.
    cells: Vec<u16>,
    candidates: Vec<u32>,
    by_round: Vec<Vec<u32>>,
    table: CellTable,
}

impl Counter {
    fn new(axes: usize) -> Self {
        Self {
            cells: vec![0; 2 << axes],
            candidates: Vec::new(),
            by_round: vec![Vec::new(); 256],
            table: CellTable::new(),
        }
    }

    fn latest_wins(&mut self, owner: PointSet, smaller: &[Timeline], rules: &Classic) -> Timeline {
        let (cells, candidates) = (&mut self.cells[..], &mut self.candidates);
        let mut timeline = Timeline::default();
        kernel!({
            let axes = Axes::around(owner, rules.spokes());
            let mut links = capture_links(&axes, owner, rules);
            links.sort_by_key(|link| smaller[link.class()].len());
            let Some((first, others)) = links.split_first() else {
                return;
            };
            // Only the cells of the shortest list can be in all lists, so no other needs clearing.
            let (near, beyond, mut kept) = (self.table.of(first), 1 << axes.count(), 0);
            candidates.resize(smaller[first.class()].len(), 0);
            smaller[first.class()].for_each(
                #[inline(always)]
                |round, far| {
                    let cell = near(far);
                    (cells[cell as usize], candidates[kept]) = (round.into(), cell);
                    kept += usize::from(cell < beyond);
                },
            );
            drop(near);
            for link in others.iter().filter(|_| kept > 0) {
                let near = self.table.of(link);
                smaller[link.class()].for_each(
                    #[inline(always)]
                    |round, far| {
                        // The cells beyond the cube are of no use, so they share a few cache lines.
                        let cell = near(far);
                        let cell = &mut cells[select_unpredictable(
                            cell < beyond,
                            cell,
                            cell & (beyond | 0xff),
                        ) as usize];
                        *cell = (*cell)
                            .max(*cell & 0xff00 | u16::from(round))
                            .wrapping_add(0x100);
                    },
                );
            }
            for &cell in &candidates[..kept] {
                let [latest, count] = cells[cell as usize].to_le_bytes();
                if usize::from(count) == others.len() {
                    self.by_round[usize::from(latest)].push(cell);
                }
            }
            for (round, cells) in (0..=u8::MAX).zip(&mut self.by_round) {
                // A timeline groups the cells by their high bits.
                if axes.count() > 16 {
                    cells.sort_unstable_by_key(|cell| cell >> 16);
                }
                timeline.push(round, cells);
                cells.clear();
            }
        });
        timeline
    }
}
