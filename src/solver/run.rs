//! Carries out a plan, file by file.
//!
//! The files are the only checkpoints: each is solved from earlier ones, so a run that was killed
//! goes on from the last whole file, and one that finds a damaged file makes it again.

use super::census::Census;
use super::costs;
use super::error::SolveError;
use super::level::Level;
use super::placing::PlacingLayer;
use super::plan::Plan;
use super::plane::Plane;
use super::sliding::{self, Given};
use super::store::Store;
use super::timeline::Timeline;
use crate::rules::FEWEST_MEN;
use crate::tables::{Index, TableId, write_index};
use crate::util::cpu;

impl Plan {
    /// Solves on rayon's threads, and writes each file as soon as it is known. `report` hears
    /// which file is being made, and what share of the whole plan is done.
    pub(crate) fn run(self, report: &dyn Fn(TableId, f64)) -> Result<(), SolveError> {
        let Store { folder, extent, .. } = &self.store;
        let run = Run {
            plan: &self,
            report,
        };
        let mut index = Index {
            unfinished: true,
            ..self.index
        };
        if !self.missing.is_empty() {
            write_index(folder, index)?;
        }
        let mut below = Some(Vec::new());
        for men in FEWEST_MEN..=extent.sliding {
            below = run.solve_sliding(men, below)?;
            if men > index.extent.sliding {
                index.extent.sliding = men;
                write_index(folder, index)?;
            }
        }
        let mut kept = None;
        for &id in self.missing.iter().filter(|id| id.hands > 0) {
            kept = Some(run.solve_placing(id, kept)?);
        }
        let whole = Index {
            extent: *extent,
            unfinished: false,
            ..index
        };
        if whole != self.index || !self.missing.is_empty() {
            write_index(folder, whole)?;
        }
        Ok(())
    }
}

struct Run<'a> {
    plan: &'a Plan,
    report: &'a dyn Fn(TableId, f64),
}

impl Run<'_> {
    /// Says what share of the work on one file is done.
    fn report(&self, table: TableId, share: f64) {
        let efforts: Vec<_> = self.plan.each_missing(costs::effort).collect();
        if let Some(place) = self.plan.missing.iter().position(|&id| id == table) {
            let done = efforts[..place].iter().sum::<f64>() + share * efforts[place];
            (self.report)(table, done / efforts.iter().sum::<f64>());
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
        let store = &self.plan.store;
        let level = |men| Level::new(men, store.extent.sliding, self.plan.rules);
        let below = match below {
            Some(below) => below,
            None => {
                let known = Given::Losses(store.read_losses(TableId::losses(men - 1))?);
                sliding::solve(&level(men - 1), known, cpu::Level::best(), |_| {})?.mill_wins
            }
        };
        // The early rounds decide most cells.
        let on_round = |round| self.report(wins, 0.95 * (1.0 - 0.91f64.powi(i32::from(round))));
        let solved = sliding::solve(
            &level(men),
            Given::Below(below),
            cpu::Level::best(),
            on_round,
        )?;
        if is_missing(wins) {
            store.write_wins(wins, &solved.wins, solved.won, &|_| {})?;
        }
        if is_missing(losses) {
            store.write_losses(losses, &solved.losses, solved.lost, &|share| {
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
        let store = &self.plan.store;
        let hands = id.hands.saturating_sub(2);
        let later_id = TableId::wins(hands, id.men + 1);
        let taken_id = TableId::wins(hands, id.men);
        let later_after_capture = match kept.filter(|(kept, _)| *kept == taken_id) {
            Some((_, plane)) => Some(plane),
            None if taken_id.men + taken_id.owner_hand() < FEWEST_MEN => None,
            None => Some(store.read_wins(taken_id)?),
        };
        let later = store.read_wins(later_id)?;
        let layer = PlacingLayer {
            rules: &self.plan.rules,
            men: id.men,
            guest_hand: id.guest_hand(),
            most: *id.guests(store.extent.placing).end(),
            later: &later,
            later_after_capture: later_after_capture.as_ref(),
        };
        let wins = layer.wins(cpu::Level::best())?;
        let report = |share| self.report(id, 0.7 + 0.3 * share);
        store.write_wins(id, &wins, Census::default(), &report)?;
        Ok((later_id, later))
    }
}
