//! Keeps the tables of one folder open, and notices when its files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::tables::{TableError, Tablebase};

#[derive(Default)]
pub(super) struct TableSource {
    folder: Option<PathBuf>,
    open: Option<Arc<Tablebase>>,
}

impl TableSource {
    /// Fails if the folder cannot be used. The default folder may be empty until a solve fills it.
    pub(super) fn checked(folder: Option<&Path>) -> Result<Self, TableError> {
        let mut source = Self::unchecked(folder);
        source.tables()?;
        Ok(source)
    }

    /// Touches no file until the tables are needed.
    pub(super) fn unchecked(folder: Option<&Path>) -> Self {
        Self {
            folder: folder.map(Path::to_owned),
            open: None,
        }
    }

    pub(super) fn of(tables: Arc<Tablebase>) -> Self {
        Self {
            folder: Some(tables.folder().to_owned()),
            open: Some(tables),
        }
    }

    /// The tables as they are now on disk.
    pub(super) fn tables(&mut self) -> Result<Option<&Tablebase>, TableError> {
        self.open.take_if(|tables| tables.is_stale());
        if let (None, Some(folder)) = (&self.open, &self.folder) {
            let never_solved =
                Tablebase::default_folder().as_ref() == Some(folder) && !Tablebase::is_in(folder);
            if !never_solved {
                self.open = Some(Tablebase::open(folder)?.into());
            }
        }
        Ok(self.open.as_deref())
    }
}
