//! Between the solver's planes and lists, and the files.

use std::path::PathBuf;

use mylly_engine::tables::{
    Classes, Header, Index, Layout, NOT_LOST, Table, TableError, TableId, TableKind,
};
use rayon::prelude::*;

use crate::bits::{Row, for_each_cell, has, put, set};
use crate::census::Census;
use crate::changes::Cells;
use crate::error::SolveError;
use crate::geometry::CubeGeometry;
use crate::kernel::kernel;
use crate::level::Level;
use crate::owner::{Moves, Steps, links};
use crate::plane::{CUBES_AT_A_TIME, Plane};
use crate::state::Solved;
use crate::sweeps::Sweeper;
use crate::timeline::Timeline;
use crate::writer::write_table;

/// The folder that is being filled, and with what.
pub(super) struct Store {
    pub(super) folder: PathBuf,
    /// As it will be in the end.
    pub(super) index: Index,
}

pub(super) fn read_cube(table: &Table, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
    kernel!(table.read_cube(class, cube))
}

impl Store {
    pub(super) fn open(&self, id: TableId) -> Result<Table, TableError> {
        mylly_host::tables::open_table(&self.folder, id, &self.index)
    }

    pub(super) fn level(&self, id: TableId) -> Level {
        Level::new(id, self.index.limit(id), self.index.rules)
    }

    fn write(
        &self,
        (id, Census(counts)): (TableId, Census),
        fill: &(dyn Fn(usize, &mut [u8]) + Sync),
        report: &dyn Fn(f64),
    ) -> Result<(), TableError> {
        let limit = self.index.limit(id);
        let header = Header {
            layout: Layout::of_file(&self.index.rules, id, limit),
            id,
            limit,
            counts,
        };
        write_table(&self.folder, &header, fill, report)
    }

    /// Wins under a quiet limit are stored as those of the `plain` wins that the limit takes away,
    /// which are far fewer.
    pub(super) fn write_wins(
        &self,
        file: (TableId, Census),
        (wins, plain): (&Plane, Option<&Plane>),
        report: &dyn Fn(f64),
    ) -> Result<(), TableError> {
        let fill = |class, cube: &mut [u8]| {
            let (wins, bytes) = (
                wins.cube(class).as_flattened(),
                cube.as_chunks_mut().0.iter_mut(),
            );
            kernel!(match plain.map(|plane| plane.cube(class).as_flattened()) {
                None => bytes
                    .zip(wins)
                    .for_each(|(bytes, win)| *bytes = win.to_le_bytes()),
                Some(plain) => bytes
                    .zip(plain.iter().zip(wins))
                    .for_each(|(bytes, (plain, left))| *bytes = (plain & !left).to_le_bytes()),
            })
        };
        self.write(file, &fill, report)
    }

    /// Writes the file of a byte a cell: the losses, or with men in hand the countdowns.
    pub(super) fn write_bytes(
        &self,
        id: TableId,
        solved: &Solved,
        report: &dyn Fn(f64),
    ) -> Result<(), SolveError> {
        let blank = if id.is_placed() { NOT_LOST } else { 0 };
        // Without a limit, the rounds went on counting through the owner's captures.
        let counts_captures = !id.is_placed() && id.quiet_limit == 0;
        let captures = counts_captures.then(|| winning_captures(&self.level(id), solved));
        let captures = captures.transpose()?;
        let fill = |class: usize, cube: &mut [u8]| {
            let exempt = captures.as_ref().map(|plane| plane.cube(class));
            solved.chronicles[class].fill(cube, blank, exempt);
        };
        Ok(self.write((id, solved.counts[1]), &fill, report)?)
    }

    /// Takes out of `losses`, where all men are placed, those that lie beyond the quiet limit.
    pub(super) fn drop_late_losses(
        &self,
        level: &Level,
        losses: &mut Plane,
    ) -> Result<(), TableError> {
        let (limit, counts) = (level.id.quiet_limit, self.open(level.id)?.header().counts);
        if counts.iter().all(|wins| wins.longest < limit) {
            return Ok(());
        }
        let file = TableId::losses(level.id.men).under(limit);
        self.change_by(file, losses, |distances, cube| {
            let before = cube.to_vec();
            cube.copy_from_slice(&level.too_few);
            for_each_cell(&before, level.most, |cell| {
                if distances[cell as usize] != NOT_LOST && has(&level.playable, cell) {
                    put(cube, cell);
                }
            });
        })
    }

