//! Between the solver's planes and lists, and the files.

use std::path::PathBuf;

use mylly_engine::tables::{
    Classes, Header, Index, Layout, NOT_LOST, Table, TableError, TableId, TableKind,
};
use mylly_rules::FEWEST_MEN;
use mylly_rules::util::cpu::tuned;
use rayon::prelude::*;

use crate::bits::{for_each_cell, has, put, update};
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
        Level::new(id, self.index.limit(id), self.index.preset.rules)
    }

    fn header(&self, id: TableId, Census(counts): Census) -> Header {
        let limit = self.index.limit(id);
        let layout = Layout::of_file(&self.index.preset.rules, id, limit);
        Header {
            layout,
            id,
            limit,
            counts,
        }
    }

    /// Wins under a quiet limit are stored as those that the limit takes away, which are far fewer.
    pub(super) fn write_wins(
        &self,
        id: TableId,
        wins: &Plane,
        census: Census,
        report: &dyn Fn(f64),
    ) -> Result<(), SolveError> {
        let cursed = (id.kind == TableKind::Cursed).then(|| self.wins_without(id, wins));
        let cursed = cursed.transpose()?;
        let wins = cursed.as_ref().unwrap_or(wins);
        let fill = |class, cube: &mut [u8]| {
            let words = wins.cube(class).as_flattened();
            for (bytes, word) in cube.as_chunks_mut().0.iter_mut().zip(words) {
                *bytes = word.to_le_bytes();
            }
        };
        Ok(write_table(
            &self.folder,
            &self.header(id, census),
            &fill,
            report,
        )?)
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

    /// For a file of cursed wins, these are the wins that are left.
    pub(super) fn read_wins(&self, id: TableId) -> Result<Plane, SolveError> {
        match id.kind {
            TableKind::Cursed => self.wins_without(id, &self.read_bits(id)?),
            _ => self.read_bits(id),
        }
    }

    /// The wins with no quiet limit in the level of `id`, less `others`.
    fn wins_without(&self, id: TableId, others: &Plane) -> Result<Plane, SolveError> {
        let mut wins = self.read_bits(TableId::wins(id.men, [id.owner_hand, id.guest_hand]))?;
        let cubes = wins.cubes_mut().enumerate();
        cubes.for_each(|(class, cube)| update(cube, others.cube(class), |win, other| win & !other));
        Ok(wins)
    }

    /// Takes out of `losses`, where all men are placed, those that lie beyond the quiet limit. Each
    /// move may lead to a win that is in time at a count of 0, and yet one be too late at 1.
    pub(super) fn drop_late_losses(
        &self,
        level: &Level,
        losses: &mut Plane,
    ) -> Result<(), TableError> {
        let table = self.open(TableId::losses(level.id.men).under(level.id.quiet_limit))?;
        let cells = 1 << level.axes();
        let room = || (vec![0; cells], level.too_few.clone());
        let cubes = losses.cubes_mut().enumerate();
        cubes.try_for_each_init(room, |(distances, kept), (class, cube)| {
            tuned!(table.read_cube(class, distances))?;
            kept.copy_from_slice(&level.too_few);
            for_each_cell(cube, level.most, |cell| {
                // The last cell is a full board, which the rules have judged.
                if distances[cell as usize] != NOT_LOST || cell as usize == cells - 1 {
                    put(kept, cell);
                }
            });
            cube.copy_from_slice(kept);
            Ok(())
        })
    }

    fn read_bits(&self, id: TableId) -> Result<Plane, SolveError> {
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
        let (table, guests) = (self.open(id)?, id.guests(self.index.limit(id)));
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
