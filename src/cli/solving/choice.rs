//! The arguments that pick sets of tables out of a folder.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use itertools::Itertools;
use mylly_engine::tables::TableSet;
use mylly_host::folders::{has_tables, places};
use mylly_rules::Rules;
use mylly_solver::Goal;

use crate::cli::flags::{RuleFlags, flags_of};
use crate::solve_request::folder_or_default;

#[derive(clap::Args)]
#[command(mut_arg("rules", |flag| flag.help("Only the tables for these rules").hide_possible_values(true)))]
pub(super) struct Choice {
    /// The folder of the tables [default: where `solve` writes]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Choice {
    pub(super) fn names_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// The folder, and those places in it that are meant and have tables.
    pub(super) fn places(&self) -> anyhow::Result<(PathBuf, Vec<PathBuf>)> {
        let folder = folder_or_default(self.folder.clone())?;
        let mut places: Vec<_> = match &self.rules.0 {
            Some(rules) => vec![Goal::of(rules)?.set_in(&folder).1],
            None => places(&folder).collect(),
        };
        places.retain(|place| has_tables(place));
        Ok((folder, places))
    }

    /// Like [`Self::places`], but there must be one at least.
    pub(super) fn some_places(&self) -> anyhow::Result<Vec<PathBuf>> {
        let (folder, places) = self.places()?;
        match self.rules.0 {
            _ if !places.is_empty() => Ok(places),
            Some(rules) => bail!(
                "{}: there are no tables for `{rules}`; `mylly solve {}` makes them",
                folder.display(),
                flags_of(rules)
            ),
            // Opening it tells what is missing.
            None => Ok(vec![folder]),
        }
    }

    /// The only set, or else that of the folder itself, or else that of `standard`.
    pub(super) fn one(&self) -> anyhow::Result<Arc<TableSet>> {
        let (folder, places) = (self.places()?.0, self.some_places()?);
        let usual = [folder.clone(), folder.join("standard")];
        let place = places
            .first()
            .filter(|first| places.len() == 1 || usual.contains(first));
        let place = place.with_context(|| {
            let names = places.iter().filter_map(|place| place.file_name());
            let names = names.map(|name| name.display()).join(", ");
            format!(
                "{}: there are tables for {names}; pick one with --rules",
                folder.display()
            )
        })?;
        Ok(mylly_host::tables::open_set(place)?)
    }

    /// [`Self::one`], and the rules that were named, or else those that it is solved for.
    pub(super) fn one_with_rules(&self) -> anyhow::Result<(Arc<TableSet>, Rules)> {
        let tables = self.one()?;
        let mut solved = tables.index().rules.rules();
        solved.draws.quiet_limit = tables.index().quiet_limit;
        Ok((tables, self.rules.0.unwrap_or(solved)))
    }
}
