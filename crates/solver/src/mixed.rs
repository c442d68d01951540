//! Solves the positions with men in hand, where a side may slide instead of placing one.
//!
//! Slides stay within a level, and so do the owner's captures. All other moves lead to levels that
//! are solved already. So round 0 finds the wins by a placement, and round `r` those by a slide to
//! a loss of the round before. A win's round is its *countdown*: the winner can always make it fall,
//! so he cannot slide for ever.

use std::io;

use mylly_engine::tables::NOT_LOST;

use crate::changes::News;
use crate::level::Level;
use crate::owner::Moves;
use crate::state::{Exits, Solved, State, too_many_rounds};

/// The chronicles have the wins of the rounds from 1 on. It gives the last round too.
pub(super) fn solve(
    level: &Level,
    exits: &Exits,
    on_round: impl Fn(u8),
) -> io::Result<(Solved, u8)> {
    let mut state = State::new(level, exits)?;
    let (mut earlier, mut fresh) = (News::new(level)?, News::new(level)?);
    for round in 0..NOT_LOST {
        state.round((level, &mut fresh), |solver, cube| {
            solver.find_wins(cube, Moves::All, [&earlier; 2]);
            if round == 0 || solver.won.count > 0 {
                cube.history.chronicle.record(round, solver.won.cells());
                solver.find_losses(cube, round == 0);
                solver.find_lost_passes(cube);
            }
            if round == 0 {
                solver.add_too_few(cube);
            }
        });
        on_round(round);
        if fresh.is_empty() {
            return Ok((state.finish(level), round));
        }
        (earlier, fresh) = (fresh, earlier);
    }
    Err(too_many_rounds())
}
