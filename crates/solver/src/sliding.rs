//! Solves the positions with all men placed, for one number of the owner's men at a time.
//!
//! The owner's moves keep that number, and the guest's captures lower it, so a level needs only
//! the one below. Cubes are independent within a round, so threads need no locks.

use std::io;

use mylly_engine::tables::{Axes, Classes, NOT_LOST};
use mylly_rules::util::bits::ones;
use mylly_rules::util::cpu::{self, Cpu, dispatch};
use mylly_rules::{Classic, PointSet};
use rayon::prelude::*;

use crate::census::Census;
use crate::geometry::removable;
use crate::level::{History, Level};
use crate::link::{CellTable, Link};
use crate::plane::Plane;
use crate::state::{State, too_many_rounds};
use crate::timeline::Timeline;

/// For each class, the rounds in which its cells were decided.
pub struct SlidingResult {
    pub(super) wins: Plane,
    pub losses: Vec<Timeline>,
    /// The wins against a guest who has a mill.
    pub mill_wins: Vec<Timeline>,
    pub won: Census,
    pub(super) lost: Census,
}

/// What a level is solved from.
pub enum LevelInput {
    /// [`SlidingResult::mill_wins`] of the level below; nothing for three men.
    Below(Vec<Timeline>),
    /// Its own losses, from an earlier run. Only the wins are then found again.
    Losses(Vec<Timeline>),
}

pub fn solve(
    level: &Level,
    given: LevelInput,
    cpu: cpu::Level,
    on_round: impl Fn(u8),
) -> io::Result<SlidingResult> {
    let mut state = State::new(level)?;
    let mut known = Vec::new();
    match given {
        LevelInput::Below(below) if below.is_empty() => {}
        LevelInput::Below(below) => state.schedule_captures(&below, cpu),
        LevelInput::Losses(losses) => {
            known = losses.into_iter().map(|losses| (losses, 0)).collect()
        }
    }
    let mut fresh = state.round(|solver, cube| solver.begin(cube));
    let guest_moves = known.is_empty();
    for round in 1..NOT_LOST {
        let earlier = fresh;
        fresh = dispatch!(cpu, cpu => state.round(|solver, cube| {
            cpu.run(#[inline(always)] || solver.play(round, cube, &earlier, guest_moves))
        }));
        let recalling = known.par_iter_mut().zip(&mut fresh);
        recalling.for_each(|((losses, place), fresh)| recall(round, losses, place, fresh));
        on_round(round);
        let waiting =
            |history: &History| history.after_capture_read < history.after_capture.bytes();
        let settled = fresh.iter().all(Vec::is_empty)
            && !state.histories.iter().any(waiting)
            && known.iter().all(|(losses, place)| *place == losses.bytes());
        if settled {
            return Ok(state.finish());
        }
    }
    Err(too_many_rounds())
}

/// Lists the known losses of `round`, reading on from `place`.
fn recall(round: u8, losses: &Timeline, place: &mut usize, fresh: &mut Vec<u32>) {
    while losses.round_at(*place).is_some_and(|next| next <= round) {
        let due = losses.round_at(*place) == Some(round);
        *place = losses.read(*place, |cell| fresh.extend(due.then_some(cell)));
    }
}

impl State<'_> {
    pub(super) fn finish(self) -> SlidingResult {
        let (mut won, mut lost) = (Census::default(), Census::default());
        for (history, &owner) in self
            .histories
            .iter()
            .zip(Classes::of(self.level.id.men).sets())
        {
            won.add(&history.won, Classes::members(owner));
            lost.add(&history.lost, Classes::members(owner));
        }
        let lists = self
            .histories
            .into_iter()
            .map(|history| (history.losses, history.mill_wins));
        let (losses, mill_wins) = lists.unzip();
        SlidingResult {
            wins: self.wins,
            losses,
            mill_wins,
            won,
            lost,
        }
    }

    fn schedule_captures(&mut self, below: &[Timeline], cpu: cpu::Level) {
        let level = self.level;
        let cubes = self
            .histories
            .par_iter_mut()
            .zip(Classes::of(level.id.men).sets());
        cubes.for_each_init(
            || CaptureCounter::new(level.axes()),
            |counter, (history, &owner)| {
                history.after_capture = dispatch!(cpu, cpu => {
                    cpu.run(#[inline(always)] || counter.wins_after_capture(owner, below, &level.rules))
                });
            },
        );
    }
}

/// Finds when the owner wins although the guest has just closed a mill and takes the man of his
/// choice. Its buffers are kept from cube to cube.
struct CaptureCounter {
    /// For each cell, how many captures still lose it, and the latest round among them.
    cells: Vec<[u8; 2]>,
    candidates: Vec<u32>,
    by_round: Vec<Vec<u32>>,
    table: CellTable,
    bytes: Vec<u8>,
}

impl CaptureCounter {
    pub(super) fn new(axes: usize) -> Self {
        Self {
            cells: vec![[0; 2]; 2 << axes],
            candidates: Vec::new(),
            by_round: vec![Vec::new(); 256],
            table: CellTable::new(),
            bytes: Vec::new(),
        }
    }

    /// The rounds in which `owner` comes to win whichever man is taken. `smaller` has, for each
    /// class of one man fewer, the wins against a guest with a mill.
    #[inline(always)]
    pub(super) fn wins_after_capture(
        &mut self,
        owner: PointSet,
        smaller: &[Timeline],
        rules: &Classic,
    ) -> Timeline {
        let axes = Axes::around(owner, rules.spokes());
        let without = |victim: usize| Link::new(&axes, owner, owner ^ 1 << victim);
        let mut links: Vec<_> = ones(removable(owner, rules)).map(without).collect();
        links.sort_by_key(|link| smaller[link.class].bytes());
        let mut timeline = Timeline::default();
        let Some((first, others)) = links.split_first() else {
            return timeline;
        };

        // Only the cells of the shortest list can be in all lists, so no other needs clearing.
        let Self {
            cells,
            candidates,
            table,
            ..
        } = self;
        candidates.clear();
        first.fill(table);
        smaller[first.class].for_each(
            #[inline(always)]
            |round, far| {
                let cell = table.near(far);
                cells[cell as usize] = [0, round];
                candidates.push(cell);
            },
        );
        if candidates.is_empty() {
            return timeline;
        }
        for link in others {
            link.fill(table);
            smaller[link.class].for_each(
                #[inline(always)]
                |round, far| {
                    let [count, latest] = &mut cells[table.near(far) as usize];
                    (*count, *latest) = (count.wrapping_add(1), round.max(*latest));
                },
            );
        }
        for &cell in candidates.iter() {
            let [count, latest] = cells[cell as usize];
            if usize::from(count) == others.len() && cell >> axes.count() == 0 {
                self.by_round[usize::from(latest)].push(cell);
            }
        }
        for (round, cells) in (0..=u8::MAX).zip(&mut self.by_round) {
            cells.sort_unstable();
            timeline.push(round, cells, &mut self.bytes);
            cells.clear();
        }
        timeline
    }
}
