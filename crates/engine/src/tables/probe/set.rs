//! The tables of one set of rules, each of which is read when a probe first needs it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use mylly_rules::{Color, Mix};

use crate::tables::format::classes::MAX_MEN;
use crate::tables::{Bytes, Extent, Index, Table, TableError, TableId, TableKind};

type Source = Box<dyn Fn(&Path) -> io::Result<Bytes> + Send + Sync>;

/// The tables that were solved for one set of rules.
pub struct TableSet {
    folder: PathBuf,
    index: Index,
    /// If the index cannot be read, every file is refused with its fault.
    source: Result<Source, TableError>,
    slots: Vec<OnceLock<Box<Result<Table, TableError>>>>,
}

const SIZES: u32 = MAX_MEN + 1;
const KINDS: u32 = 4;

impl TableSet {
    /// `source` gives the bytes of a file of `folder`. It is asked once for each.
    pub fn new(
        folder: &Path,
        index: Index,
        source: impl Fn(&Path) -> io::Result<Bytes> + Send + Sync + 'static,
    ) -> Self {
        let slots = KINDS * SIZES.pow(3) * (1 + u32::from(index.rules.has_colours()));
        Self {
            folder: folder.to_owned(),
            index,
            source: Ok(Box::new(source)),
            slots: (0..slots).map(|_| OnceLock::new()).collect(),
        }
    }

    /// A set none of whose files can be read.
    pub fn empty(index: Index) -> Self {
        Self::new(
            Path::new(""),
            index,
            |_| Err(io::ErrorKind::NotFound.into()),
        )
    }

    /// Stands for a set whose index cannot be read, so that each probe of it tells why.
    pub fn unreadable(rules: Mix, fault: TableError) -> Self {
        let index = Index {
            extent: Extent::whole(&rules),
            ..Index::empty(rules)
        };
        Self {
            source: Err(fault),
            ..Self::empty(index)
        }
    }

    pub fn index(&self) -> Index {
        self.index
    }

    /// A file within the extent of the index.
    #[inline]
    pub fn table(&self, id: TableId) -> Result<&Table, TableError> {
        let slot = self.slots[Self::slot(id)].get_or_init(|| Box::new(self.read(id)));
        (**slot).as_ref().map_err(TableError::clone)
    }

    #[cold]
    fn read(&self, id: TableId) -> Result<Table, TableError> {
        let source = self.source.as_ref().map_err(TableError::clone)?;
        let path = self.folder.join(id.file_name());
        Table::new(&path, source(&path), id, &self.index)
    }

    /// A small number for each file. No hands have both losses and countdowns, and a set has
    /// one quiet limit.
    #[inline]
    pub fn slot(id: TableId) -> usize {
        let digits = [id.owner_hand, id.guest_hand, id.men];
        let has_bytes = !matches!(id.kind, TableKind::Wins | TableKind::Cursed);
        let kind = u32::from(has_bytes)
            + 2 * u32::from(id.quiet_limit > 0)
            + KINDS * u32::from(id.side == Some(Color::Black));
        digits
            .iter()
            .fold(kind, |number, digit| number * SIZES + digit) as usize
    }
}
