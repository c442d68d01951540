//! Solves the positions with all men placed, for one number of the owner's men at a time.
//!
//! The owner's moves keep that number, and the guest's captures lower it, so a level needs only
//! the one below. Round `r` finds the wins in `2r - 1` plies and the losses in `2r`. Cubes are
//! independent within a round, so threads need no locks.

use std::io;

use mylly_engine::tables::NOT_LOST;
use rayon::prelude::*;

use crate::bits::put;
use crate::captured::{Below, record_mill_wins, schedules};
use crate::changes::News;
use crate::kernel::kernel;
use crate::level::Level;
use crate::owner::Moves;
use crate::round::{Cube, RoundSolver};
use crate::state::{Exits, Solved, State, too_many_rounds};
use crate::timeline::{Schedule, Timeline};

/// The lists of one cube.
struct Lists {
    /// When the cells of each cube of `Cube::after_captures` are won.
    after_captures: [Schedule; 2],
    /// The losses, where an earlier run has found them.
    known: Option<Schedule>,
    /// The wins against a guest who has a mill, which the level above needs.
    mill_wins: Timeline,
}

/// Solves a level, and gives what the level above needs of it too. If its losses are `known`, only
/// that is right.
pub fn solve(
    level: &Level,
    (below, known): (Below, Option<Vec<Timeline>>),
    on_round: impl Fn(u8),
) -> io::Result<(Solved, Below)> {
    let exits = Exits::default();
    let mut known = known.into_iter().flatten();
    let lists = schedules(level, below)
        .into_iter()
        .map(|after_captures| Lists {
            after_captures,
            known: known.next().map(Schedule::new),
            mill_wins: Timeline::default(),
        });
    let (mut lists, mut state) = (Vec::from_iter(lists), State::new(level, &exits)?);
    let (mut earlier, mut fresh) = (News::new(level)?, News::new(level)?);
    for round in 0..NOT_LOST {
        state.round_with((level, &mut fresh), &mut lists, |solver, cube, lists| {
            if round > 0 {
                find_wins(round, solver, (cube, lists), &earlier);
            }
            find_losses(round, solver, (cube, lists));
        });
        on_round(round);
        let is_over = |it: &Lists| {
            it.after_captures
                .iter()
                .chain(&it.known)
                .all(Schedule::is_over)
        };
        if fresh.is_empty() && lists.par_iter().all(is_over) {
            drop((earlier, fresh));
            let mut above = Below::default();
            for (lists, history) in lists.into_iter().zip(&state.histories) {
                let [after_capture, _] = lists.after_captures;
                above.push(
                    level,
                    &history.geometry,
                    [lists.mill_wins, after_capture.timeline],
                );
            }
            return Ok((state.finish(level), above));
        }
        (earlier, fresh) = (fresh, earlier);
    }
    Err(too_many_rounds())
}

fn find_wins(
    round: u8,
    solver: &mut RoundSolver,
    (cube, lists): (&mut Cube, &mut Lists),
    earlier: &News,
) {
    solver.find_wins(cube, Moves::All, [earlier; 2]);
    let RoundSolver {
        level, won, cells, ..
    } = solver;
    if won.count > 0 {
        (cube.history.longest_win).note(won.sizes, 2 * u16::from(round) - 1);
        if level.id.men < level.most {
            let (geometry, marks) = (&cube.history.geometry, solver.sweeper.marks.rows());
            record_mill_wins(
                geometry,
                (round, won.cells()),
                (marks, cells),
                &mut lists.mill_wins,
            );
        }
    }
    let afters = cube.after_captures.chunks_mut(level.rows());
    for (schedule, after) in lists.after_captures.iter_mut().zip(afters) {
        if schedule.is_due(round) {
            // To the guest these are changes like any other.
            kernel!(schedule.for_each_due(
                round,
                #[inline(always)]
                |cell| {
                    put(after, cell);
                    won.push(cell);
                }
            ));
        }
    }
}

fn find_losses(round: u8, solver: &mut RoundSolver, (cube, lists): (&mut Cube, &mut Lists)) {
    if let Some(known) = &mut lists.known {
        known.for_each_due(round, |cell| solver.lost.push(cell));
    } else if round == 0 || solver.won.count > 0 {
        solver.find_losses(cube, round == 0);
        solver.find_lost_passes(cube);
        cube.history.chronicle.record(round, solver.lost.cells());
        (cube.history.longest_loss).note(solver.lost.sizes, 2 * u16::from(round));
    }
    if round == 0 {
        solver.add_too_few(cube);
    }
}
