//! Opens folders of tables, and notices when their files change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use itertools::Itertools;
use mylly_engine::tables::{INDEX_FILE, Problem, TableError, TableSet, Tables};

pub use super::table_files::open_table;
use crate::files::data_folder;
use crate::folders::{
    has_tables, headers_in, place_of, places, read_index, rules_of_name, stated_rules,
};
use crate::table_files::map;

/// Where `solve` writes and the engine looks unless told otherwise: what `MYLLY_TABLES` names, or
/// else a place in the data folder.
pub fn default_folder() -> Option<PathBuf> {
    data_folder("MYLLY_TABLES", "tables")
}

/// Whether `folder` has any file of tables, sound or not. If the default folder has none, the
/// user has not solved the game, which is no error.
pub fn exist_in(folder: &Path) -> bool {
    places(folder).any(|place| has_tables(&place))
}

/// Reads the index of the folder, and of each subfolder that is named for its rules. The other
/// files are opened and checked as probes need them.
pub fn open(folder: impl AsRef<Path>) -> Result<Tables, TableError> {
    let (folder, stamps) = (folder.as_ref(), Stamps::default());
    // The folder itself changes when it gets a new subfolder.
    stamps.note(folder);
    places(folder).for_each(|place| stamps.note(&place.join(INDEX_FILE)));
    let open = |place: &Path| open_noting(place, stamps.clone());
    let (sets, faults): (Vec<_>, Vec<_>) = places(folder)
        .filter(|place| has_tables(place))
        .map(|place| open(&place).map_err(|fault| (place, fault)))
        .partition_result();
    let sets = match (sets.is_empty(), faults.first()) {
        (false, _) => sets,
        (true, Some((_, fault))) => return Err(fault.clone()),
        // This tells what is missing.
        (true, None) => vec![open(folder)?],
    };
    let mut unreadable = Vec::new();
    for (place, fault) in faults {
        let headers = headers_in(&place);
        let owners = HashSet::<_>::from_iter(stated_rules(&headers).chain(rules_of_name(&place)));
        let owners = owners
            .into_iter()
            .filter(|&it| place_of(it, folder) == place);
        unreadable.extend(owners.map(|it| TableSet::unreadable(it, fault.clone()).into()));
    }
    Ok(Tables {
        folder: folder.to_owned(),
        sets,
        unreadable,
        is_stale: Arc::new(move || stamps.have_changed()),
    })
}

/// Like [`open`], for the one set in `place` itself.
pub fn open_set(place: impl AsRef<Path>) -> Result<Arc<TableSet>, TableError> {
    open_noting(place.as_ref(), Stamps::default())
}

fn open_noting(place: &Path, stamps: Stamps) -> Result<Arc<TableSet>, TableError> {
    if !place.is_dir() {
        return Err(Problem::NoFolder.at(place));
    }
    let source = move |path: &Path| {
        stamps.note(path);
        map(path)
    };
    Ok(TableSet::new(place, read_index(place)?, source).into())
}

/// The length and the time of change of a file, if it is there.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

/// Each file that has been read, as it was then.
#[derive(Clone, Default)]
struct Stamps(Arc<Mutex<Vec<(PathBuf, Stamp)>>>);

impl Stamps {
    fn note(&self, path: &Path) {
        let mut stamps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stamps.push((path.to_owned(), stamp(path)));
    }

    fn have_changed(&self) -> bool {
        let stamps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stamps.iter().any(|(path, old)| stamp(path) != *old)
    }
}
