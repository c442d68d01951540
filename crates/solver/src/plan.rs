//! What a folder lacks, and what it will take to solve it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mylly_engine::tables::{Extent, Index, TableError, TableId};
use mylly_host::Lock;
use mylly_host::files::{Channel, clear_leftovers};
use mylly_host::folders::read_index;
use mylly_host::outputs::check_output;
use mylly_rules::Mix;

use crate::costs;
use crate::error::SolveError;
use crate::store::Store;

const LOCK_FILE: &str = "solve.lock";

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

/// Clears what killed solves left. Those of mylly 0.1.0 left `solve.partial`, which begins as a
/// table does, or with zeros where its header was still to come.
fn clear_partial_files(folder: &Path) {
    clear_leftovers(folder);
    let (path, mut head) = (folder.join("solve.partial"), Vec::new());
    if path.is_file()
        && let Ok(file) = fs::File::open(&path)
        && file.take(8).read_to_end(&mut head).is_ok()
        && (head == b"MYLLYTB\n" || head.iter().all(|&byte| byte == 0))
    {
        let _ = fs::remove_file(path);
    }
}

/// Refuses to make a faulty file again if it is not one of this set's, however damaged.
fn check_remake(fault: TableError, force: bool) -> Result<(), SolveError> {
    log::debug!("{fault}");
    if fault.is_of_other_tables() {
        return Err(fault.into());
    }
    let checked = check_output(fault.path(), force, |_| Ok(!fault.is_foreign()));
    checked.map_err(|error| SolveError::Folder(fault.path().to_owned(), error))
}

/// Files come by the owner's men in all, each right before its twin under the quiet limit. That
/// keeps few planes waiting in memory. Sliding comes first, since it needs the most.
fn solving_order(id: TableId, rules: &Mix) -> (bool, [u32; 3]) {
    let (men, hands) = (id.men + id.owner_hand, id.owner_hand + id.guest_hand);
    let by_turns = id.is_placed() || !rules.classic.slide_while_placing;
    (
        !id.is_placed(),
        if by_turns {
            [men, hands % 2, hands]
        } else {
            [0; 3]
        },
    )
}

pub struct Plan {
    pub(super) store: Store,
    /// What the folder has now.
    pub(super) index: Index,
    /// The files to solve, in the order of solving.
    pub(super) missing: Vec<TableId>,
    /// The files that other sets have solved already, with their sizes.
    pub(super) to_copy: Vec<(PathBuf, u64)>,
    _lock: Lock,
}

impl Plan {
    /// Locks the folder and checks the files that it has. The plan never shrinks its tables. It
    /// copies files from the sets in the folders `neighbours`, where their rules agree.
    ///
    /// What is `wanted` is solved under `quiet_limit` too, unless that is 0. A set serves one limit,
    /// so the files of another stay in the folder unused.
    pub fn new(
        folder: &Path,
        rules: Mix,
        wanted: Extent,
        quiet_limit: u32,
        neighbours: &[PathBuf],
        force: bool,
    ) -> Result<Self, SolveError> {
        let lock = lock(folder)?;
        clear_partial_files(folder);
        let index = match read_index(folder) {
            Ok(index) if index.rules != rules => {
                return Err(SolveError::OtherRules(folder.to_owned(), index.rules));
            }
            Ok(index) => index,
            Err(fault) => check_remake(fault, force).map(|()| Index::empty(rules))?,
        };
        let whole = index.extended(wanted, quiet_limit);
        let sound = |folder: &Path, id| {
            let table = mylly_host::tables::open_table(folder, id, &whole)?;
            super::verify::check_sums(&table).map(|()| table)
        };
        // mylly 0.1.0 gave sets their common files as hard links, which copies now replace.
        let is_linked = |id: TableId| {
            let file = |folder: &Path| Channel::Path(folder.join(id.file_name()));
            neighbours
                .iter()
                .any(|it| file(it).is_same_file(&file(folder)))
        };
        let (mut missing, mut to_copy) = (Vec::new(), Vec::new());
        for id in whole.tables() {
            match sound(folder, id) {
                Ok(_) if is_linked(id) => {}
                Ok(_) => continue,
                Err(fault) => check_remake(fault, force)?,
            }
            match neighbours.iter().find_map(|other| sound(other, id).ok()) {
                Some(table) => to_copy.push((table.path().to_owned(), table.size())),
                None => missing.push(id),
            }
        }
        missing.sort_by_key(|&id| solving_order(id, &rules));
        let store = Store {
            folder: folder.to_owned(),
            index: whole,
        };
        Ok(Self {
            store,
            index,
            missing,
            to_copy,
            _lock: lock,
        })
    }

    /// The quiet limit that the folder serves now, if it is to serve another.
    pub fn replaced_limit(&self) -> Option<u32> {
        Some(self.index.quiet_limit).filter(|&it| it > 0 && it != self.store.index.quiet_limit)
    }

    pub fn files_to_make(&self) -> usize {
        self.missing.len()
    }

    pub fn files_to_copy(&self) -> usize {
        self.to_copy.len()
    }

    pub fn files_to_keep(&self) -> usize {
        self.store.index.tables().len() - self.missing.len() - self.to_copy.len()
    }

    pub fn disk_bytes(&self) -> u64 {
        let copies = self.to_copy.iter().map(|(_, bytes)| *bytes);
        self.each_missing(costs::disk_bytes).chain(copies).sum()
    }

    pub fn memory_bytes(&self) -> u64 {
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
