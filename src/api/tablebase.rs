//! The tables as other programs see them.

use std::fmt;
use std::path::Path;

use mylly_engine::oracle::Oracle;
use mylly_engine::tables::Tables;

use crate::{Game, Position, Rules, TableError, Value};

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
pub struct Tablebase(pub(super) Tables);

impl Tablebase {
    /// Reads the index of the folder, and of each subfolder that is named for its rules. The other
    /// files are opened and checked as probes need them.
    ///
    /// # Errors
    ///
    /// If the folder is missing, or has no sound index. A set whose index is missing or damaged
    /// beside a sound one is reported by the probes under its rules.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
        mylly_host::tables::open(folder).map(Self)
    }

    /// The value of a position for the side to move, with its count of quiet plies. Gives `None` if
    /// the tables do not hold it, are not valid under `rules`, or cannot prove it under their quiet
    /// limit.
    ///
    /// # Errors
    ///
    /// If a file that is needed is missing, cut or damaged.
    pub fn probe(&self, position: &Position, rules: &Rules) -> Result<Option<Value>, TableError> {
        match Game::from_position(*position, *rules) {
            Ok(game) => Oracle::new(None, Some(self.0.clone())).value(&game),
            Err(_) => Ok(None),
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tablebase").field(&self.0.folder).finish()
    }
}
