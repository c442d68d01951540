//! Solves a level in which men slide under a quiet limit, by the plies to the next capture or placement.
//!
//! A capture restarts the count, so it wins or loses by the value of the smaller balance at a count
//! of 0. The balances of a level are therefore solved in turn, from the guest's fewest men up. The
//! captures and placements decide the first ply, and the rounds after it follow only quiet moves.
//!
//! A guest who has no quiet move loses at a distance of 1, or at 0 if he has no move at all. So wins
//! and losses come at both even and odd distances, and there is a round for every ply.

use std::io;

use mylly_engine::tables::NOT_LOST;
use mylly_rules::{Blocked, MillCapture};
use rayon::prelude::*;

use crate::bits::Rows;
use crate::changes::{Cells, News};
use crate::guest::Guest;
use crate::level::Level;
use crate::mixed;
use crate::owner::Moves;
use crate::plane::{CUBES_AT_A_TIME, Plane};
use crate::round::{Cube, RoundSolver};
use crate::state::{Exits, Solved, State};

/// The chronicles have the distances of the losses, or with men in hand one less than those of the
/// wins. `report` hears what share is done.
pub(super) fn solve(level: &Level, exits: &Exits, report: impl Fn(f64)) -> io::Result<Solved> {
    let known_losses = losses_if_short(level, exits)?;
    let mut state = State::new(level, exits)?;
    (state.losses).change(|| (), |(), _, cube| cube.copy_from_slice(&level.too_few));
    let news = &mut [News::new(level)?, News::new(level)?, News::new(level)?];
    if let Some(losses) = &known_losses {
        solve_part(&mut state, (level, Some(losses)), news, report)?;
        return Ok(state.finish(level));
    }
    let count = f64::from(level.most - level.fewest + 1);
    for guests in level.fewest..=level.most {
        let done = f64::from(guests - level.fewest);
        let report = |share| report((done + share) / count);
        solve_part(&mut state, (&level.balance(guests), None), news, report)?;
    }
    Ok(state.finish(level))
}

/// With men in hand, most levels have no win that comes near the limit even if captures do not
/// restart the count. Their losses are then known beforehand, and all balances can be solved at once.
fn losses_if_short(level: &Level, exits: &Exits) -> io::Result<Option<Plane>> {
    if level.id.is_placed() || level.fewest == level.most {
        return Ok(None);
    }
    let (solved, last_round) = mixed::solve(level, exits, |_| {})?;
    Ok((2 * u32::from(last_round) + 2 <= level.id.quiet_limit).then_some(solved.losses))
}

/// Solves the cells of `level`, whose captures lead to `known_losses`, or else to the losses so far.
fn solve_part(
    state: &mut State,
    (level, known_losses): (&Level, Option<&Plane>),
    [due, next, fresh]: &mut [News; 3],
    report: impl Fn(f64),
) -> io::Result<()> {
    let (limit, rules) = (level.id.quiet_limit, level.rules);
    add_winning_captures(state, level, known_losses);
    // `due` has the losses that the next round follows, and `next` those for the round after it.
    state.round((level, due), |solver, cube| {
        if rules.blocked == Blocked::Loses {
            let (guest, losses) = cube.guest(level);
            guest.for_each_blockade(|cell| solver.lost.add(losses, cell));
            record_losses(0, solver, cube);
        }
    });
    let no_wins = &Rows::empty(level.rows());
    state.round((level, next), |solver, cube| {
        // With no wins, every quiet move escapes.
        let (guest, losses) = cube.guest(level);
        solver.find_losses_of(
            &Guest {
                wins: no_wins,
                ..guest
            },
            losses,
            true,
        );
        record_losses(1, solver, cube);
    });
    let may_take_nothing = rules.classic.mill_capture == MillCapture::Never || level.fewest == 0;
    let moves = if may_take_nothing {
        Moves::Quiet
    } else {
        Moves::NoMills
    };
    for plies in 1..NOT_LOST - 1 {
        state.round((level, fresh), |solver, cube| {
            // A pass is no ply, so it leads to a loss of the same distance.
            solver.find_wins(cube, moves, [due, next]);
            if plies > 1 && solver.won.count == 0 {
                return;
            }
            cube.history
                .longest_win
                .note(solver.won.sizes, plies.into());
            if !level.id.is_placed() {
                cube.history.chronicle.record(plies - 1, solver.won.cells());
            }
            if u32::from(plies) < limit {
                solver.find_losses(cube, plies == 1);
                record_losses(plies + 1, solver, cube);
            }
        });
        if rules.blocked == Blocked::Passes {
            state.round((level, due), |solver, cube| {
                solver.find_lost_passes(cube);
                record_losses(plies, solver, cube);
                next.cells(cube.class)
                    .for_each(|cell| solver.lost.push(cell));
            });
        } else {
            std::mem::swap(due, next);
        }
        std::mem::swap(next, fresh);
        report(1.0 - 0.8f64.powi(plies.into()));
        if u32::from(plies) == limit || due.is_empty() && next.is_empty() {
            return Ok(());
        }
    }
    Err(io::Error::other(
        "a capture takes more than 253 plies, which the tables cannot hold; lower QuietLimit, or set it to 0",
    ))
}

fn record_losses(plies: u8, solver: &RoundSolver, cube: &mut Cube) {
    if solver.lost.count > 0 && solver.level.id.is_placed() {
        cube.history.chronicle.record(plies, solver.lost.cells());
        cube.history
            .longest_loss
            .note(solver.lost.sizes, plies.into());
    }
}

fn add_winning_captures(state: &mut State, level: &Level, known_losses: Option<&Plane>) {
    let losses = known_losses.unwrap_or(&state.losses);
    let cubes = state.wins.cubes_mut().zip(&mut state.histories);
    cubes.with_max_len(CUBES_AT_A_TIME).for_each_init(
        || RoundSolver::new(level),
        |solver, (wins, history)| {
            if history.links.iter().any(|link| link.takes > 0) {
                let lost = |class| Cells::Marked(losses.cube(class));
                let moves = (&history.links[..], Moves::Captures);
                let found = solver.sweeper.reach(&history.geometry, moves, lost);
                solver.won.take_marked(wins, [found, &level.playable], 0);
                history.longest_win.note(solver.won.sizes, 1);
            }
        },
    );
}
