//! Carries out a plan, file by file.
//!
//! The files are the only checkpoints: each is solved from earlier ones, so a run that was killed
//! goes on from the last whole file, and one that finds a damaged file makes it again.

use std::collections::HashMap;

use itertools::Itertools;
use mylly_engine::tables::{Index, TableId, TableKind};
use mylly_rules::FEWEST_MEN;
use mylly_rules::util::cpu;

use crate::census::Census;
use crate::error::SolveError;
use crate::mixed::{Exits, Replies};
use crate::plane::Plane;
use crate::sliding::LevelInput;
use crate::store::Store;
use crate::timeline::Timeline;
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
        let run = Run {
            store: &self.store,
            missing: &self.missing,
            efforts: self.each_missing(costs::effort).collect(),
            report,
        };
        let mut below = Some(Vec::new());
        for men in FEWEST_MEN..=whole.extent.sliding {
            below = run.solve_sliding(men, below)?;
            if men > index.extent.sliding {
                index.extent.sliding = men;
                write_index(folder, index)?;
            }
        }
        drop(below);
        if whole.preset.rules.slide_while_placing {
            run.solve_mixed()?;
        } else {
            run.solve_placing(TableKind::Wins)?;
        }
        for men in FEWEST_MEN..=whole.limited.sliding {
            run.solve_limited(men)?;
        }
        run.solve_placing(TableKind::Cursed)?;
        if *whole != self.index || has_work {
            write_index(folder, *whole)?;
        }
        Ok(())
    }
}

struct Run<'a> {
    store: &'a Store,
    missing: &'a [TableId],
    /// Of each missing file.
    efforts: Vec<f64>,
    report: &'a dyn Fn(TableId, f64),
}

