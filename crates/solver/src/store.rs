//! Between the solver's planes and lists, and the files.

use std::path::PathBuf;

use mylly_engine::tables::{Classes, Header, Index, Layout, NOT_LOST, Table, TableError, TableId};
use mylly_rules::FEWEST_MEN;
use mylly_rules::util::cpu::tuned;
use rayon::prelude::*;

use crate::bits::has;
use crate::census::Census;
use crate::error::SolveError;
use crate::level::Level;
use crate::mixed;
use crate::plane::Plane;
use crate::timeline::Timeline;
use crate::writer::write_table;

/// The folder that is being filled, and with what.
pub(super) struct Store {
    pub(super) folder: PathBuf,
    /// As it will be in the end.
    pub(super) index: Index,
}

impl Store {
    pub(super) fn open(&self, id: TableId) -> Result<Table, TableError> {
        mylly_host::tables::open_table(&self.folder, id, &self.index)
    }

    pub(super) fn level(&self, id: TableId) -> Level {
        Level::new(id, self.index.extent.limit(id), self.index.preset.rules)
    }

    fn header(&self, id: TableId, Census(counts): Census) -> Header {
        let limit = self.index.extent.limit(id);
        let layout = Layout::of_file(&self.index.preset.rules, id, limit);
        Header {
            layout,
            id,
            limit,
            counts,
        }
    }

    pub(super) fn write_wins(
        &self,
        id: TableId,
        wins: &Plane,
        census: Census,
        report: &dyn Fn(f64),
    ) -> Result<(), TableError> {
        let fill = |class, cube: &mut [u8]| {
            let words = wins.cube(class).as_flattened();
            for (bytes, word) in cube.as_chunks_mut().0.iter_mut().zip(words) {
                *bytes = word.to_le_bytes();
            }
        };
        write_table(&self.folder, &self.header(id, census), &fill, report)
    }

    pub(super) fn write_losses(
        &self,
        id: TableId,
        losses: &[Timeline],
        census: Census,
        report: &dyn Fn(f64),
    ) -> Result<(), TableError> {
        let fill = |class: usize, cube: &mut [u8]| {
            cube.fill(NOT_LOST);
            losses[class].for_each(|round, cell| cube[cell as usize] = round);
        };
        write_table(&self.folder, &self.header(id, census), &fill, report)
    }

    pub(super) fn write_countdown(
        &self,
        id: TableId,
        solved: &mixed::MixedResult,
        report: &dyn Fn(f64),
    ) -> Result<(), TableError> {
        let fill = |class: usize, cube: &mut [u8]| {
            cube.fill(0);
            let closing = solved.closing_wins.cube(class);
            solved.slow_wins[class].for_each(|round, cell| {
                // A mill takes nothing from a guest who has no man on the board.
                let captures = cell != 0 && has(closing, cell);
                cube[cell as usize] = if captures { 0 } else { round };
            });
        };
        write_table(
            &self.folder,
            &self.header(id, Census::default()),
            &fill,
            report,
        )
    }

    /// The wins with one man fewer on the board than `id`, unless that leaves the owner too few.
    pub(super) fn read_smaller(&self, id: TableId) -> Result<Option<Plane>, SolveError> {
        let exists = id.men > 0 && id.men + id.owner_hand > FEWEST_MEN;
        exists
            .then(|| {
                self.read_wins(TableId {
                    men: id.men - 1,
                    ..id
                })
            })
            .transpose()
    }

    pub(super) fn read_wins(&self, id: TableId) -> Result<Plane, SolveError> {
        let (table, mut plane) = (self.open(id)?, Plane::new(id.men)?);
        let cubes = plane.cubes_mut().enumerate();
        cubes.try_for_each(|(class, cube)| {
            let words = cube.as_flattened_mut();
            tuned!(table.read_cube(class, bytemuck::cast_slice_mut(words)))?;
            words.iter_mut().for_each(|it| *it = u64::from_le(*it));
            Ok::<_, TableError>(())
        })?;
        Ok(plane)
    }

    pub(super) fn read_losses(&self, id: TableId) -> Result<Vec<Timeline>, TableError> {
        let (table, guests) = (self.open(id)?, id.guests(self.index.extent.limit(id)));
        let cells = 1u32 << (24 - id.men);
        let stored: Vec<_> = (0..cells)
            .filter(|cell| guests.contains(&cell.count_ones()))
            .collect();
        let room = || (vec![0; cells as usize], vec![Vec::new(); 256], Vec::new());
        let classes = (0..Classes::count(id.men)).into_par_iter();
        let timelines = classes.map_init(room, |(cube, by_round, bytes), class| {
            tuned!(table.read_cube(class, cube))?;
            for &cell in &stored {
                by_round[usize::from(cube[cell as usize])].push(cell);
            }
            let mut timeline = Timeline::default();
            for (round, cells) in (0..NOT_LOST).zip(by_round.iter()) {
                timeline.push(round, cells, bytes);
            }
            by_round.iter_mut().for_each(Vec::clear);
            Ok(timeline)
        });
        timelines.collect()
    }
}
