//! The tables as the engine and other programs see them.

use std::fmt;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::prober::Prober;
use super::set::{Stamp, TableSet, stamp};
use crate::rules::{Position, Preset, Rules};
use crate::tables::format::index::INDEX_FILE;
use crate::tables::{TableError, folders};
use crate::util::files::data_folder;
use crate::value::Value;

/// The solved values that `mylly solve` wrote to a folder, for one set of rules or several.
///
/// ```
/// use mylly::{Rules, Tablebase, Value};
///
/// let tables = Tablebase::open("fixtures/tables/v1")?;
/// let position = "BWB/.../.../....../W../.../.WB w 0 0".parse()?;
/// assert_eq!(tables.probe(&position, &Rules::default())?, Some(Value::Loss(Some(26))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tablebase {
    folder: PathBuf,
    /// Never empty.
    sets: Vec<TableSet>,
    /// Those whose index cannot be read. They spoil only the rules that they would have served.
    unreadable: Vec<TableSet>,
    index_stamps: Vec<Stamp>,
}

fn index_stamps(folder: &Path) -> Vec<Stamp> {
    let indexes = folders::places(folder).map(|place| place.join(INDEX_FILE));
    indexes.map(|index| stamp(&index)).collect()
}

impl Tablebase {
    /// Reads the index of the folder, and of each subfolder that is named for a preset. The other
    /// files are opened and checked as probes need them.
    ///
    /// # Errors
    ///
    /// If the folder is missing, or has no sound index. A set whose index is missing or damaged
    /// beside a sound one is reported by the probes under its rules.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
        let folder = folder.as_ref().to_owned();
        let index_stamps = index_stamps(&folder);
        let places = folders::places(&folder).filter(|place| folders::has_tables(place));
        let (sets, faults): (Vec<_>, Vec<_>) = places
            .map(|place| TableSet::open(&place).map_err(|fault| (place, fault)))
            .partition_result();
        let sets = match (sets.is_empty(), faults.first()) {
            (false, _) => sets,
            (true, Some((_, fault))) => return Err(fault.clone()),
            // This tells what is missing.
            (true, None) => vec![TableSet::open(&folder)?],
        };
        let mut unreadable = Vec::new();
        for (place, fault) in faults {
            let owners = Preset::all().filter(|&it| folders::place_of(it, &folder) == place);
            unreadable.extend(owners.map(|it| TableSet::unreadable(it, fault.clone())));
        }
        Ok(Self {
            folder,
            sets,
            unreadable,
            index_stamps,
        })
    }

    /// The value of a position for the side to move, or `None` if the tables do not hold it or
    /// are not valid under `rules`. Repetition and the quiet limit are ignored.
    ///
    /// # Errors
    ///
    /// If a file that is needed is missing, cut or damaged.
    pub fn probe(&self, position: &Position, rules: &Rules) -> Result<Option<Value>, TableError> {
        match self.prober(rules) {
            Some(mut prober) => prober.position_value(position),
            None => Ok(None),
        }
    }

    /// Where `solve` writes and the engine looks unless told otherwise: what `MYLLY_TABLES` names, or
    /// else a place in the data folder.
    pub(crate) fn default_folder() -> Option<PathBuf> {
        data_folder("MYLLY_TABLES", "tables")
    }

    /// Whether `folder` has any file of tables, sound or not. If the default folder has none, the
    /// user has not solved the game, which is no error.
    pub(crate) fn is_in(folder: &Path) -> bool {
        folders::places(folder).any(|place| folders::has_tables(&place))
    }

    /// Whether a file has changed since it was read, so that the folder should be opened again.
    /// Ask before each search: reading a mapped file that has since been cut ends the process.
    pub(crate) fn is_stale(&self) -> bool {
        index_stamps(&self.folder) != self.index_stamps || self.sets.iter().any(TableSet::is_stale)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A reader for one thread, or `None` if no value holds under `rules`.
    pub(crate) fn prober(&self, rules: &Rules) -> Option<Prober<'_>> {
        let is_own = |set: &&TableSet| rules.as_classic() == Some(&set.index().preset.rules);
        match self.unreadable.iter().find(is_own) {
            Some(set) => Some(Prober::of(set)),
            None => {
                Prober::under(&self.sets, rules).or_else(|| Prober::under(&self.unreadable, rules))
            }
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tablebase").field(&self.folder()).finish()
    }
}
