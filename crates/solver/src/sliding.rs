//! Solves the positions with all men placed, for one number of the owner's men at a time.
//!
//! The owner's moves keep that number, and the guest's captures lower it, so a level needs only
//! the one below. Cubes are independent within a round, so threads need no locks.

use std::io;

use rayon::prelude::*;

use super::captures::CaptureCounter;
use super::census::Census;
use super::level::{History, Level};
use super::plane::Plane;
use super::state::{State, too_many_rounds};
use super::timeline::Timeline;
use mylly_engine::tables::NOT_LOST;
use mylly_engine::tables::classes::Classes;
use mylly_rules::util::cpu::{self, Cpu, dispatch};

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
    fn finish(self) -> SlidingResult {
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
