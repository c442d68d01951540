//! Two plies of retrograde analysis in one cube: the owner's new wins, then the guest's new losses.
//!
//! Each half has two forms with the same result: one sweeps the whole cube, and one follows a few cells.

use crate::bits::{Row, has};
use crate::census::Longest;
use crate::changes::{Cells, Changes, News};
use crate::chronicle::Chronicle;
use crate::geometry::CubeGeometry;
use crate::guest::Guest;
use crate::kernel::kernel;
use crate::level::Level;
use crate::link::Link;
use crate::owner::{self, Moves, Steps, list_mills_into};
use crate::sweeps::Sweeper;

/// What is kept of one cube from round to round, beside its bits.
pub(super) struct History {
    /// See [`owner::blockade`].
    blockade: Option<u32>,
    pub(super) links: Box<[Link]>,
    pub(super) geometry: Box<CubeGeometry>,
    /// The bytes of the level's second file: of its losses, or with men in hand of its slow wins.
    pub(super) chronicle: Box<Chronicle>,
    pub(super) longest_win: Longest,
    pub(super) longest_loss: Longest,
}

impl History {
    pub(super) fn new(level: &Level, geometry: CubeGeometry) -> Self {
        let links = owner::links(level, &geometry, Steps::Slides);
        Self {
            blockade: owner::blockade(level, &geometry),
            links: links.as_slice().into(),
            geometry: Box::new(geometry),
            chronicle: Box::default(),
            longest_win: Longest::default(),
            longest_loss: Longest::default(),
        }
    }
}

pub(super) struct Cube<'a> {
    pub(super) class: usize,
    /// The classes of the history's links.
    pub(super) successors: &'a [u32],
    pub(super) wins: &'a mut [Row],
    pub(super) after_captures: &'a mut [Row],
    pub(super) losses: &'a mut [Row],
    pub(super) escapes: Option<&'a [Row]>,
    pub(super) history: &'a mut History,
}

/// Room to work in, kept from cube to cube.
pub(super) struct RoundSolver<'a> {
    pub(super) level: &'a Level,
    pub(super) sweeper: Sweeper<'a>,
    /// What the round has found in the cube so far.
    pub(super) won: Changes,
    pub(super) lost: Changes,
    pub(super) cells: Vec<u32>,
    arrivals: Vec<u32>,
}

impl<'a> RoundSolver<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self {
            level,
            sweeper: Sweeper::new(level),
            won: Changes::new(level),
            lost: Changes::new(level),
            cells: Vec::new(),
            arrivals: Vec::new(),
        }
    }

    /// Finds the new wins by those of `moves` that lead to a loss of `earlier`, or by a pass to one
    /// of `passed_to`.
    #[inline]
    pub(super) fn find_wins(
        &mut self,
        cube: &mut Cube,
        moves: Moves,
        [earlier, passed_to]: [&News; 2],
    ) {
        let (level, history) = (self.level, &*cube.history);
        let successors = cube.successors.iter();
        let incoming: usize = successors.map(|&class| earlier.count(class as usize)).sum();
        if incoming > 0 {
            (cube.successors.iter()).for_each(|&class| earlier.prefetch(class as usize));
        }
        let is_hard = |link: &Link| link.takes > 1 && earlier.count(link.class()) > 0;
        if incoming > level.list_up_to()
            || level.most_taken(false) > 1 && history.links.iter().any(is_hard)
        {
            let lost = |class| earlier.cells(class);
            let found = self
                .sweeper
                .reach(&history.geometry, (&history.links, moves), lost);
            (self.won).take_marked(cube.wins, [found, &level.playable], level.list_up_to());
        } else if incoming > 0 {
            self.follow_wins(cube, moves, earlier);
        }
        if let Some(blockade) = cube.history.blockade {
            passed_to.cells(cube.class).for_each(|cell| {
                if cell & blockade == blockade && has(&level.playable, cell) {
                    self.won.add(cube.wins, cell);
                }
            });
        }
    }

    fn follow_wins(&mut self, cube: &mut Cube, moves: Moves, earlier: &News) {
        let (level, history, found) = (self.level, &*cube.history, &mut self.cells);
        let (table, arrivals) = (self.sweeper.table(), &mut self.arrivals);
        found.clear();
        kernel!({
            for link in &history.links {
                if let Cells::Listed(lost @ [_, ..]) = earlier.cells(link.class())
                    && (link.takes == 0 || moves != Moves::NoMills)
                {
                    let renamed = if link.takes == 0 {
                        &mut *found
                    } else {
                        &mut *arrivals
                    };
                    link.rename(lost, table, renamed);
                }
                if !arrivals.is_empty() {
                    list_mills_into((level, &history.geometry), (link, moves), arrivals, found);
                    arrivals.clear();
                }
            }
            let (mut kept, full_board) = (0, (1 << level.axes()) - 1);
            let (found, fewest, more) = (&mut found[..], level.fewest, level.most - level.fewest);
            for place in 0..found.len() {
                let cell = found[place];
                let is_sized = cell.count_ones().wrapping_sub(fewest) <= more;
                found[kept] = cell;
                kept += usize::from(is_sized & (cell < full_board));
            }
            self.won.take_listed(cube.wins, &found[..kept]);
        })
    }

    /// Finds the new losses that follow from the cells that have just been `won`, or from all cells.
    /// A pass is left out.
    #[inline]
    pub(super) fn find_losses(&mut self, cube: &mut Cube, from_all: bool) {
        if from_all || self.won.count > 0 {
            let (guest, losses) = cube.guest(self.level);
            self.find_losses_of(&guest, losses, from_all);
        }
    }

    pub(super) fn find_losses_of(&mut self, guest: &Guest, losses: &mut [Row], from_all: bool) {
        let (level, lost) = (self.level, &mut self.lost);
        match self.won.cells() {
            Cells::Listed(changed) if !from_all && changed.len() < level.sweep_from => {
                guest.follow_slides_into(changed, losses, (&mut self.cells, lost))
            }
            _ => {
                let marks = self.sweeper.marks.rows();
                guest.mark_sliding_losses(&mut self.sweeper.room, marks);
                lost.take_marked(losses, [marks, &level.grounded], level.list_up_to());
            }
        }
        for men in level
            .flying
            .clone()
            .filter(|men| from_all || self.won.sizes >> men & 1 != 0)
        {
            guest.for_each_lost_flyer(men, &mut |cell| lost.add(losses, cell));
        }
    }

    /// Adds the new losses in which the guest has to pass.
    pub(super) fn find_lost_passes(&mut self, cube: &mut Cube) {
        let (guest, losses) = cube.guest(self.level);
        guest.for_each_lost_pass(|cell| self.lost.add(losses, cell));
    }

    /// Adds the cells in which the guest has too few men, for the captures that lead there.
    pub(super) fn add_too_few(&mut self, cube: &mut Cube) {
        Cells::Marked(&self.level.too_few).for_each(|cell| self.lost.add(cube.losses, cell));
    }
}

impl Cube<'_> {
    /// The cube as the guest sees it, and his losses.
    pub(super) fn guest<'a>(&'a mut self, level: &'a Level) -> (Guest<'a>, &'a mut [Row]) {
        let guest = Guest {
            level,
            geometry: &self.history.geometry,
            wins: self.wins,
            after_captures: self.after_captures,
            escapes: self.escapes,
        };
        (guest, self.losses)
    }
}
