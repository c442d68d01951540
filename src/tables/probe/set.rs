//! A folder of tables, whose files are opened when a probe first needs them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::rules::Preset;
use crate::tables::error::{Problem, TableError};
use crate::tables::format::classes::MAX_MEN;
use crate::tables::{Extent, Index, Kind, Table, TableId, read_index};

/// The tables that were solved for one set of rules.
pub(crate) struct TableSet {
    folder: PathBuf,
    index: Index,
    slots: Vec<OnceLock<Box<Slot>>>,
    /// Files that are part of the program, by name. They come before those of the folder.
    built_in: &'static [(&'static str, &'static [u8])],
    /// What is wrong with the index. Every file is then refused with it.
    fault: Option<TableError>,
}

/// The length and the time of change of a file, if it is there.
pub(super) type Stamp = Option<(u64, Option<SystemTime>)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

struct Slot {
    path: PathBuf,
    stamp: Stamp,
    table: Result<Table, TableError>,
}

const SIZES: u32 = MAX_MEN + 1;

fn empty_slots() -> Vec<OnceLock<Box<Slot>>> {
    (0..2 * SIZES.pow(3)).map(|_| OnceLock::new()).collect()
}

impl TableSet {
    /// Reads the folder's index. The other files are opened and checked as probes need them.
    pub(crate) fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
        let folder = folder.as_ref();
        if !folder.is_dir() {
            return Err(Problem::NoFolder.at(folder));
        }
        Ok(Self {
            index: read_index(folder)?,
            folder: folder.to_owned(),
            slots: empty_slots(),
            built_in: &[],
            fault: None,
        })
    }

    /// Stands for a set whose index cannot be read, so that each probe of it tells why.
    pub(super) fn unreadable(preset: Preset, fault: TableError) -> Self {
        let index = Index {
            extent: Extent::whole(&preset.rules),
            ..Index::empty(preset)
        };
        Self {
            fault: Some(fault),
            ..Self::of_built_in(index, &[])
        }
    }

    pub(crate) fn of_built_in(index: Index, built_in: &'static [(&str, &[u8])]) -> Self {
        Self {
            folder: PathBuf::new(),
            index,
            slots: empty_slots(),
            built_in,
            fault: None,
        }
    }

    /// Whether a table has changed since it was read.
    pub(crate) fn is_stale(&self) -> bool {
        let mut slots = self.slots.iter().filter_map(OnceLock::get);
        slots.any(|slot| stamp(&slot.path) != slot.stamp)
    }

    pub(crate) fn index(&self) -> Index {
        self.index
    }

    /// A file within the extent of the index.
    #[inline]
    pub(crate) fn table(&self, id: TableId) -> Result<&Table, TableError> {
        let slot = self.slots[Self::slot(id)].get_or_init(|| {
            let path = self.folder.join(id.file_name());
            let mut built_in = self.built_in.iter();
            let bytes = built_in.find(|(name, _)| path == Path::new(name));
            let (stamp, table) = match (&self.fault, bytes) {
                (Some(fault), _) => (None, Err(fault.clone())),
                (_, Some((_, bytes))) => (None, Table::built_in(&path, id, bytes)),
                _ => (stamp(&path), Table::open(&self.folder, id, &self.index)),
            };
            Box::new(Slot { path, stamp, table })
        });
        slot.table.as_ref().map_err(TableError::clone)
    }

    /// A small number for each file. No hands have both losses and countdowns.
    #[inline]
    pub(super) fn slot(id: TableId) -> usize {
        let digits = [id.owner_hand, id.guest_hand, id.men];
        let kind = u32::from(id.kind != Kind::Wins);
        digits
            .iter()
            .fold(kind, |number, digit| number * SIZES + digit) as usize
    }
}
