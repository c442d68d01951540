//! One file. No byte is used before its checksum has been checked.
//!
//! A record is 32 blocks behind one checksum, and the unit that a file's directory points to.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nom::Parser;
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::le_u32;

use super::block::{Coding, Shape, Uniform};
use super::coder::{Decoder, Model, PausedDecoder};
use super::codings::{Losses, Wins};
use super::countdown::Countdown;
use super::id::RECORD_BLOCKS;
use crate::tables::{Header, Index, Problem, TableError, TableId, TableKind};

pub struct Table {
    path: PathBuf,
    content: Bytes,
    header: Header,
    model: Model,
    /// Where the directory starts, and where the records do.
    directory: usize,
    body: usize,
    /// A bit for each record whose checksum has been found right.
    checked: Vec<AtomicU64>,
}

/// The content of a file, wherever it lies: mapped, in memory, or in the program.
pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

impl Table {
    /// The table `id` from what reading `path` gave. It must be what `index` promises, or go further.
    pub fn new(
        path: &Path,
        bytes: io::Result<Bytes>,
        id: TableId,
        index: &Index,
    ) -> Result<Self, TableError> {
        let table = bytes
            .map_err(Problem::from)
            .and_then(|bytes| Self::parse(path, id, bytes));
        let table = table.map_err(|problem| problem.at(path))?;
        let (found, limit) = (&table.header, index.limit(id));
        if !found.fits(&index.rules) {
            let other = |theirs| Problem::OtherRules(theirs, index.rules);
            Err(found.rules().map_or(Problem::UnknownRules, other).at(path))
        } else if found.limit < limit {
            Err(Problem::TooFewMen(found.limit, limit).at(path))
        } else {
            Ok(table)
        }
    }

    fn parse(path: &Path, id: TableId, content: Bytes) -> Result<Self, Problem> {
        let bytes = (*content).as_ref();
        let (header, version, rest) = Header::parse(bytes)?;
        if header.id != id {
            return Err(Problem::Misnamed);
        }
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
            TableKind::Wins | TableKind::Cursed => Wins::contexts,
            TableKind::Losses | TableKind::Distances => Losses::contexts,
            TableKind::Countdown => Countdown::contexts,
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
            content,
        })
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        (*self.content).as_ref()
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the file in bytes.
    pub fn size(&self) -> u64 {
        self.bytes().len() as u64
    }

    #[cold]
    pub fn damaged(&self, what: &'static str) -> TableError {
        Problem::Damaged(what).at(&self.path)
    }

    /// The bytes of a record, whose checksum is checked on its first use.
    #[inline(always)]
    pub fn record(&self, number: usize) -> Result<&[u8], TableError> {
        let bytes = self.bytes();
        let offsets = bytes[self.directory + 4 * number..][..8].as_chunks().0;
        let offset = |which: usize| u32::from_le_bytes(offsets[which]) as usize;
        let Some(record) = bytes[self.body..].get(offset(0)..offset(1)) else {
            return Err(self.damaged("its directory is malformed"));
        };
        let (checked, bit) = (&self.checked[number / 64], 1 << (number % 64));
        if checked.load(Relaxed) & bit == 0 {
            if !is_intact(number, record) {
                return Err(self.damaged("the checksum of a record is wrong"));
            }
            checked.fetch_or(bit, Relaxed);
        }
        Ok(record)
    }

    /// Decodes a whole cube: a bit a cell for wins, and a byte for the others. The cells that are not
    /// stored get no particular value.
    #[inline(always)]
    pub fn read_cube(&self, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
        match self.header.id.kind {
            TableKind::Wins | TableKind::Cursed => self.decode::<Wins>(class, cube),
            TableKind::Losses | TableKind::Distances => self.decode::<Losses>(class, cube),
            TableKind::Countdown => self.decode::<Countdown>(class, cube),
        }
    }

    #[inline(always)]
    fn decode<C: Coding>(&self, class: usize, cube: &mut [u8]) -> Result<(), TableError> {
        let first = class * self.header.id.blocks_per_cube();
        for (number, cells) in (first..).zip(cube.chunks_exact_mut(C::BYTES)) {
            let mut block = PartBlock::<C>::new(self, number)?;
            block.decode_to(self, usize::MAX);
            cells.copy_from_slice(block.bytes.as_ref());
        }
        Ok(())
    }
}

