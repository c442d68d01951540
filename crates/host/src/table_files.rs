//! Reads one file of tables.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;
use mylly_engine::tables::{Bytes, INDEX_FILE, Index, Table, TableError, TableId};

/// Opens the file `id`, which must be what `index` promises, or go further.
pub fn open_table(place: &Path, id: TableId, index: &Index) -> Result<Table, TableError> {
    let path = place.join(id.file_name());
    Table::new(&path, map(&path), id, index)
}

pub(crate) fn parse_index(place: &Path) -> Result<Index, TableError> {
    let path = place.join(INDEX_FILE);
    let read = || {
        let mut bytes = Vec::new();
        open_file(&path)?.take(256).read_to_end(&mut bytes)?;
        Index::parse(&bytes)
    };
    read().map_err(|problem| problem.at(&path))
}

/// Opens a plain file. Opening a pipe could wait for ever.
fn open_file(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("this is not a plain file"));
    }
    File::open(path)
}

pub(crate) fn map(path: &Path) -> io::Result<Bytes> {
    let file = open_file(path)?;
    // SAFETY: mylly never changes a table in place; it renames a new file over it, which
    // leaves this mapping as it was. Changes by other programs are beyond any reader's reach.
    Ok(Box::new(unsafe { Mmap::map(&file) }?))
}
