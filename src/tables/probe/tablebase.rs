//! The tables as the engine and other programs see them.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use super::prober::Prober;
use super::set::TableSet;
use crate::rules::{Position, Rules};
use crate::tables::TableError;
use crate::tables::format::id::EXTENSION;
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
pub struct Tablebase(TableSet);

impl Tablebase {
    /// Reads the folder's index. The other files are opened and checked as probes need them.
    ///
    /// # Errors
    ///
    /// If the folder or its index is missing or damaged.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
        TableSet::open(folder).map(Self)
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

    /// See [`TableSet::is_stale`].
    pub(crate) fn is_stale(&self) -> bool {
        self.0.is_stale()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.folder()
    }

    /// A reader for one thread, or `None` if no value holds under `rules`.
    pub(crate) fn prober(&self, rules: &Rules) -> Option<Prober<'_>> {
        Prober::under(&self.0, rules)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tablebase").field(&self.folder()).finish()
    }
}
