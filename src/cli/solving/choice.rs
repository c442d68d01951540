//! The arguments that pick sets of tables out of a folder.

use std::path::PathBuf;

use anyhow::{Context, bail};
use itertools::Itertools;
use mylly_engine::tables::TableSet;
use mylly_host::folders::{has_tables, place_of, places};
use mylly_solver::solvable_preset;

use crate::cli::flags::RuleFlags;
use crate::solve_request::folder_or_default;

#[derive(clap::Args)]
#[command(mut_arg("rules", |flag| flag.help("Only the tables for this preset").hide_possible_values(true)))]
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
            Some(rules) => vec![place_of(solvable_preset(rules)?, &folder)],
            None => places(&folder).collect(),
        };
        places.retain(|place| has_tables(place));
        Ok((folder, places))
    }

    /// Like [`Self::places`], but there must be one at least.
    pub(super) fn some_places(&self) -> anyhow::Result<Vec<PathBuf>> {
        let (folder, places) = self.places()?;
        match self.rules.0.and_then(|rules| rules.preset_name()) {
            _ if !places.is_empty() => Ok(places),
            Some(name) => bail!(
                "{}: there are no tables for `{name}`; `mylly solve --rules {name}` makes them",
                folder.display()
            ),
            // Opening it tells what is missing.
            None => Ok(vec![folder]),
        }
    }

    /// The only set, or else that of the folder itself, or else that of `standard`.
    pub(super) fn one(&self) -> anyhow::Result<std::sync::Arc<TableSet>> {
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
}
