//! The planes and lists of a level that is solved in rounds.

use std::io;
use std::sync::Arc;

use mylly_engine::tables::Classes;
use rayon::prelude::*;

use crate::bits::clear;
use crate::census::Census;
use crate::changes::News;
use crate::chronicle::Chronicle;
use crate::geometry::CubeGeometry;
use crate::level::Level;
use crate::placing;
use crate::plane::{CUBES_AT_A_TIME, Plane};
use crate::round::{Cube, History, RoundSolver};
use crate::sweeps::Sweeper;

/// What the moves that leave a level lead to. Each is empty if there is no such move.
#[derive(Default)]
pub(super) struct Exits {
    /// What the owner wins once he has placed a man.
    pub(super) placed: Option<Arc<Plane>>,
    /// What he wins with a man fewer, as [`Sweeper::find_wins_after_captures`] takes it.
    pub(super) smaller: Vec<Arc<Plane>>,
    /// The cells in which the guest saves himself by placing.
    pub(super) escapes: Option<Plane>,
}

pub(super) struct State<'a> {
    pub(super) wins: Plane,
    after_captures: Plane,
    pub(super) losses: Plane,
    escapes: Option<&'a Plane>,
    pub(super) histories: Vec<History>,
    /// Each class's successors, and where they begin. They stand together, since late rounds look at
    /// nothing else in most cubes.
    successors: (Vec<u32>, Vec<usize>),
}

pub struct Solved {
    pub(super) wins: Plane,
    pub(super) losses: Plane,
    /// For each class.
    pub chronicles: Vec<Chronicle>,
    /// Of the wins and of the losses. Both are empty with men in hand.
    pub counts: [Census; 2],
}

impl<'a> State<'a> {
    /// Knows the wins by a placement, and all that follows the guest's captures in `exits`.
    pub(super) fn new(level: &Level, exits: &'a Exits) -> io::Result<Self> {
        let men = level.id.men;
        let history =
            |&owner| History::new(level, CubeGeometry::around(owner, &level.rules.classic));
        let histories: Vec<_> = Classes::of(men).sets().par_iter().map(history).collect();
        let (mut successors, mut starts) = (Vec::new(), vec![0]);
        for history in &histories {
            successors.extend(history.links.iter().map(|link| link.class() as u32));
            starts.push(successors.len());
        }
        let mut state = Self {
            wins: Plane::dirty(men, 1)?,
            after_captures: Plane::dirty(men, level.most_taken(false))?,
            losses: Plane::dirty(men, 1)?,
            escapes: exits.escapes.as_ref(),
            histories,
            successors: (successors, starts),
        };
        let seed = |sweeper: &mut Sweeper, cube: Cube| {
            let geometry = &*cube.history.geometry;
            sweeper.find_wins_after_captures(geometry, &exits.smaller, cube.after_captures);
            clear(cube.losses);
            match &exits.placed {
                Some(placed) => placing::find_wins(sweeper, (level, geometry), placed, cube.wins),
                None => clear(cube.wins),
            }
        };
        state.cubes().for_each_init(|| Sweeper::new(level), seed);
        Ok(state)
    }

    pub(super) fn cubes(&mut self) -> impl IndexedParallelIterator<Item = Cube<'_>> {
        let (wins, losses, escapes) =
            (self.wins.cubes_mut(), self.losses.cubes_mut(), self.escapes);
        let parts = (
            wins,
            self.after_captures.cubes_mut(),
            losses,
            &mut self.histories,
        );
        let (successors, starts) = &self.successors;
        let cubes = parts.into_par_iter().enumerate();
        let cubes = cubes.map(
            move |(class, (wins, after_captures, losses, history))| Cube {
                class,
                successors: &successors[starts[class]..starts[class + 1]],
                wins,
                after_captures,
                losses,
                escapes: escapes.map(|plane| plane.cube(class)),
                history,
            },
        );
        cubes.with_max_len(CUBES_AT_A_TIME)
    }

    /// Plays a round in each cube, with its item of `extras`, and gives `news` the losses that it finds.
    pub(super) fn round_with<T: Send>(
        &mut self,
        (level, news): (&Level, &mut News),
        extras: &mut [T],
        play: impl Fn(&mut RoundSolver, &mut Cube, &mut T) + Sync + Send,
    ) {
        let cubes = self.cubes().zip(news.reports()).zip(extras);
        cubes.for_each_init(
            || RoundSolver::new(level),
            |solver, ((mut cube, report), extra)| {
                solver.won.clear();
                solver.lost.clear();
                play(solver, &mut cube, extra);
                report.write(&solver.lost);
            },
        );
    }

    pub(super) fn round(
        &mut self,
        at: (&Level, &mut News),
        play: impl Fn(&mut RoundSolver, &mut Cube) + Sync + Send,
    ) {
        let nothing = &mut vec![(); self.histories.len()];
        self.round_with(at, nothing, |solver, cube, ()| play(solver, cube));
    }

    pub(super) fn finish(self, level: &Level) -> Solved {
        let (wins, losses, histories) = (self.wins, self.losses, self.histories);
        let counts = level.id.is_placed().then(|| {
            [
                Census::of(level, &wins, |class| &histories[class].longest_win),
                Census::of(level, &losses, |class| &histories[class].longest_loss),
            ]
        });
        Solved {
            wins,
            losses,
            chronicles: histories.into_iter().map(|it| *it.chronicle).collect(),
            counts: counts.unwrap_or_default(),
        }
    }
}

/// A round's number is stored in a byte.
pub(super) fn too_many_rounds() -> io::Error {
    io::Error::other("a win takes more than 507 plies, which the tables cannot hold")
}
