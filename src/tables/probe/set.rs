//! A folder of tables, whose files are opened when a probe first needs them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::rules::{Classic, Rules};
use crate::tables::error::{Problem, TableError};
use crate::tables::format::classes::MAX_MEN;
use crate::tables::format::header::INDEX_FILE;
use crate::tables::{Index, Kind, Table, TableId};

/// The tables that were solved for one set of rules.
pub(crate) struct TableSet {
    folder: PathBuf,
    index: Index,
    index_stamp: Stamp,
    slots: Vec<OnceLock<Slot>>,
    /// Files that are part of the program, by name. They come before those of the folder.
    built_in: &'static [(&'static str, &'static [u8])],
}

/// The length and the time of change of a file, if it is there.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

struct Slot {
    path: PathBuf,
    stamp: Stamp,
    table: Result<Table, TableError>,
}

const SIZES: u32 = MAX_MEN + 1;
const LOSSES_LAYER: u32 = 2 * MAX_MEN + 1;

fn empty_slots() -> Vec<OnceLock<Slot>> {
    (0..(LOSSES_LAYER + 1) * SIZES)
        .map(|_| OnceLock::new())
        .collect()
}

impl TableSet {
    /// Reads the folder's index. The other files are opened and checked as probes need them.
    pub(crate) fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
        let folder = folder.as_ref();
        if !folder.is_dir() {
            return Err(Problem::NoFolder.at(folder));
        }
        Ok(Self {
            index_stamp: stamp(&folder.join(INDEX_FILE)),
            index: Index::read(folder)?,
            folder: folder.to_owned(),
            slots: empty_slots(),
            built_in: &[],
        })
    }

    pub(crate) fn of_built_in(index: Index, built_in: &'static [(&str, &[u8])]) -> Self {
        Self {
            folder: PathBuf::new(),
            index,
            index_stamp: None,
            slots: empty_slots(),
            built_in,
        }
    }

    /// Whether a file has changed since it was read, so that the folder should be opened again.
    /// Ask before each search: reading a mapped file that has since been cut ends the process.
    pub(crate) fn is_stale(&self) -> bool {
        let mut slots = self.slots.iter().filter_map(OnceLock::get);
        stamp(&self.folder.join(INDEX_FILE)) != self.index_stamp
            || slots.any(|slot| stamp(&slot.path) != slot.stamp)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn index(&self) -> Index {
        self.index
    }

    /// The rules that were solved.
    pub(crate) fn rules(&self) -> Rules {
        Rules::preset(self.index.rules).expect("an index names a preset")
    }

    pub(crate) fn solved_rules(&self) -> Classic {
        *self.rules().as_classic().expect("only those are solved")
    }

    /// A file within the extent of the index.
    #[inline]
    pub(crate) fn table(&self, id: TableId) -> Result<&Table, TableError> {
        let slot = self.slots[Self::slot(id)].get_or_init(|| {
            let path = self.folder.join(id.file_name());
            let Index { rules, extent, .. } = self.index;
            let mut built_in = self.built_in.iter();
            let (stamp, table) = match built_in.find(|(name, _)| path == Path::new(name)) {
                Some((_, bytes)) => (None, Table::built_in(&path, id, bytes)),
                None => (stamp(&path), Table::open(&self.folder, id, rules, extent)),
            };
            Slot { path, stamp, table }
        });
        slot.table.as_ref().map_err(TableError::clone)
    }

    /// A number below 256 for each file.
    #[inline]
    pub(super) fn slot(id: TableId) -> usize {
        let layer = match id.kind {
            Kind::Wins => id.hands,
            Kind::Losses => LOSSES_LAYER,
        };
        (layer * SIZES + id.men) as usize
    }
}
