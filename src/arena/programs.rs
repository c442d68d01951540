//! The builds that have played in a match, stored beside its results as `programs.json`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::build::Build;
use super::{ArenaError, stored};

pub(super) const FILE_NAME: &str = "programs.json";
const FORMAT_VERSION: u64 = 1;
pub(super) const HOW_TO_OVERRIDE: &str = "--allow-changed-engines rates the builds as one";

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Programs {
    /// Whether the match was begun before this file existed.
    pub(super) legacy: bool,
    /// The builds of each engine, in the order in which they first played.
    engines: BTreeMap<String, Vec<Build>>,
}

impl Programs {
    /// A match must have been begun in `folder`.
    pub(super) fn load(folder: &Path) -> Result<Self, ArenaError> {
        let path = folder.join(FILE_NAME);
        if path.exists() {
            return stored::load(&path, FORMAT_VERSION, |_| Ok(()));
        }
        Ok(Self {
            legacy: true,
            ..Self::default()
        })
    }

    pub(super) fn store(&self, folder: &Path) -> Result<(), ArenaError> {
        let is_new = self.engines.is_empty();
        stored::store(&folder.join(FILE_NAME), FORMAT_VERSION, self, is_new)
    }

    pub(super) fn builds(&self, engine: &str) -> &[Build] {
        self.engines.get(engine).map_or(&[], Vec::as_slice)
    }

    /// Notes that `builds` play as `engine`. Unless it `may_change`, it is an error if only others
    /// have played so far. `when` goes into that message.
    pub(super) fn add(
        &mut self,
        engine: &str,
        builds: &[Build],
        may_change: bool,
        when: &str,
    ) -> Result<(), String> {
        let known = self.engines.entry(engine.to_owned()).or_default();
        let is_new = |build: &&Build| known.iter().all(|old| old.difference(build).is_some());
        let new = Vec::from_iter(builds.iter().filter(is_new).cloned());
        if !may_change
            && new.len() == builds.len()
            && let Some(how) = known.last().and_then(|old| old.difference(new.last()?))
        {
            return Err(format!(
                "engine {engine} has changed {when}: {how}; {HOW_TO_OVERRIDE}"
            ));
        }
        known.extend(new);
        Ok(())
    }
}
