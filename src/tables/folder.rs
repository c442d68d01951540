//! A folder of tables, whose files are opened when a probe first needs them.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use super::classes::MAX_MEN;
use super::error::{Problem, TableError};
use super::header::{EXTENSION, INDEX_FILE, Index, Kind, TableId};
use super::probe::Prober;
use super::table::Table;
use crate::rules::{Classic, Position, Rules};
use crate::value::Value;

/// The solved values that `mylly solve` wrote to a folder.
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

impl Tablebase {
    /// Reads the folder's index. The other files are opened and checked as probes need them.
    ///
    /// # Errors
    ///
    /// If the folder or its index is missing or damaged.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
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

    pub(super) fn of_built_in(index: Index, built_in: &'static [(&str, &[u8])]) -> Self {
        Self {
            folder: PathBuf::new(),
            index,
            index_stamp: None,
            slots: empty_slots(),
            built_in,
        }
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

    /// Where `solve` writes and the engine looks unless told otherwise: what `MYLLY_TABLES`
    /// names, or else the platform's data folder. An empty name, or `<empty>`, means nowhere.
    pub(crate) fn default_folder() -> Option<PathBuf> {
        match std::env::var_os("MYLLY_TABLES") {
            Some(name) if name.is_empty() || name.eq_ignore_ascii_case("<empty>") => None,
            Some(name) => Some(name.into()),
            None => Some(
                directories::ProjectDirs::from("", "", "mylly")?
                    .data_local_dir()
                    .join("tables"),
            ),
        }
    }

    /// Whether `folder` has any file of tables, sound or not. If the default folder has none, the
    /// user has not solved the game, which is no error.
    pub(crate) fn is_in(folder: &Path) -> bool {
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        entries.any(|entry| entry.path().extension() == Some(OsStr::new(EXTENSION)))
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

    /// A reader for one thread, or `None` if no value holds under `rules`.
    pub(crate) fn prober(&self, rules: &Rules) -> Option<Prober<'_>> {
        let rules = rules.as_classic()?;
        let extent = self.index.extent.valid_under(&self.solved_rules(), rules)?;
        Some(Prober::new(self, *rules, extent))
    }

    /// A reader, if the tables hold every position of a game under `rules`.
    pub(crate) fn whole_game(&self, rules: &Rules) -> Option<Prober<'_>> {
        let start = Position::start(rules).board();
        self.prober(rules).filter(|prober| prober.covers(start))
    }

    /// A reader under the rules that were solved.
    pub(crate) fn own_prober(&self) -> Prober<'_> {
        Prober::new(self, self.solved_rules(), self.index.extent)
    }

    /// A file within the extent of the index.
    #[inline]
    pub(crate) fn table(&self, id: TableId) -> Result<&Table, TableError> {
        let slot = self.slots[Self::slot(id)].get_or_init(|| {
            let path = self.folder.join(id.file_name());
            if let Some((_, bytes)) = self
                .built_in
                .iter()
                .find(|(name, _)| path == Path::new(name))
            {
                let table = Table::built_in(&path, id, bytes);
                return Slot {
                    path,
                    stamp: None,
                    table,
                };
            }
            let stamp = stamp(&path);
            let table = Table::open(
                &self.folder,
                id,
                self.index.rules,
                self.index.extent.limit(id),
            );
            Slot { path, stamp, table }
        });
        slot.table.as_ref().map_err(TableError::clone)
    }

    /// A number below 256 for each file.
    #[inline]
    pub(super) fn slot(id: TableId) -> usize {
        let layer = if id.kind == Kind::Losses {
            LOSSES_LAYER
        } else {
            id.hands
        };
        (layer * SIZES + id.men) as usize
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tablebase");
        fields
            .field("folder", &self.folder)
            .field("index", &self.index)
            .finish_non_exhaustive()
    }
}
