//! Solves the positions with men in hand, where a side may slide instead of placing one.
//!
//! Slides stay within a level, and so do the owner's captures. All other moves lead to levels that
//! are solved already. So round 0 finds the wins by a placement, and round `r` those by a slide to
//! a loss of the round before. A win's round is its *countdown*: the winner can always make it fall,
//! so he cannot slide for ever.

use std::io;

use mylly_engine::tables::{Classes, NOT_LOST};
use mylly_rules::util::cpu::tuned;
use rayon::prelude::*;

use crate::bits::{EMPTY_ROW, put_new_row, update};
use crate::geometry::CubeGeometry;
use crate::guest::Guest;
use crate::level::Level;
use crate::owner::Steps;
use crate::plane::Plane;
use crate::state::{State, too_many_rounds};
use crate::sweeps::Sweeper;
use crate::timeline::Timeline;

/// What the moves that leave a level lead to. Each is `None` if there is no such move.
pub(super) struct Exits {
    /// The guest's losses after the owner has placed a man.
    pub(super) placed: Option<Plane>,
    /// The owner's wins with a man fewer; also `None` if he then has too few.
    pub(super) smaller: Option<Plane>,
    /// The cells in which the guest saves himself by placing.
    pub(super) escapes: Option<Plane>,
}

/// What later levels need of one.
pub(super) struct Replies {
    pub(super) losses: Plane,
    /// [`Exits::escapes`] for the level in which the guest has one more man in hand.
    pub(super) escapes: Plane,
}

pub(super) struct MixedResult {
    pub(super) wins: Plane,
    /// For each class, the wins of the rounds from 1 on.
    pub(super) slow_wins: Vec<Timeline>,
    /// The cells in which a slide wins that closes a mill.
    pub(super) closing_wins: Plane,
    pub(super) replies: Replies,
}

pub fn solve(level: &Level, exits: Exits, on_round: impl Fn(u8)) -> io::Result<MixedResult> {
    let (mut state, mut escapes) = seed(level, exits, None)?;
    first_slides(&mut state);
    let mut fresh = state.round(|solver, cube| {
        let escapes = escapes.cube(cube.class);
        tuned!(solver.begin_in_hand(cube, escapes))
    });
    let mut rounds = 2..NOT_LOST;
    while !fresh.iter().all(Vec::is_empty) {
        let round = rounds.next().ok_or_else(too_many_rounds)?;
        on_round(round);
        fresh = state.round(|solver, cube| tuned!(solver.play_in_hand(round, cube, &fresh)));
    }
    pass_on_escapes(&mut state, &mut escapes);
    let State {
        wins,
        mut wins_after_capture,
        losses,
        histories,
        ..
    } = state;
    // That plane has served, and is used again.
    let owners = Classes::of(level.id.men).sets();
    let cubes = (wins_after_capture.cubes_mut(), owners, &histories).into_par_iter();
    let cubes = cubes.filter(|(.., history)| history.slow_wins.bytes() > 0);
    cubes.for_each_init(
        || Sweeper::new(level),
        |sweeper, (wins, &owner, _)| {
            tuned!({
                let geometry = &CubeGeometry::around(owner, &level.rules);
                sweeper.find_wins(geometry, owner, (Steps::ClosingSlides, &losses), wins);
            });
        },
    );
    Ok(MixedResult {
        wins,
        slow_wins: histories.into_iter().map(|it| it.slow_wins).collect(),
        closing_wins: wins_after_capture,
        replies: Replies { losses, escapes },
    })
}

/// What later levels need of one whose `wins` are known.
pub fn replies(level: &Level, exits: Exits, wins: Plane) -> io::Result<Replies> {
    let (mut state, mut escapes) = seed(level, exits, Some(wins))?;
    pass_on_escapes(&mut state, &mut escapes);
    Ok(Replies {
        losses: state.losses,
        escapes,
    })
}

/// Round 0: the `known` wins and those by a placement, and the losses that follow from them. Gives
/// the guest's escapes back too.
fn seed(level: &Level, exits: Exits, known: Option<Plane>) -> io::Result<(State<'_>, Plane)> {
    let mut state = State::new(level)?;
    state.wins = known.unwrap_or(state.wins);
    let escapes = exits.escapes.map_or_else(|| Plane::new(level.id.men), Ok)?;
    state.cubes().for_each_init(
        || Sweeper::new(level),
        |sweeper, cube| {
            tuned!({
                let (owner, geometry) =
                    (cube.owner, &CubeGeometry::around(cube.owner, &level.rules));
                if let Some(losses) = &exits.placed {
                    sweeper.find_wins(geometry, owner, (Steps::Placements, losses), cube.wins);
                }
                let (wins, after_capture) = (&*cube.wins, cube.wins_after_capture);
                sweeper.find_wins_after_capture(
                    geometry,
                    owner,
                    exits.smaller.as_ref(),
                    after_capture,
                );
                let guest = Guest {
                    geometry,
                    wins,
                    after_capture,
                };
                sweeper.find_sliding_losses(
                    &guest,
                    owner,
                    Some(escapes.cube(cube.class)),
                    cube.losses,
                );
            });
        },
    );
    Ok((state, escapes))
}

/// The first half of round 1. The losses of round 0 are too many to list.
fn first_slides(state: &mut State) {
    let State {
        level,
        wins,
        losses,
        histories,
        ..
    } = state;
    let cubes = (
        wins.cubes_mut(),
        Classes::of(level.id.men).sets(),
        histories,
    )
        .into_par_iter();
    let room = || {
        let found = vec![EMPTY_ROW; level.playable.len()];
        (Sweeper::new(level), found, Vec::new(), Vec::new())
    };
    cubes.for_each_init(
        room,
        |(sweeper, found, cells, bytes), (wins, &owner, history)| {
            tuned!({
                let geometry = &CubeGeometry::around(owner, &level.rules);
                sweeper.find_wins(geometry, owner, (Steps::Slides, losses), found);
                cells.clear();
                for (number, (row, found)) in wins.iter_mut().zip(&*found).enumerate() {
                    put_new_row(row, number, found, cells);
                }
                history.slow_wins.push(1, cells, bytes);
            });
        },
    );
}

/// Takes `escapes` out of the losses, and replaces them by those of the next level.
fn pass_on_escapes(state: &mut State, escapes: &mut Plane) {
    let level = state.level;
    let cubes = state.cubes().zip(escapes.cubes_mut());
    cubes.for_each_init(
        || Sweeper::new(level),
        |sweeper, (cube, escapes)| {
            tuned!({
                update(cube.losses, escapes, |lost, escape| lost & !escape);
                update(cube.losses, &level.too_few, |a, b| a | b);
                let geometry = &CubeGeometry::around(cube.owner, &level.rules);
                let (wins, after_capture) = (&*cube.wins, &*cube.wins_after_capture);
                escapes.copy_from_slice(sweeper.placement_escapes(&Guest {
                    geometry,
                    wins,
                    after_capture,
                }));
            });
        },
    );
}
