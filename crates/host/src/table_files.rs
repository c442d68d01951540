//! Reads one file of tables.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;
use mylly_engine::tables::{Bytes, Header, INDEX_FILE, Index, Table, TableError, TableId};

/// Opens the file `id`, which must be what `index` promises, or go further.
pub fn open_table(place: &Path, id: TableId, index: &Index) -> Result<Table, TableError> {
    let path = place.join(id.file_name());
    Table::new(&path, map(&path), id, index)
}

pub(crate) fn parse_index(place: &Path) -> Result<Index, TableError> {
    let path = place.join(INDEX_FILE);
    let read = || Index::parse(&head(&path)?);
    read().map_err(|problem| problem.at(&path))
}

/// What the table at `path` says about itself, if that can be read.
pub(crate) fn parse_header(path: &Path) -> Option<Header> {
    Some(Header::parse(&head(path).ok()?).ok()?.0)
}

/// Enough bytes for an index or a header.
fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_file(path)?.take(512).read_to_end(&mut bytes)?;
    Ok(bytes)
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
