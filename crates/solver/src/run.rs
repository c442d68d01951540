//! Carries out a plan, file by file.
//!
//! The files are the only checkpoints: each is solved from earlier ones, so a run that was killed
//! goes on from the last whole file, and one that finds a damaged file makes it again.

use std::sync::Arc;

use itertools::Itertools;
use mylly_engine::tables::{Index, TableId, TableKind};

use crate::captured::Below;
use crate::census::Census;
use crate::error::SolveError;
use crate::exits::{Planes, after_owner_places};
use crate::plane::{Plane, SpareMemory};
use crate::state::Solved;
use crate::store::Store;
use crate::writer::{copy_table, write_index};
use crate::{Plan, costs, limited, mixed, placing, sliding};

impl Plan {
    /// Solves on rayon's threads, and writes each file as soon as it is known. `report` hears
    /// which file is being made, and what share of the whole plan is done.
    pub fn run(self, report: &dyn Fn(TableId, f64)) -> Result<(), SolveError> {
        let Store {
            folder,
            index: whole,
        } = &self.store;
        let _spare_memory = SpareMemory;
        let mut index = Index {
            unfinished: true,
            ..self.index
        };
        let has_work = !self.missing.is_empty() || !self.to_copy.is_empty();
        if has_work {
            write_index(folder, index)?;
        }
        for (source, _) in &self.to_copy {
            copy_table(source, folder)?;
        }
        let mut run = Run {
            store: &self.store,
            planes: Planes::new(&self.store),
            below: None,
            missing: &self.missing,
            efforts: self.each_missing(costs::effort).collect(),
            report,
        };
        let levels =
            (self.missing.iter()).map(|id| id.with_kind(TableKind::Wins).under(id.quiet_limit));
        let levels = Vec::from_iter(levels.dedup());
        for (done, &id) in levels.iter().enumerate() {
            run.report(id, 0.0);
            if id.is_placed() && id.quiet_limit == 0 {
                run.solve_sliding(id, levels.contains(&TableId::wins(id.men + 1, [0, 0])))?;
            } else if id.is_placed() || whole.rules.classic.slide_while_placing {
                run.solve_in_rounds(id)?;
            } else {
                run.solve_placing(id)?;
            }
            run.keep_for(&levels[done + 1..]);
            // A level's lists take gigabytes, and the next may need planes in their place.
            if id.is_placed() || whole.rules.classic.slide_while_placing && id.owner_hand == 0 {
                mylly_host::memory::release_freed();
            }
            // The engine may use the endings before the rest is solved.
            let is_open = |id: &&TableId| id.is_placed() && id.quiet_limit == 0;
            let open = levels[done + 1..].iter().find(is_open);
            let solved = open.map_or(whole.extent.sliding, |id| id.men - 1);
            if solved > index.extent.sliding {
                index.extent.sliding = solved;
                write_index(folder, index)?;
            }
        }
        if *whole != self.index || has_work {
            write_index(folder, *whole)?;
        }
        Ok(())
    }
}

struct Run<'a> {
    store: &'a Store,
    planes: Planes<'a>,
    /// What the last level of sliding has left for the next.
    below: Option<Below>,
    missing: &'a [TableId],
    /// Of each missing file.
    efforts: Vec<f64>,
    report: &'a dyn Fn(TableId, f64),
}