    /// Those `wins` of the level `id`, which has men in hand, that are still in time after a quiet ply.
    pub(super) fn wins_in_time(&self, id: TableId, wins: &Plane) -> Result<Plane, SolveError> {
        let copy =
            |(): &mut (), (class, _), cube: &mut [Row]| cube.copy_from_slice(wins.cube(class));
        let (mut in_time, most) = (Plane::filled(id.men, || (), copy)?, self.level(id).most);
        self.change_by(
            id.with_kind(TableKind::Countdown),
            &mut in_time,
            |countdowns, cube| {
                let before = cube.to_vec();
                for_each_cell(&before, most, |cell| {
                    set(
                        cube,
                        cell,
                        u32::from(countdowns[cell as usize]) + 1 < id.quiet_limit,
                    );
                });
            },
        )?;
        Ok(in_time)
    }

    /// Changes each cube of `plane` by the bytes that the file `id` has for it.
    fn change_by(
        &self,
        id: TableId,
        plane: &mut Plane,
        change: impl Fn(&[u8], &mut [Row]) + Sync + Send,
    ) -> Result<(), TableError> {
        let (table, cubes) = (self.open(id)?, plane.cubes_mut().enumerate());
        cubes.try_for_each_init(
            || vec![0; 1 << (24 - id.men)],
            |bytes, (class, cube)| read_cube(&table, class, bytes).map(|()| change(bytes, cube)),
        )
    }

    pub(super) fn read_bits(&self, id: TableId) -> Result<Plane, SolveError> {
        let (table, mut plane) = (self.open(id)?, Plane::dirty(id.men, 1)?);
        let cubes = plane.cubes_mut().enumerate().with_max_len(CUBES_AT_A_TIME);
        cubes.try_for_each(|(class, cube)| {
            let words = cube.as_flattened_mut();
            read_cube(&table, class, bytemuck::cast_slice_mut(words))?;
            words.iter_mut().for_each(|it| *it = u64::from_le(*it));
            Ok::<_, TableError>(())
        })?;
        Ok(plane)
    }

    pub(super) fn read_losses(&self, id: TableId) -> Result<Vec<Timeline>, TableError> {
        let (table, guests) = (self.open(id)?, id.guests(self.index.limit(id)));
        let cells = 1u32 << (24 - id.men);
        let stored: Vec<_> = (0..cells)
            .filter(|cell| guests.contains(&cell.count_ones()))
            .collect();
        let room = || (vec![0; cells as usize], vec![Vec::new(); 256]);
        let classes = (0..Classes::count(id.men)).into_par_iter();
        let timelines = classes.map_init(room, |(cube, by_round), class| {
            read_cube(&table, class, cube)?;
            for &cell in &stored {
                by_round[usize::from(cube[cell as usize])].push(cell);
            }
            let mut timeline = Timeline::default();
            for (round, cells) in (0..NOT_LOST).zip(by_round.iter()) {
                timeline.push(round, cells);
            }
            by_round.iter_mut().for_each(Vec::clear);
            Ok(timeline)
        });
        timelines.collect()
    }
}

/// The cells in which the owner wins by a slide that takes a man. Only cubes with slow wins are right.
fn winning_captures(level: &Level, solved: &Solved) -> std::io::Result<Plane> {
    Plane::filled(
        level.id.men,
        || Sweeper::new(level),
        |sweeper, (class, owner), cube| {
            if !solved.chronicles[class].is_empty() {
                let geometry = &CubeGeometry::around(owner, &level.rules.classic);
                let moves = (&links(level, geometry, Steps::Slides)[..], Moves::Captures);
                let lost = |class| Cells::Marked(solved.losses.cube(class));
                cube.copy_from_slice(sweeper.reach(geometry, moves, lost));
            }
        },
    )
}
