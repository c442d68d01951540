//! One mapped file. No byte is used before its checksum has been checked.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::Mmap;
use nom::Parser;
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::le_u32;
use rayon::prelude::*;

use super::block::{Coding, Shape, Uniform};
use super::classes::Classes;
use super::coder::Decoder;
use super::codings::{Losses, Wins};
use super::error::{Problem, TableError};
use super::header::{Header, Kind, TableId};
use super::model::Model;
use super::record::{self, RECORD_BLOCKS, Stored};

pub(crate) struct Table {
    path: PathBuf,
    bytes: Bytes,
    header: Header,
    pub(super) model: Model,
    /// Where the directory starts, and where the records do.
    directory: usize,
    body: usize,
    /// A bit for each record whose checksum has been found right.
    checked: Vec<AtomicU64>,
}

enum Bytes {
    Mapped(Mmap),
    BuiltIn(&'static [u8]),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(bytes) => bytes,
            Self::BuiltIn(bytes) => bytes,
        }
    }
}

/// Opens a plain file. Opening a pipe could wait for ever.
pub(super) fn open_file(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("this is not a plain file"));
    }
    File::open(path)
}

pub(super) fn record_count(id: TableId) -> usize {
    Classes::count(id.men) * id.blocks_per_cube() / RECORD_BLOCKS
}

impl Table {
    /// Opens the file `id`, which must be for `rules` and go up to `limit` men a side or more.
    pub(crate) fn open(
        folder: &Path,
        id: TableId,
        rules: &'static str,
        limit: u32,
    ) -> Result<Self, TableError> {
        let path = folder.join(id.file_name());
        let table = Self::map(&path, id).map_err(|problem| problem.at(&path))?;
        let found = &table.header;
        if found.rules != rules {
            return Err(Problem::OtherRules {
                found: found.rules,
                wanted: rules,
            }
            .at(&path));
        }
        if found.limit < limit {
            return Err(Problem::TooFewMen {
                found: found.limit,
                wanted: limit,
            }
            .at(&path));
        }
        Ok(table)
    }

    /// A file that is part of the program.
    pub(super) fn built_in(
        path: &Path,
        id: TableId,
        bytes: &'static [u8],
    ) -> Result<Self, TableError> {
        Self::parse(path, id, Bytes::BuiltIn(bytes)).map_err(|problem| problem.at(path))
    }

    fn map(path: &Path, id: TableId) -> Result<Self, Problem> {
        let file = open_file(path)?;
        // SAFETY: mylly never changes a table in place; it renames a new file over it, which
        // leaves this mapping as it was. Changes by other programs are beyond any reader's reach.
        let bytes = unsafe { Mmap::map(&file) }?;
        Self::parse(path, id, Bytes::Mapped(bytes))
    }

    fn parse(path: &Path, id: TableId, bytes: Bytes) -> Result<Self, Problem> {
        let (header, rest) = Header::parse(&bytes, id)?;
        let records = record_count(id);
        let (rest, (model, _, end, checksum)) = (
            length_data(le_u32::<_, ()>),
            take(4 * records),
            le_u32,
            le_u32,
        )
            .parse(rest)?;
        let body = bytes.len() - rest.len();
        if checksum != crc32fast::hash(&bytes[..body - 4]) {
            return Err(Problem::Damaged("the checksum of its directory is wrong"));
        }
        match rest.len().cmp(&(end as usize)) {
            std::cmp::Ordering::Less => return Err(Problem::Cut),
            std::cmp::Ordering::Greater => {
                return Err(Problem::Damaged("it has bytes past its end"));
            }
            std::cmp::Ordering::Equal => {}
        }
        let contexts = match id.kind {
            Kind::Wins => Wins::CONTEXTS,
            Kind::Losses => Losses::CONTEXTS,
        };
        Ok(Self {
            path: path.to_owned(),
            model: Model::parse(model, contexts)
                .ok_or(Problem::Damaged("its model is malformed"))?,
            header,
            directory: body - 8 - 4 * records,
            body,
            checked: (0..records.div_ceil(64))
                .map(|_| AtomicU64::new(0))
                .collect(),
            bytes,
        })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the file in bytes.
    pub(crate) fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Checks every checksum.
    pub(crate) fn check(&self) -> Result<(), TableError> {
        let records = (0..record_count(self.header.id)).into_par_iter();
        records.try_for_each(|number| self.record(number).map(drop))
    }

    #[cold]
    pub(super) fn damaged(&self, what: &'static str) -> TableError {
        Problem::Damaged(what).at(&self.path)
    }

    #[inline(always)]
    fn record(&self, number: usize) -> Result<&[u8], TableError> {
        let offsets = self.bytes[self.directory + 4 * number..][..8].as_chunks().0;
        let offset = |which: usize| u32::from_le_bytes(offsets[which]) as usize;
        let Some(record) = self.bytes[self.body..].get(offset(0)..offset(1)) else {
            return Err(self.damaged("its directory is malformed"));
        };
        let (checked, bit) = (&self.checked[number / 64], 1 << (number % 64));
        if checked.load(Relaxed) & bit == 0 {
            if !record::is_intact(number, record) {
                return Err(self.damaged("the checksum of a record is wrong"));
            }
            checked.fetch_or(bit, Relaxed);
        }
        Ok(record)
    }

    /// Block `number`, counted through all cubes.
    #[inline(always)]
    pub(super) fn block(&self, number: usize) -> Result<Stored<'_>, TableError> {
        let record = self.record(number / RECORD_BLOCKS)?;
        record::find(record, number % RECORD_BLOCKS)
            .ok_or_else(|| self.damaged("a record is malformed"))
    }

    /// Decodes a whole cube: a bit a cell for wins, and a byte for losses. The cells that are not
    /// stored get no particular value.
    #[inline(always)]
    pub(crate) fn read_cube(&self, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
        match self.header.id.kind {
            Kind::Wins => self.decode::<Wins>(class, cube),
            Kind::Losses => self.decode::<Losses>(class, cube),
        }
    }

    #[inline(always)]
    fn decode<C: Coding>(&self, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
        let first = class * self.header.id.blocks_per_cube();
        for (number, cells) in (first..).zip(cube.chunks_exact_mut(C::BYTES)) {
            match self.block(number)? {
                Stored::Uniform(Uniform::Blank) => cells.fill(C::BLANK),
                Stored::Uniform(Uniform::Full) => cells.fill(!C::BLANK),
                Stored::Coded(code) => {
                    let (shape, mut decoder, mut block) = (
                        Shape::of(&self.header, number),
                        Decoder::new(code),
                        C::ZEROS,
                    );
                    C::scan(
                        &mut block,
                        shape,
                        C::turns(shape),
                        #[inline(always)]
                        |context, _| decoder.get(&self.model, context),
                    );
                    cells.copy_from_slice(block.as_ref());
                }
            }
        }
        Ok(())
    }
}
