//! Two plies of retrograde analysis in one cube: the owner's new wins, then the guest's new losses.
//!
//! With all men placed, round `r` finds the wins in `2r - 1` plies and the losses in `2r`. Each half
//! has two forms with the same result: one sweeps the whole cube, and one follows a few cells.

use mylly_engine::tables::Classes;

use crate::bits::{EMPTY_ROW, PaddedCube, Row, combine, put, put_new, put_new_row, update};
use crate::geometry::CubeGeometry;
use crate::guest::Guest;
use crate::level::{Cube, History, Level};
use crate::link::{CellTable, Link};
use crate::owner::{Steps, for_each_capture_into, for_each_step, mark_captures};

/// Room to work in, kept from cube to cube.
pub(super) struct RoundSolver<'a> {
    level: &'a Level,
    marks: PaddedCube,
    /// Twice the size of a cube, as [`Link::for_each`] needs.
    reached: Vec<Row>,
    table: CellTable,
    changed: Vec<u32>,
    cells: Vec<u32>,
    bytes: Vec<u8>,
}

impl<'a> RoundSolver<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self {
            level,
            marks: PaddedCube::new(level.axes(), level.most),
            reached: vec![EMPTY_ROW; 2 * level.playable.len()],
            table: CellTable::new(),
            changed: Vec::new(),
            cells: Vec::new(),
            bytes: Vec::new(),
        }
    }

    /// Round 0: returns the cells where the guest is blocked or down to two men.
    pub(super) fn begin(&mut self, cube: Cube) -> Vec<u32> {
        let mut lost = self.find_blocked(cube);
        let pairs_below = |high| (0..high).map(move |low| 1 << high | 1 << low);
        lost.extend((0..self.level.axes()).flat_map(pairs_below));
        lost
    }

    /// Returns the cells where the guest is blocked, and readies the cube for the rounds.
    pub(super) fn find_blocked(&mut self, mut cube: Cube) -> Vec<u32> {
        let level = self.level;
        self.list_successors(&mut cube);
        let geometry = CubeGeometry::around(cube.owner, &level.rules);
        let mut lost = geometry.blocked(level.most);
        // A full board follows from no slide, and is left to the rules, which differ on it.
        lost.retain(|&cell| {
            cell.count_ones() >= level.fewest && !level.flies(cell) && cell != geometry.everywhere()
        });
        lost.iter().for_each(|&cell| put(cube.losses, cell));
        cube.history.losses.push(0, &lost, &mut self.bytes);
        cube.history.lost.count(&lost, 0);
        lost
    }

    fn list_successors(&self, cube: &mut Cube) {
        let successors = &mut cube.history.successors;
        successors.clear();
        for_each_step(self.level, Steps::Slides, cube.owner, |after, _| {
            successors.push(Classes::locate(after).0 as u32)
        });
    }

    /// Plays the second half of round 1 with men in hand, and returns the losses that it finds.
    ///
    /// Where the guest `escapes` by placing a man, he is not lost even if all his slides lose. The
    /// rounds look only at slides, and skip the cells that are marked as lost already. So those
    /// cells are marked here, which keeps the rounds from ever reporting them.
    #[inline(always)]
    pub(super) fn begin_in_hand(&mut self, mut cube: Cube, escapes: &[Row]) -> Vec<u32> {
        self.list_successors(&mut cube);
        update(cube.losses, escapes, |lost, escape| lost | escape);
        self.changed.clear();
        cube.history.slow_wins.for_each(
            #[inline(always)]
            |_, cell| self.changed.push(cell),
        );
        self.find_losses(
            &CubeGeometry::around(cube.owner, &self.level.rules),
            &mut cube,
        );
        self.cells.clone()
    }

    /// Like [`Self::play`], with men in hand.
    #[inline(always)]
    pub(super) fn play_in_hand(
        &mut self,
        round: u8,
        mut cube: Cube,
        earlier: &[Vec<u32>],
    ) -> Vec<u32> {
        let Some(geometry) = self.find_wins(&mut cube, earlier, false) else {
            return Vec::new();
        };
        cube.history
            .slow_wins
            .push(round, &self.changed, &mut self.bytes);
        self.find_losses(&geometry, &mut cube);
        self.cells.clone()
    }

    /// Returns the losses at a distance of one ply, in which the guest can only take a man.
    #[inline(always)]
    pub(super) fn find_forced_captures(&mut self, mut cube: Cube) -> Vec<u32> {
        // With no wins, every quiet move escapes.
        let no_wins = &mut self.reached[..self.level.playable.len()];
        no_wins.as_flattened_mut().fill(0);
        let guest = Guest {
            geometry: &CubeGeometry::around(cube.owner, &self.level.rules),
            wins: no_wins,
            after_capture: cube.wins_after_capture,
        };
        self.cells.clear();
        sweep_losses(
            self.level,
            &guest,
            &mut self.marks,
            cube.losses,
            &mut self.cells,
        );
        self.record_losses(1, 1, &mut cube)
    }

    /// Finds the wins at a distance of `plies` from every cube's losses at one less, and returns
    /// this cube's losses at one more, unless that is beyond `limit`. The wins that are in the cube
    /// before the first ply are those by a capture.
    #[inline(always)]
    pub(super) fn play_quietly(
        &mut self,
        (plies, limit): (u8, u32),
        mut cube: Cube,
        earlier: &[Vec<u32>],
    ) -> Vec<u32> {
        let Some(geometry) = self.find_wins(&mut cube, earlier, plies == 1) else {
            return Vec::new();
        };
        if plies == 1 {
            self.changed.clear();
            for (number, (wins, playable)) in cube.wins.iter().zip(&self.level.playable).enumerate()
            {
                let (wins, mut unlisted) = (combine(wins, playable, |a, b| a & b), EMPTY_ROW);
                put_new_row(&mut unlisted, number, &wins, &mut self.changed);
            }
        }
        cube.history.won.count(&self.changed, plies.into());
        if u32::from(plies) == limit {
            return Vec::new();
        }
        self.find_losses(&geometry, &mut cube);
        self.record_losses(plies + 1, u32::from(plies) + 1, &mut cube)
    }

    /// Notes the losses in `cells` with their byte in the file, and returns them.
    #[inline(always)]
    fn record_losses(&mut self, byte: u8, plies: u32, cube: &mut Cube) -> Vec<u32> {
        cube.history.losses.push(byte, &self.cells, &mut self.bytes);
        cube.history.lost.count(&self.cells, plies);
        self.cells.clone()
    }

    /// Plays a round, given every cube's losses of the round before, and returns this cube's.
    /// With `guest_moves` off it only finds the wins.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        round: u8,
        mut cube: Cube,
        earlier: &[Vec<u32>],
        guest_moves: bool,
    ) -> Vec<u32> {
        let history = &*cube.history;
        let captures_due =
            history.after_capture.round_at(history.after_capture_read) == Some(round);
        let Some(geometry) = self.find_wins(&mut cube, earlier, captures_due) else {
            return Vec::new();
        };
        if self.level.id.men < self.level.most && !self.changed.is_empty() {
            self.record_mill_wins(round, &geometry, cube.history);
        }
        if !guest_moves {
            return Vec::new();
        }
        cube.history
            .won
            .count(&self.changed, 2 * u32::from(round) - 1);
        if captures_due {
            let (due, read) = (
                &cube.history.after_capture,
                &mut cube.history.after_capture_read,
            );
            *read = due.read(
                *read,
                #[inline(always)]
                |cell| put_new(cube.wins_after_capture, cell, &mut self.changed),
            );
        }
        self.find_losses(&geometry, &mut cube);
        self.record_losses(round, 2 * u32::from(round), &mut cube)
    }

    /// Lists the new wins in `changed`, in ascending order. Gives `None` if the cube can be passed
    /// over, since no slide leads to a new loss and nothing else `is_due`.
    #[inline(always)]
    fn find_wins(
        &mut self,
        cube: &mut Cube,
        earlier: &[Vec<u32>],
        is_due: bool,
    ) -> Option<CubeGeometry> {
        let successors = cube.history.successors.iter();
        let incoming: usize = successors.map(|&class| earlier[class as usize].len()).sum();
        if incoming == 0 && !is_due {
            return None;
        }
        let geometry = CubeGeometry::around(cube.owner, &self.level.rules);
        self.changed.clear();
        if incoming >= 16 * self.level.sweep_from {
            self.sweep_wins(&geometry, cube, earlier);
        } else {
            self.follow_wins(&geometry, cube, earlier);
        }
        Some(geometry)
    }

    #[inline(always)]
    fn sweep_wins(&mut self, geometry: &CubeGeometry, cube: &mut Cube, earlier: &[Vec<u32>]) {
        let (level, owner) = (self.level, cube.owner);
        let rows = level.playable.len();
        let mut steps = Vec::with_capacity(64);
        for_each_step(level, Steps::Slides, owner, |after, closing| {
            steps.push((after, closing))
        });
        self.marks.clear();
        self.reached[..rows].as_flattened_mut().fill(0);
        // Mills come last, so taking them first leaves `reached` to the quiet moves.
        for &(after, closing) in steps.iter().rev() {
            let link = Link::new(&geometry.axes, owner, after);
            let lost = &earlier[link.class];
            let reached = self.reached.as_mut_slice();
            link.for_each(
                lost,
                &mut self.table,
                #[inline(always)]
                |cell| put(reached, cell),
            );
            if closing && !lost.is_empty() {
                let target = geometry.axes.cell(after & !owner);
                mark_captures(geometry, (reached, target), level, &mut self.marks);
                reached[..rows].as_flattened_mut().fill(0);
            }
        }
        for (number, captures) in self.marks.rows().iter().enumerate() {
            let found = combine(captures, &self.reached[number], |a, b| a | b);
            let found = combine(&found, &level.playable[number], |a, b| a & b);
            put_new_row(&mut cube.wins[number], number, &found, &mut self.changed);
        }
    }

    #[inline(always)]
    fn follow_wins(&mut self, geometry: &CubeGeometry, cube: &mut Cube, earlier: &[Vec<u32>]) {
        let (level, owner) = (self.level, cube.owner);
        let mut number = 0;
        for_each_step(
            level,
            Steps::Slides,
            owner,
            #[inline(always)]
            |after, closing| {
                let lost = &earlier[cube.history.successors[number] as usize];
                number += 1;
                if lost.is_empty() {
                    return;
                }
                let mut win = |cell: u32| {
                    if (level.fewest..=level.most).contains(&cell.count_ones()) {
                        put_new(cube.wins, cell, &mut self.changed);
                    }
                };
                let target = geometry.axes.cell(after & !owner);
                let link = Link::new(&geometry.axes, owner, after);
                link.for_each(
                    lost,
                    &mut self.table,
                    #[inline(always)]
                    |cell| match (cell <= geometry.everywhere(), closing) {
                        (true, true) => {
                            for_each_capture_into(geometry, (cell, target), &level.rules, &mut win)
                        }
                        (true, false) => win(cell),
                        (false, _) => {}
                    },
                );
            },
        );
        self.changed.sort_unstable();
    }

    #[inline(always)]
    fn record_mill_wins(&mut self, round: u8, geometry: &CubeGeometry, history: &mut History) {
        // Every cell is written, and kept only if it has a mill, to spare a branch.
        self.cells.resize(self.changed.len(), 0);
        // Three men block at least four of the twenty lines.
        let (mut lines, open) = ([u32::MAX; 16], geometry.lines());
        lines[..open.len()].copy_from_slice(&open);
        let mut kept = 0;
        for &cell in &self.changed {
            self.cells[kept] = cell;
            kept += usize::from(
                lines
                    .iter()
                    .fold(false, |any, line| any | (line & !cell == 0)),
            );
        }
        history
            .mill_wins
            .push(round, &self.cells[..kept], &mut self.bytes);
    }

    /// Lists in `cells`, in ascending order, the losses that follow from the changed cells.
    #[inline(always)]
    fn find_losses(&mut self, geometry: &CubeGeometry, cube: &mut Cube) {
        let (level, fresh) = (self.level, &mut self.cells);
        let guest = Guest {
            geometry,
            wins: cube.wins,
            after_capture: cube.wins_after_capture,
        };
        fresh.clear();
        if self.changed.len() >= level.sweep_from {
            sweep_losses(level, &guest, &mut self.marks, cube.losses, fresh);
        } else {
            for &cell in self.changed.iter().filter(|&&cell| !level.flies(cell)) {
                guest.check_slides_into(cell, cube.losses, fresh);
            }
            fresh.sort_unstable();
        }
        if self.changed.iter().any(|&cell| level.flies(cell)) {
            guest.for_each_lost_flyer(level.fewest, |cell| put_new(cube.losses, cell, fresh));
            // This merges the two ascending runs.
            fresh.sort();
        }
    }
}

/// Adds to `losses` the cells from which no slide escapes, and lists the new ones in `fresh`.
#[inline(always)]
fn sweep_losses(
    level: &Level,
    guest: &Guest,
    marks: &mut PaddedCube,
    losses: &mut [Row],
    fresh: &mut Vec<u32>,
) {
    guest.mark_slide_escapes(marks);
    for (number, escapes) in marks.rows().iter().enumerate() {
        let found = combine(&level.grounded[number], escapes, |cell, escape| {
            cell & !escape
        });
        put_new_row(&mut losses[number], number, &found, fresh);
    }
}
