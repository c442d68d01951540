//! What a folder lacks, and what it will take to solve it.

use std::path::Path;
use std::{fs, io};

use itertools::Itertools;

use super::costs;
use super::error::SolveError;
use super::store::Store;
use crate::rules::{Classic, Rules};
use crate::tables::classes::MAX_MEN;
use crate::tables::{Extent, Index, TableId};
use crate::util::files::Lock;

const LOCK_FILE: &str = "solve.lock";

/// The switches of play if the solver follows them all, or else why it does not.
fn solvable(rules: &Rules) -> Result<Classic, &'static str> {
    let classic = *rules.as_classic().ok_or("they are no classic game")?;
    let Classic {
        men,
        diagonals,
        slide_while_placing,
        capture_per_mill,
        flying: _,
        mill_capture: _,
        // Neither can matter under the switches that are let through.
        fly_while_placing: _,
        full_board: _,
    } = classic;
    if diagonals {
        Err("the board has diagonals")
    } else if slide_while_placing || capture_per_mill || u32::from(men) != MAX_MEN {
        Err("the men are not placed as in `standard`")
    } else {
        Ok(classic)
    }
}

fn solvable_presets() -> String {
    let presets = Rules::PRESETS.iter();
    let presets = presets.filter(|(_, rules)| solvable(rules).is_ok());
    presets.map(|(name, _)| format!("`{name}`")).join(", ")
}

/// Keeps other solves out of a folder.
fn lock(folder: &Path) -> Result<Lock, SolveError> {
    let failed = |error| SolveError::Folder(folder.to_owned(), error);
    if folder.is_file() {
        return Err(failed(io::Error::other("this is a file, not a folder")));
    }
    fs::create_dir_all(folder).map_err(failed)?;
    let lock = Lock::on_folder(folder, LOCK_FILE).map_err(failed)?;
    lock.ok_or_else(|| SolveError::Busy(folder.to_owned()))
}

pub(crate) struct Plan {
    pub(super) store: Store,
    pub(super) rules: Classic,
    /// What the folder has now.
    pub(super) index: Index,
    pub(super) missing: Vec<TableId>,
    _lock: Lock,
}

impl Plan {
    /// Locks the folder and checks the files that it has. The plan never shrinks its tables.
    pub(crate) fn new(folder: &Path, rules: Rules, wanted: Extent) -> Result<Self, SolveError> {
        let name = rules.preset_name();
        let refuse = |why| SolveError::Unsolvable(name.unwrap_or("given"), why, solvable_presets());
        let rules = solvable(&rules).map_err(refuse)?;
        let name = name.ok_or_else(|| refuse("they are no preset"))?;
        let lock = lock(folder)?;
        let index = match Index::read(folder) {
            Ok(index) if index.rules != name => {
                return Err(SolveError::OtherRules(folder.to_owned(), index.rules));
            }
            Ok(index) => index,
            Err(error) if error.is_of_other_tables() => return Err(error.into()),
            Err(_) => Index {
                rules: name,
                extent: Extent::default(),
                unfinished: true,
            },
        };
        let extent = Extent {
            sliding: wanted.sliding.max(index.extent.sliding),
            placing: wanted.placing.max(index.extent.placing),
        };
        let store = Store {
            folder: folder.to_owned(),
            rules: name,
            extent,
        };
        let mut missing = Vec::new();
        for id in extent.tables() {
            match store.open(id).and_then(|table| table.check()) {
                Ok(()) => {}
                Err(error) if error.is_of_other_tables() => return Err(error.into()),
                Err(error) => {
                    log::debug!("{error}");
                    missing.push(id);
                }
            }
        }
        Ok(Self {
            store,
            rules,
            index,
            missing,
            _lock: lock,
        })
    }

    pub(crate) fn files_to_make(&self) -> usize {
        self.missing.len()
    }

    pub(crate) fn files_to_keep(&self) -> usize {
        self.store.extent.tables().len() - self.missing.len()
    }

    pub(crate) fn disk_bytes(&self) -> u64 {
        self.each_missing(costs::disk_bytes).sum()
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.each_missing(costs::memory_bytes).max().unwrap_or(0)
    }

    pub(super) fn each_missing<T>(&self, cost: fn(TableId, u32) -> T) -> impl Iterator<Item = T> {
        self.missing
            .iter()
            .map(move |&id| cost(id, self.store.extent.limit(id)))
    }
}
