//! Solves the positions with all men placed under a quiet limit, by the plies to the next capture.
//!
//! A capture restarts the count, so it wins or loses by the value of the smaller balance at a count
//! of 0. The balances of a level are therefore solved in turn, from the guest's fewest men up. The
//! captures decide the first ply, and the rounds after it follow only quiet moves, up to the limit.
//!
//! A guest who can only take a man loses at a distance of 1, and one who is blocked at 0. So wins
//! and losses come at both even and odd distances, and there is a round for every ply.

use std::io;

use mylly_engine::tables::{Classes, NOT_LOST};
use mylly_rules::util::cpu::tuned;
use rayon::prelude::*;

use crate::bits::{EMPTY_ROW, update};
use crate::geometry::CubeGeometry;
use crate::level::Level;
use crate::owner::Steps;
use crate::plane::Plane;
use crate::sliding::SlidingResult;
use crate::state::State;
use crate::sweeps::Sweeper;

/// `smaller` has the owner's wins under the limit with one man fewer, unless he then has too few.
/// `report` hears what share of the balances is done.
pub(super) fn solve(
    level: &Level,
    smaller: Option<Plane>,
    report: impl Fn(f64),
) -> io::Result<SlidingResult> {
    // A full board is left to the rules.
    let guests = level.fewest..=level.most.min(23 - level.id.men);
    let balances = Vec::from_iter(guests.map(|men| level.balance(men)));
    let mut state = State::new(level)?;
    state.cubes().for_each_init(
        || Sweeper::new(level),
        |sweeper, cube| {
            tuned!({
                let geometry = &CubeGeometry::around(cube.owner, &level.rules);
                let wins = cube.wins_after_capture;
                sweeper.find_wins_after_capture(geometry, cube.owner, smaller.as_ref(), wins);
                cube.losses.copy_from_slice(&level.too_few);
            });
        },
    );
    drop(smaller);
    for (done, balance) in balances.iter().enumerate() {
        report(done as f64 / balances.len() as f64);
        state.level = balance;
        solve_balance(&mut state)?;
    }
    Ok(state.finish())
}

fn solve_balance(state: &mut State) -> io::Result<()> {
    let limit = state.level.id.quiet_limit;
    add_winning_captures(state);
    // The losses that the next round follows, and those for the round after it.
    let mut due = state.round(|solver, cube| solver.find_blocked(cube));
    let mut next = state.round(|solver, cube| tuned!(solver.find_forced_captures(cube)));
    for plies in 1..NOT_LOST - 1 {
        let fresh =
            state.round(|solver, cube| tuned!(solver.play_quietly((plies, limit), cube, &due)));
        due = std::mem::replace(&mut next, fresh);
        if u32::from(plies) == limit || due.iter().chain(&next).all(Vec::is_empty) {
            return Ok(());
        }
    }
    Err(io::Error::other(
        "a capture takes more than 253 plies, which the tables cannot hold; lower QuietLimit, or set it to 0",
    ))
}

/// The losses so far are those of the smaller balances, and so are all that a capture can lead to.
fn add_winning_captures(state: &mut State) {
    let State {
        level,
        wins,
        losses,
        ..
    } = state;
    let cubes = wins.cubes_mut().zip(Classes::of(level.id.men).sets());
    let room = || (Sweeper::new(level), vec![EMPTY_ROW; level.playable.len()]);
    cubes.for_each_init(room, |(sweeper, found), (wins, &owner)| {
        tuned!({
            let geometry = &CubeGeometry::around(owner, &level.rules);
            sweeper.find_wins(geometry, owner, (Steps::ClosingSlides, losses), found);
            update(wins, found, |old, new| old | new);
        });
    });
}