impl Run<'_> {
    /// Says what share of the work on one file is done.
    fn report(&self, table: TableId, share: f64) {
        if let Some(place) = self.missing.iter().position(|&id| id == table) {
            let done = self.efforts[..place].iter().sum::<f64>() + share * self.efforts[place];
            (self.report)(table, done / self.efforts.iter().sum::<f64>());
        }
    }

    /// The early rounds decide most cells.
    fn report_round(&self, table: TableId, round: u8) {
        self.report(table, 0.95 * (1.0 - 0.95f64.powi(round.into())));
    }

    /// Solves a level with all men placed and no limit.
    fn solve_sliding(&mut self, id: TableId, has_above: bool) -> Result<(), SolveError> {
        let below = (self.below.take()).map_or_else(|| self.recall(id.men - 1, true), Ok)?;
        let on_round = |round| self.report_round(id, round);
        let (solved, above) = sliding::solve(&self.store.level(id), (below, None), on_round)?;
        self.below = has_above.then_some(above);
        self.write(id, &solved)?;
        self.planes.wins.insert(id, solved.wins.into());
        Ok(())
    }

    /// Finds again, from the losses in its file, what the level above needs of that of `men` men.
    /// The wins after a capture are right only if it is to be `whole`.
    fn recall(&self, men: u32, whole: bool) -> Result<Below, SolveError> {
        if men < self.store.index.rules.fewest_men.into() {
            return Ok(Below::default());
        }
        let level = self.store.level(TableId::wins(men, [0, 0]));
        let below = (whole && level.most_taken(false) > 1).then(|| self.recall(men - 1, false));
        let below = below.transpose()?.unwrap_or_default();
        let known = self.store.read_losses(TableId::losses(men))?;
        Ok(sliding::solve(&level, (below, Some(known)), |_| {})?.1)
    }

    /// Solves a level in which men slide, under the quiet limit or with men in hand.
    fn solve_in_rounds(&mut self, id: TableId) -> Result<(), SolveError> {
        let (level, exits) = (self.store.level(id), self.planes.exits(id)?);
        let solved = match id.quiet_limit {
            0 => mixed::solve(&level, &exits, |round| self.report_round(id, round))?.0,
            _ => limited::solve(&level, &exits, |share| self.report(id, 0.95 * share))?,
        };
        drop(exits);
        self.write(id, &solved)?;
        self.planes.wins.insert(id, solved.wins.into());
        self.planes.losses.insert(id, solved.losses.into());
        Ok(())
    }

    /// Solves a level with men in hand, for sides that place by turns.
    fn solve_placing(&mut self, id: TableId) -> Result<(), SolveError> {
        let wins = placing::wins(&self.store.level(id), &*self.planes.placed(id)?)?;
        self.write_wins((id, Census::default()), &wins)?;
        self.planes.wins.insert(id, Arc::new(wins));
        Ok(())
    }

    /// Writes those of a level's two files that are missing.
    fn write(&mut self, id: TableId, solved: &Solved) -> Result<(), SolveError> {
        if self.missing.contains(&id) {
            self.write_wins((id, solved.counts[0]), &solved.wins)?;
        }
        let kind = if id.is_placed() {
            TableKind::Losses
        } else {
            TableKind::Countdown
        };
        let second = id.with_kind(kind).under(id.quiet_limit);
        if self.missing.contains(&second) {
            (self.store).write_bytes(second, solved, &|share| self.report(second, share))?;
        }
        Ok(())
    }

    fn write_wins(
        &mut self,
        (id, census): (TableId, Census),
        wins: &Plane,
    ) -> Result<(), SolveError> {
        let plain = (id.quiet_limit > 0).then(|| self.planes.wins(id.under(0)));
        let plain = plain.transpose()?;
        let report = |share| self.report(id, 0.95 + 0.05 * share);
        Ok((self.store).write_wins((id, census), (wins, plain.as_deref()), &report)?)
    }

    /// Drops the planes that the `later` levels do not need, or not soon enough to be worth their memory.
    fn keep_for(&mut self, later: &[TableId]) {
        let slides = self.store.index.rules.classic.slide_while_placing;
        let by_turns = |id: &TableId| !id.is_placed() && !slides;
        // Planes further down, which only several captures lead to, are read again.
        let needs = |id: &TableId, kept: &TableId| {
            let next = if by_turns(id) {
                after_owner_places(*id)
            } else {
                *id
            };
            let replied = [next.owner_hand, next.guest_hand.saturating_sub(1)];
            let lowest = next.men.saturating_sub(1);
            let is_read = [kept.owner_hand, kept.guest_hand] == replied
                && (lowest..=next.men).contains(&kept.men);
            is_read || id.under(0) == *kept
        };
        // Cursed wins are quick to read, and the rounds leave no room for planes that wait.
        let waits = |kept: &TableId| kept.quiet_limit == 0 && later.first().is_some_and(by_turns);
        self.planes.wins.retain(|kept, _| {
            let soon = later.iter().take(if waits(kept) { usize::MAX } else { 2 });
            let mut users = soon.filter(|id| kept.quiet_limit <= id.quiet_limit);
            users.any(|id| needs(id, kept))
        });
        // A level's losses wait for the one with a man more in the owner's hand, unless all men are placed.
        let waiting = later.iter().filter(|id| id.owner_hand > 0);
        let is_awaited =
            |kept: &TableId| waiting.clone().any(|&id| after_owner_places(id) == *kept);
        (self.planes.losses).retain(|kept, _| !kept.is_placed() && is_awaited(kept));
    }
}
