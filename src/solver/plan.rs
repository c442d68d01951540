//! What a folder lacks, and what it will take to solve it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::costs;
use super::error::SolveError;
use super::store::Store;
use crate::rules::{Classic, MillCapture, Preset, Rules};
use crate::tables::{Extent, Index, Table, TableError, TableId, share_table};
use crate::util::files::Lock;

const LOCK_FILE: &str = "solve.lock";

/// Whether the solver follows all these switches.
fn is_solvable(rules: &Classic) -> bool {
    let Classic {
        capture_per_mill,
        mill_capture,
        slide_while_placing,
        men,
        diagonals: _,
        flying: _,
        fly_while_placing: _,
        full_board: _,
    } = *rules;
    // A countdown takes each mill for a capture, and does not reckon with a full board.
    let counts_down = mill_capture == MillCapture::WhenAllInMills && men < 12;
    !capture_per_mill
        && mill_capture != MillCapture::Always
        && (counts_down || !slide_while_placing)
}

/// The preset to solve for `rules`.
pub(crate) fn solvable_preset(rules: &Rules) -> Result<Preset, SolveError> {
    let solvable = |preset: &Preset| is_solvable(&preset.rules);
    Preset::of(rules).filter(solvable).ok_or_else(|| {
        let mut names = Preset::all()
            .filter(solvable)
            .map(|it| format!("`{}`", it.name));
        SolveError::Unsolvable(rules.to_string(), names.join(", "))
    })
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
    /// What the folder has now.
    pub(super) index: Index,
    /// The files to solve.
    pub(super) missing: Vec<TableId>,
    /// The files that other sets have solved already.
    pub(super) shared: Vec<Table>,
    neighbours: Vec<PathBuf>,
    _lock: Lock,
}

impl Plan {
    /// Locks the folder and checks the files that it has. The plan never shrinks its tables. It
    /// shares files with the sets in the folders `neighbours`, where their rules agree.
    pub(crate) fn new(
        folder: &Path,
        preset: Preset,
        wanted: Extent,
        neighbours: Vec<PathBuf>,
    ) -> Result<Self, SolveError> {
        let lock = lock(folder)?;
        let index = match Index::read(folder) {
            Ok(index) if index.preset != preset => {
                return Err(SolveError::OtherRules(folder.to_owned(), index.preset.name));
            }
            Ok(index) => index,
            Err(error) if error.is_of_other_tables() => return Err(error.into()),
            Err(_) => Index::empty(preset),
        };
        let extent = Extent {
            sliding: wanted.sliding.max(index.extent.sliding),
            placing: wanted.placing.max(index.extent.placing),
        };
        let whole = Index {
            preset,
            extent,
            unfinished: false,
        };
        let sound = |folder: &Path, id| {
            let table = Table::open(folder, id, &whole)?;
            table.check().map(|()| table)
        };
        let (mut missing, mut shared) = (Vec::new(), Vec::new());
        for id in whole.tables() {
            match sound(folder, id) {
                Ok(_) => continue,
                Err(error) if error.is_of_other_tables() => return Err(error.into()),
                Err(error) => log::debug!("{error}"),
            }
            match neighbours.iter().find_map(|other| sound(other, id).ok()) {
                Some(table) => shared.push(table),
                None => missing.push(id),
            }
        }
        let store = Store {
            folder: folder.to_owned(),
            index: whole,
        };
        Ok(Self {
            store,
            index,
            missing,
            shared,
            neighbours,
            _lock: lock,
        })
    }

    /// Gives each neighbour the files that go further than its own, so that they are on disk once:
    /// those of `lasker`, with ten men, serve `standard` too. Files of an earlier format stay.
    pub(super) fn share_with_neighbours(&self) -> Result<(), TableError> {
        for folder in &self.neighbours {
            let Ok(index) = Index::read(folder) else {
                continue;
            };
            let wider = |id| {
                let open = |folder| Table::open(folder, id, &index).ok();
                let theirs = open(folder).filter(Table::is_of_latest_version)?;
                open(&self.store.folder).filter(|ours| ours.header().limit > theirs.header().limit)
            };
            let wider: Vec<_> = index.tables().into_iter().filter_map(wider).collect();
            if !wider.is_empty()
                && let Ok(_lock) = lock(folder)
                && Index::read(folder).is_ok_and(|now| now == index)
            {
                wider
                    .iter()
                    .try_for_each(|table| share_table(table, folder))?;
            }
        }
        Ok(())
    }

    pub(crate) fn files_to_make(&self) -> usize {
        self.missing.len()
    }

    pub(crate) fn files_to_share(&self) -> usize {
        self.shared.len()
    }

    pub(crate) fn files_to_keep(&self) -> usize {
        self.store.index.tables().len() - self.missing.len() - self.shared.len()
    }

    pub(crate) fn disk_bytes(&self) -> u64 {
        self.each_missing(costs::disk_bytes).sum()
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.each_missing(costs::memory_bytes).max().unwrap_or(0)
    }

    pub(super) fn each_missing<T>(
        &self,
        cost: fn(TableId, &Index) -> T,
    ) -> impl Iterator<Item = T> {
        self.missing
            .iter()
            .map(move |&id| cost(id, &self.store.index))
    }
}
