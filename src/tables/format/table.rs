//! One mapped file. No byte is used before its checksum has been checked.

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
use super::coder::Decoder;
use super::codings::{Losses, Wins};
use super::countdown::Countdown;
use super::header::Header;
use super::id::{Kind, RECORD_BLOCKS, TableId};
use super::index::Index;
use super::layout::Layout;
use super::model::Model;
use super::opening::open_file;
use super::record::{self, Stored};
use crate::rules::Preset;
use crate::tables::error::{Problem, TableError};

pub(crate) struct Table {
    path: PathBuf,
    bytes: Bytes,
    header: Header,
    model: Model,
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

impl Table {
    /// Opens the file `id`, which must be what `index` promises, or go further.
    pub(crate) fn open(folder: &Path, id: TableId, index: &Index) -> Result<Self, TableError> {
        let path = folder.join(id.file_name());
        let table = Self::map(&path, id).map_err(|problem| problem.at(&path))?;
        let (found, limit) = (&table.header, index.extent.limit(id));
        let fits =
            |preset: &Preset| Layout::of_file(&preset.rules, id, found.limit) == found.layout;
        if !fits(&index.preset) {
            let name = Preset::all().find(fits).map_or("unknown", |it| it.name);
            Err(Problem::OtherRules(name, index.preset.name).at(&path))
        } else if found.limit < limit {
            Err(Problem::TooFewMen(found.limit, limit).at(&path))
        } else {
            Ok(table)
        }
    }

    /// A file that is part of the program.
    pub(crate) fn built_in(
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
        let (header, version, rest) = Header::parse(&bytes, id)?;
        let records = id.records();
        let model = length_data(le_u32::<_, ()>);
        let parsed = (model, take(4 * records), le_u32, le_u32).parse(rest);
        let (rest, (model, _, end, checksum)) = parsed?;
        let body = bytes.len() - rest.len();
        if checksum != crc32fast::hash(&bytes[..body - 4]) {
            return Err(Problem::Damaged("the checksum of its directory is wrong"));
        }
        if rest.len() < end as usize {
            return Err(Problem::Cut);
        } else if rest.len() > end as usize {
            return Err(Problem::Damaged("it has bytes past its end"));
        }
        let contexts = match id.kind {
            Kind::Wins => Wins::contexts,
            Kind::Losses => Losses::contexts,
            Kind::Countdown => Countdown::contexts,
        };
        Ok(Self {
            path: path.to_owned(),
            model: Model::parse(model, contexts(header.room(version)))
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
        let records = (0..self.header.id.records()).into_par_iter();
        records.try_for_each(|number| self.record(number).map(drop))
    }

    #[cold]
    pub(crate) fn damaged(&self, what: &'static str) -> TableError {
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

    /// Decodes a whole cube: a bit a cell for wins, and a byte for the others. The cells that are not
    /// stored get no particular value.
    #[inline(always)]
    pub(crate) fn read_cube(&self, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
        match self.header.id.kind {
            Kind::Wins => self.decode::<Wins>(class, cube),
            Kind::Losses => self.decode::<Losses>(class, cube),
            Kind::Countdown => self.decode::<Countdown>(class, cube),
        }
    }

    #[inline(always)]
    fn decode<C: Coding>(&self, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
        let first = class * self.header.id.blocks_per_cube();
        for (number, cells) in (first..).zip(cube.chunks_exact_mut(C::BYTES)) {
            let mut block = PartBlock::<C>::new(self, number)?;
            block.decode_to(usize::MAX);
            cells.copy_from_slice(block.bytes.as_ref());
        }
        Ok(())
    }
}

/// A block that is decoded only as far as it has been needed.
pub(crate) struct PartBlock<'a, C: Coding> {
    bytes: C::Block,
    model: &'a Model,
    shape: Shape,
    decoder: Decoder<'a>,
    /// The turn of the first byte that is not decoded yet.
    turn: usize,
}

impl<'a, C: Coding> PartBlock<'a, C> {
    /// Block `number`, counted through all cubes.
    #[inline(always)]
    pub(crate) fn new(table: &'a Table, number: usize) -> Result<Self, TableError> {
        let record = table.record(number / RECORD_BLOCKS)?;
        let (mut bytes, mut turn, mut code) = (C::ZEROS, usize::MAX, &[][..]);
        match record::find(record, number % RECORD_BLOCKS) {
            Some(Stored::Uniform(Uniform::Blank)) => bytes.as_mut().fill(C::BLANK),
            Some(Stored::Uniform(Uniform::Full)) => bytes.as_mut().fill(!C::BLANK),
            Some(Stored::Coded(coded)) => (turn, code) = (0, coded),
            None => return Err(table.damaged("a record is malformed")),
        }
        Ok(Self {
            bytes,
            model: &table.model,
            shape: Shape::of(&table.header, number),
            decoder: Decoder::new(code),
            turn,
        })
    }

    /// The byte at `place`, which must hold a stored cell.
    #[inline(always)]
    pub(crate) fn byte(&mut self, place: usize) -> u8 {
        self.decode_to(C::turn(place) + 1);
        self.bytes.as_ref()[place]
    }

    #[inline(always)]
    fn decode_to(&mut self, end: usize) {
        if self.turn < end {
            let (model, mut decoder) = (self.model, self.decoder);
            C::scan(
                &mut self.bytes,
                self.shape,
                self.turn..end,
                #[inline(always)]
                |context, _| decoder.get(model, context),
            );
            (self.decoder, self.turn) = (decoder, end);
        }
    }
}