/// What solved levels have left for the missing ones that need it, by the file of the latter.
#[derive(Default)]
struct Kept {
    placed: HashMap<TableId, Plane>,
    escapes: HashMap<TableId, Plane>,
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
        self.report(table, 0.95 * (1.0 - 0.91f64.powi(round.into())));
    }

    fn is_missing(&self, id: TableId) -> bool {
        self.missing.contains(&id)
    }

    /// Solves a level if it is missing, and then returns what the level above needs of it.
    fn solve_sliding(
        &self,
        men: u32,
        below: Option<Vec<Timeline>>,
    ) -> Result<Option<Vec<Timeline>>, SolveError> {
        let (wins, losses) = (TableId::wins(men, [0, 0]), TableId::losses(men));
        if !self.is_missing(wins) && !self.is_missing(losses) {
            return Ok(None);
        }
        self.report(wins, 0.0);
        let (store, cpu) = (self.store, cpu::Level::best());
        let below = match below {
            Some(below) => below,
            None => {
                let known = LevelInput::Losses(store.read_losses(TableId::losses(men - 1))?);
                let level = store.level(TableId::wins(men - 1, [0, 0]));
                sliding::solve(&level, known, cpu, |_| {})?.mill_wins
            }
        };
        let on_round = |round| self.report_round(wins, round);
        let solved = sliding::solve(&store.level(wins), LevelInput::Below(below), cpu, on_round)?;
        if self.is_missing(wins) {
            store.write_wins(wins, &solved.wins, solved.won, &|_| {})?;
        }
        if self.is_missing(losses) {
            let report = |share| self.report(losses, share);
            store.write_losses(losses, &solved.losses, solved.lost, &report)?;
        }
        Ok(Some(solved.mill_wins))
    }

    /// Solves a level under the quiet limit, if it is missing.
    fn solve_limited(&self, men: u32) -> Result<(), SolveError> {
        let store = self.store;
        let [wins, losses] = [TableId::wins(men, [0, 0]), TableId::losses(men)]
            .map(|id| id.under(store.index.quiet_limit));
        if !self.is_missing(wins) && !self.is_missing(losses) {
            return Ok(());
        }
        let report = |share| self.report(wins, share);
        let solved = limited::solve(&store.level(wins), store.read_smaller(wins)?, report)?;
        if self.is_missing(wins) {
            store.write_wins(wins, &solved.wins, solved.won, &|_| {})?;
        }
        if self.is_missing(losses) {
            let report = |share| self.report(losses, share);
            store.write_losses(losses, &solved.losses, solved.lost, &report)?;
        }
        Ok(())
    }

    /// Solves the files of one kind with men in hand, for sides that place by turns.
    fn solve_placing(&self, kind: TableKind) -> Result<(), SolveError> {
        let (store, mut kept) = (self.store, None::<(TableId, Plane)>);
        for &id in self
            .missing
            .iter()
            .filter(|id| !id.is_placed() && id.kind == kind)
        {
            self.report(id, 0.0);
            let placed = after_placing(id);
            let replied = TableId {
                guest_hand: id.guest_hand.saturating_sub(1),
                ..placed
            };
            // The file before this one has mostly read it already.
            let smaller = match kept.take().filter(|(kept, _)| {
                *kept
                    == TableId {
                        men: id.men,
                        ..replied
                    }
            }) {
                Some((_, plane)) => Some(plane),
                None => store.read_smaller(replied)?,
            };
            let later = store.read_wins(replied)?;
            let level = store.level(placed);
            let mut losses = placing::losses(&level, &later, smaller.as_ref())?;
            drop(smaller);
            if kind == TableKind::Cursed && placed.is_placed() {
                store.drop_late_losses(&level, &mut losses)?;
            }
            let wins = placing::wins(&store.level(id), &losses)?;
            drop(losses);
            let report = |share| self.report(id, 0.7 + 0.3 * share);
            store.write_wins(id, &wins, Census::default(), &report)?;
            kept = Some((replied, later));
        }
        Ok(())
    }

    /// Solves the files with men in hand, for sides that may slide instead.
    fn solve_mixed(&self) -> Result<(), SolveError> {
        let (store, mut kept) = (self.store, Kept::default());
        let levels = self.missing.iter().map(|id| id.with_kind(TableKind::Wins));
        let levels: Vec<_> = levels.filter(|id| !id.is_placed()).dedup().collect();
        for &id in &levels {
            self.report(id, 0.0);
            let placed = match kept.placed.remove(&id) {
                None if id.owner_hand > 0 => Some(self.replies(after_placing(id), true)?.losses),
                placed => placed,
            };
            let escapes = match kept.escapes.remove(&id) {
                None => self.escapes(id)?,
                escapes => escapes,
            };
            let exits = Exits {
                placed,
                smaller: store.read_smaller(id)?,
                escapes,
            };
            let solved = mixed::solve(&store.level(id), exits, |round| {
                self.report_round(id, round)
            })?;
            if self.is_missing(id) {
                store.write_wins(id, &solved.wins, Census::default(), &|_| {})?;
            }
            let countdown = id.with_kind(TableKind::Countdown);
            if self.is_missing(countdown) {
                store
                    .write_countdown(countdown, &solved, &|share| self.report(countdown, share))?;
            }
            let Replies { losses, escapes } = solved.replies;
            let next = TableId {
                guest_hand: id.guest_hand + 1,
                ..id
            };
            kept.escapes
                .extend(levels.contains(&next).then_some((next, escapes)));
            let before = levels
                .iter()
                .find(|&&it| it.owner_hand > 0 && after_placing(it) == id);
            kept.placed.extend(before.map(|&before| (before, losses)));
        }
        Ok(())
    }

    /// [`Exits::escapes`] for the level `id`, from the files.
    fn escapes(&self, id: TableId) -> Result<Option<Plane>, SolveError> {
        let Some(guest_hand) = id.guest_hand.checked_sub(1) else {
            return Ok(None);
        };
        Ok(Some(
            self.replies(TableId { guest_hand, ..id }, false)?.escapes,
        ))
    }

    /// From the files. The losses are only right `with_losses`, which takes a level more.
    fn replies(&self, id: TableId, with_losses: bool) -> Result<Replies, SolveError> {
        let escapes = if with_losses { self.escapes(id)? } else { None };
        let exits = Exits {
            placed: None,
            smaller: self.store.read_smaller(id)?,
            escapes,
        };
        Ok(mixed::replies(
            &self.store.level(id),
            exits,
            self.store.read_wins(id)?,
        )?)
    }
}

/// The level in which the owner has placed a man.
fn after_placing(id: TableId) -> TableId {
    TableId {
        men: id.men + 1,
        owner_hand: id.owner_hand - 1,
        ..id
    }
}
