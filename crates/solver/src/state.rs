//! The planes and lists of a level that is solved in rounds.

use std::io;

use mylly_engine::tables::Classes;
use rayon::prelude::*;

use crate::level::{Cube, History, Level};
use crate::plane::Plane;
use crate::round::RoundSolver;

pub struct State<'a> {
    pub(super) level: &'a Level,
    pub(super) wins: Plane,
    pub(super) wins_after_capture: Plane,
    pub(super) losses: Plane,
    pub(super) histories: Vec<History>,
}

impl<'a> State<'a> {
    pub(super) fn new(level: &'a Level) -> io::Result<Self> {
        let men = level.id.men;
        Ok(Self {
            level,
            wins: Plane::new(men)?,
            wins_after_capture: Plane::new(men)?,
            losses: Plane::new(men)?,
            histories: (0..Classes::count(men))
                .map(|_| History::default())
                .collect(),
        })
    }

    pub(super) fn cubes(&mut self) -> impl IndexedParallelIterator<Item = Cube<'_>> {
        let classes = Classes::of(self.level.id.men).sets();
        let (wins, losses) = (self.wins.cubes_mut(), self.losses.cubes_mut());
        let after_capture = self.wins_after_capture.cubes_mut();
        let parts = (classes, wins, after_capture, losses, &mut self.histories).into_par_iter();
        parts.enumerate().map(
            |(class, (&owner, wins, wins_after_capture, losses, history))| Cube {
                class,
                owner,
                wins,
                wins_after_capture,
                losses,
                history,
            },
        )
    }

    /// Gives the new losses that `play` finds in each cube.
    pub(super) fn round(
        &mut self,
        play: impl Fn(&mut RoundSolver, Cube) -> Vec<u32> + Sync + Send,
    ) -> Vec<Vec<u32>> {
        let level = self.level;
        self.cubes()
            .map_init(|| RoundSolver::new(level), play)
            .collect()
    }
}

/// A round's number is stored in a byte.
pub(super) fn too_many_rounds() -> io::Error {
    io::Error::other("a win takes more than 507 plies, which the tables cannot hold")
}
