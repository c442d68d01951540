//! Carries out a plan, file by file.
//!
//! The files are the only checkpoints: each is solved from earlier ones, so a run that was killed
//! goes on from the last whole file, and one that finds a damaged file makes it again.

use super::census::Census;
use super::costs;
use super::level::Level;
use super::placing::Turn;
use super::plan::{Plan, SolveError};
use super::plane::Plane;
use super::sliding::{self, Given};
use super::store::Store;
use super::timeline::Timeline;
use crate::rules::FEWEST_MEN;
use crate::tables::{Index, TableId, write_index};
use crate::util::cpu;

/// The file that is being made, and what share of the whole plan is done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(crate) table: TableId,
    pub(crate) done: f64,
}

impl Plan {
    /// Solves on rayon's threads, and writes each file as soon as it is known.
    pub(crate) fn run(self, report: &dyn Fn(Progress)) -> Result<(), SolveError> {
        let store = Store {
            folder: &self.folder,
            rules: self.index.rules,
            extent: self.extent,
        };
        let run = Run {
            plan: &self,
            store,
            report,
            cpu: cpu::Level::best(),
        };
        let mut index = Index {
            unfinished: true,
            ..self.index
        };
        if !self.missing.is_empty() {
            write_index(&self.folder, index)?;
        }
        let mut below = Some(Vec::new());
        for men in FEWEST_MEN..=self.extent.sliding {
            below = run.solve_sliding(men, below)?;
            if men > index.extent.sliding {
                index.extent.sliding = men;
                write_index(&self.folder, index)?;
            }
        }
        let mut kept = None;
        for &id in self.missing.iter().filter(|id| id.hands > 0) {
            kept = Some(run.solve_placing(id, kept)?);
        }
        let whole = Index {
            extent: self.extent,
            unfinished: false,
            ..index
        };
        if whole != self.index || !self.missing.is_empty() {
            write_index(&self.folder, whole)?;
        }
        Ok(())
    }
}

struct Run<'a> {
    plan: &'a Plan,
    store: Store<'a>,
    report: &'a dyn Fn(Progress),
    cpu: cpu::Level,
}

impl Run<'_> {
    /// Says what share of the work on one file is done.
    fn report(&self, table: TableId, share: f64) {
        let efforts: Vec<_> = self.plan.each_missing(costs::effort).collect();
        if let Some(place) = self.plan.missing.iter().position(|&id| id == table) {
            let done = efforts[..place].iter().sum::<f64>() + share * efforts[place];
            (self.report)(Progress {
                table,
                done: done / efforts.iter().sum::<f64>(),
            });
        }
    }

    /// Solves a level if it is missing, and then returns what the level above needs of it.
    fn solve_sliding(
        &self,
        men: u32,
        below: Option<Vec<Timeline>>,
    ) -> Result<Option<Vec<Timeline>>, SolveError> {
        let (wins, losses) = (TableId::wins(0, men), TableId::losses(men));
        let is_missing = |id| self.plan.missing.contains(&id);
        if !is_missing(wins) && !is_missing(losses) {
            return Ok(None);
        }
        self.report(wins, 0.0);
        let level = |men| Level::new(men, self.plan.extent.sliding, self.plan.rules);
        let below = match below {
            Some(below) => below,
            None => {
                let known = Given::Losses(self.store.read_losses(TableId::losses(men - 1))?);
                sliding::solve(&level(men - 1), known, self.cpu, |_| {})?.mill_wins
            }
        };
        // The early rounds decide most cells.
        let on_round = |round| self.report(wins, 0.95 * (1.0 - 0.91f64.powi(i32::from(round))));
        let solved = sliding::solve(&level(men), Given::Below(below), self.cpu, on_round)?;
        if is_missing(wins) {
            self.store
                .write_wins(wins, &solved.wins, solved.won, &|_| {})?;
        }
        if is_missing(losses) {
            self.store
                .write_losses(losses, &solved.losses, solved.lost, &|share| {
                    self.report(losses, share)
                })?;
        }
        Ok(Some(solved.mill_wins))
    }

    /// Solves one file with men in hand. Returns a plane that it read and the next may need.
    fn solve_placing(
        &self,
        id: TableId,
        kept: Option<(TableId, Plane)>,
    ) -> Result<(TableId, Plane), SolveError> {
        self.report(id, 0.0);
        let hands = id.hands.saturating_sub(2);
        let (later_id, short_id) = (
            TableId::wins(hands, id.men + 1),
            TableId::wins(hands, id.men),
        );
        let later_short = match kept.filter(|(kept, _)| *kept == short_id) {
            Some((_, plane)) => Some(plane),
            None if short_id.men + short_id.owner_hand() < FEWEST_MEN => None,
            None => Some(self.store.read_wins(short_id)?),
        };
        let later = self.store.read_wins(later_id)?;
        let turn = Turn {
            rules: &self.plan.rules,
            men: id.men,
            guest_hand: id.guest_hand(),
            most: *id.guests(self.plan.extent.placing).end(),
            later: &later,
            later_short: later_short.as_ref(),
        };
        let wins = turn.wins(self.cpu)?;
        let report = |share| self.report(id, 0.7 + 0.3 * share);
        self.store
            .write_wins(id, &wins, Census::default(), &report)?;
        Ok((later_id, later))
    }
}
