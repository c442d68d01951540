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
    /// The match was begun by mylly 0.1.0, which kept no such file.
    pub(super) legacy: bool,
    /// By the engines' names, in the order that they joined.
    engines: BTreeMap<String, Vec<Build>>,
}

impl Programs {
    /// Of a match that has been begun in `folder`.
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
        stored::store(&folder.join(FILE_NAME), FORMAT_VERSION, self)
    }

    pub(super) fn builds(&self, engine: &str) -> &[Build] {
        self.engines.get(engine).map_or(&[], Vec::as_slice)
    }

    /// Notes that `builds` play as `engine`. If none of them is known, and others are, it returns
    /// how they differ.
    pub(super) fn add(&mut self, engine: &str, builds: &[Build]) -> Option<String> {
        let known = self.engines.entry(engine.to_owned()).or_default();
        let is_new = |build: &&Build| known.iter().all(|old| old.difference(build).is_some());
        let new = Vec::from_iter(builds.iter().filter(is_new).cloned());
        let latest = known.last().zip(new.last());
        let difference = latest.and_then(|(old, new)| old.difference(new));
        let are_all_new = new.len() == builds.len();
        known.extend(new);
        difference.filter(|_| are_all_new)
    }
}