/// A block that is decoded only as far as it has been needed. It borrows nothing, so a cache can
/// own it beside its table.
pub(crate) struct PartBlock<C: Coding> {
    bytes: C::Block,
    shape: Shape,
    decoder: PausedDecoder,
    /// Where in the file the block's code ends.
    code_end: usize,
    /// The turn of the first byte that is not decoded yet.
    turn: usize,
}

impl<C: Coding> PartBlock<C> {
    /// Block `number`, counted through all cubes.
    #[inline(always)]
    pub(crate) fn new(table: &Table, number: usize) -> Result<Self, TableError> {
        let record = table.record(number / RECORD_BLOCKS)?;
        let (mut bytes, mut turn, mut code) = (C::ZEROS, usize::MAX, &record[..0]);
        match find(record, number % RECORD_BLOCKS) {
            Some(Stored::Uniform(Uniform::Blank)) => bytes.as_mut().fill(C::BLANK),
            Some(Stored::Uniform(Uniform::Full)) => bytes.as_mut().fill(!C::BLANK),
            Some(Stored::Coded(coded)) => (turn, code) = (0, coded),
            None => return Err(table.damaged("a record is malformed")),
        }
        Ok(Self {
            bytes,
            shape: Shape::of(&table.header, number),
            decoder: Decoder::new(code).pause(),
            code_end: code.as_ptr_range().end.addr() - table.bytes().as_ptr().addr(),
            turn,
        })
    }

    /// The byte at `place`, which must hold a stored cell. `table` gives the block's own table,
    /// and is asked only if more must be decoded.
    #[inline(always)]
    pub(crate) fn byte<'a>(
        &mut self,
        place: usize,
        table: impl FnOnce() -> Result<&'a Table, TableError>,
    ) -> Result<u8, TableError> {
        if self.turn <= C::turn(place) {
            self.decode_to(table()?, C::turn(place) + 1);
        }
        Ok(self.bytes.as_ref()[place])
    }

    #[inline(always)]
    fn decode_to(&mut self, table: &Table, end: usize) {
        if self.turn < end {
            let mut decoder = self.decoder.resume(&table.bytes()[..self.code_end]);
            C::scan(
                &mut self.bytes,
                self.shape,
                self.turn..end,
                #[inline(always)]
                |context, _| decoder.get(&table.model, context),
            );
            (self.decoder, self.turn) = (decoder.pause(), end);
        }
    }
}

/// The checksum, the set of coded blocks, and the set of full ones.
const HEAD_BYTES: usize = 12;

/// One block as it lies in the file.
pub enum Stored<'a> {
    Uniform(Uniform),
    Coded(&'a [u8]),
}

/// The checksum starts from the record's number, so that a record is only good in its own place.
pub fn checksum(number: usize, body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

fn is_intact(number: usize, record: &[u8]) -> bool {
    record.is_empty()
        || record
            .split_first_chunk()
            .is_some_and(|(sum, body)| *sum == checksum(number, body))
}

/// Finds a block in a record, or gives `None` if the record is malformed.
#[inline(always)]
pub fn find(record: &[u8], block: usize) -> Option<Stored<'_>> {
    if record.is_empty() {
        return Some(Stored::Uniform(Uniform::Blank));
    }
    let (head, rest) = record.split_first_chunk::<HEAD_BYTES>()?;
    let word = |place: usize| u32::from_le_bytes(head.as_chunks().0[place]);
    let (coded, full, bit) = (word(1), word(2), 1 << block);
    if coded & bit == 0 {
        let uniform = [Uniform::Blank, Uniform::Full][usize::from(full & bit != 0)];
        return Some(Stored::Uniform(uniform));
    }
    let (ends, codes) = rest.split_at_checked(2 * coded.count_ones() as usize)?;
    let end = |place: usize| usize::from(u16::from_le_bytes(ends.as_chunks().0[place]));
    let place = (coded & (bit - 1)).count_ones() as usize;
    let start = if place == 0 { 0 } else { end(place - 1) };
    codes.get(start..end(place)).map(Stored::Coded)
}
