//! What `mylly solve`, the board and Python's `solve()` are asked for, and the plan that follows from it.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::DecimalBytes;
use mylly_engine::tables::Extent;
use mylly_host::folders::places;
use mylly_host::memory::free_bytes;
use mylly_rules::{Mix, Rules};
use mylly_solver::{Goal, Plan};

pub(crate) fn folder_or_default(folder: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let folder = folder.or_else(mylly_host::tables::default_folder);
    folder.context("there is no default folder for tables (see MYLLY_TABLES), so name one")
}

/// The fields are the flags of `mylly solve`, with `folder` for `--out`.
#[doc(hidden)]
pub struct SolveRequest {
    pub rules: Rules,
    pub folder: Option<PathBuf>,
    pub max_men: Option<u32>,
    pub placing: bool,
    pub force: bool,
}

impl SolveRequest {
    /// Fails if the rules cannot be solved, or `max_men` does not fit them.
    pub fn extent(&self) -> anyhow::Result<Extent> {
        let goal = Goal::of(&self.rules)?;
        let (most, fewest) = (goal.extent(), u32::from(goal.rules.fewest_men));
        let (men, sliding) = (most.sliding, self.max_men.unwrap_or(most.sliding));
        ensure!(
            (fewest..=men).contains(&sliding),
            "{sliding} is not in {fewest}..={men}, as it must be under `{}`",
            self.rules
        );
        let has_placing = goal.is_whole() && (self.placing || self.max_men.is_none());
        let placing = if has_placing { sliding } else { 0 };
        Ok(Extent { sliding, placing })
    }

    /// The rules of the set that is to be solved, and the folder that its files go in.
    fn set(&self) -> anyhow::Result<(Mix, PathBuf)> {
        let goal = Goal::of(&self.rules)?;
        Ok(match &self.folder {
            Some(place) => (goal.rules_at(place), place.clone()),
            None => goal.set_in(&folder_or_default(None)?),
        })
    }

    /// The folder that the files go in.
    pub fn place(&self) -> anyhow::Result<PathBuf> {
        Ok(self.set()?.1)
    }

    /// Only a solve into the default folder copies from the sets beside it.
    pub fn plan(&self) -> anyhow::Result<Plan> {
        let ((rules, place), extent, mut others) = (self.set()?, self.extent()?, Vec::new());
        if self.folder.is_none() {
            others.extend(places(&folder_or_default(None)?).filter(|it| *it != place));
        }
        let quiet_limit = self.rules.draws.quiet_limit;
        Ok(Plan::new(
            &place,
            rules,
            extent,
            quiet_limit,
            &others,
            self.force,
        )?)
    }

    /// Fails if the disk or the memory seems too small for `plan`.
    pub fn check_room(&self, plan: &Plan) -> anyhow::Result<()> {
        if !self.force {
            let free_disk = fs4::available_space(self.place()?).ok();
            check_fits("disk space", plan.disk_bytes(), free_disk)?;
            check_fits("memory", plan.memory_bytes(), free_bytes())?;
        }
        Ok(())
    }
}

/// A system that does not say how much is free gets the benefit of the doubt.
fn check_fits(what: &str, needed: u64, free: Option<u64>) -> anyhow::Result<()> {
    let free = free.unwrap_or(u64::MAX);
    ensure!(
        free >= needed,
        "too little {what}: the solve needs up to {}, and {} is free",
        DecimalBytes(needed),
        DecimalBytes(free)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_little_room_is_refused_with_both_figures() {
        let error = check_fits("memory", 6_000_000_000, Some(512_000_000)).unwrap_err();
        assert!(error.to_string().starts_with(
            "too little memory: the solve needs up to 6.00 GB, and 512.00 MB is free"
        ));
        assert!(check_fits("memory", 5, Some(5)).is_ok());
        assert!(check_fits("memory", 5, None).is_ok());
    }
}
