//! Writes the files. Each appears whole or not at all, and its bytes depend only on its values.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use mylly_engine::tables::format::block::{Shape, Uniform};
use mylly_engine::tables::format::coder::{Encoder, Model, Shares};
use mylly_engine::tables::format::codings::{Losses, Wins};
use mylly_engine::tables::format::countdown::Countdown;
use mylly_engine::tables::format::id::RECORD_BLOCKS;
use mylly_engine::tables::format::table::checksum;
use mylly_engine::tables::{Classes, Header, INDEX_FILE, Index, Problem, TableError, TableKind};
use mylly_host::files::Replacement;
use rayon::prelude::*;

use crate::kernel::kernel;
use crate::symbols::Symbols;

/// The model is fitted to cubes that are spread evenly: about so many cells, and no fewer cubes.
const SAMPLED_CELLS: usize = 1 << 26;
const SAMPLED_CUBES: usize = 128;

/// So many cubes are coded in parallel before they are written.
const BATCH_CUBES: usize = 2048;

pub(crate) fn write_index(folder: &Path, index: Index) -> Result<(), TableError> {
    write_atomically(folder, INDEX_FILE, |file| file.write_all(&index.to_bytes()))
}

/// Writes a table. `fill` gives the cube of a class, as `Table::read_cube` does, and `report`
/// hears what share of the file is done.
pub fn write_table(
    folder: &Path,
    header: &Header,
    fill: &(dyn Fn(usize, &mut [u8]) + Sync),
    report: &dyn Fn(f64),
) -> Result<(), TableError> {
    let source = Source { header, fill };
    write_atomically(folder, &header.id.file_name(), |file| {
        match header.id.kind {
            TableKind::Wins | TableKind::Cursed => source.write::<Wins>(file, report),
            TableKind::Losses | TableKind::Distances => source.write::<Losses>(file, report),
            TableKind::Countdown => source.write::<Countdown>(file, report),
        }
    })
}

/// Gives `folder` a copy of a table. Through a hard link, restoring one set would spoil the other.
pub(crate) fn copy_table(source: &Path, folder: &Path) -> Result<(), TableError> {
    let path = folder.join(source.file_name().unwrap_or_default());
    let copied = Replacement::copy_of(&path, source).and_then(Replacement::commit);
    copied.map_err(|error| Problem::Io(error).at(&path))
}

fn write_atomically(
    folder: &Path,
    name: &str,
    write: impl FnOnce(&mut Replacement) -> io::Result<()>,
) -> Result<(), TableError> {
    let path = folder.join(name);
    let written = Replacement::begin(&path).and_then(|mut file| {
        write(&mut file)?;
        file.commit()
    });
    written.map_err(|error| Problem::Io(error).at(&path))
}

struct Source<'a> {
    header: &'a Header,
    fill: &'a (dyn Fn(usize, &mut [u8]) + Sync),
}

impl Source<'_> {
    fn write<C: Symbols>(&self, file: &mut Replacement, report: &dyn Fn(f64)) -> io::Result<()> {
        let too_large = || io::Error::other("the table is too large for the format");
        let id = self.header.id;
        let model = self.fit::<C>();
        let (shares, model) = (model.shares(), model.to_bytes());
        let mut front = self.header.to_bytes();
        front.extend((model.len() as u32).to_le_bytes());
        front.extend(model);
        file.seek(SeekFrom::Start((front.len() + 4 * id.records() + 8) as u64))?;

        let (classes, mut offset) = (Classes::count(id.men), 0u32);
        front.extend(offset.to_le_bytes());
        // From ten men up a cube is less than a record.
        let together = RECORD_BLOCKS.div_ceil(id.blocks_per_cube());
        for first in (0..classes).step_by(BATCH_CUBES) {
            let batch = (first..classes.min(first + BATCH_CUBES)).into_par_iter();
            let cubes = batch.step_by(together).map_init(
                || self.cube::<C>().repeat(together),
                |cubes, class| self.encode::<C>(class, cubes, &shares),
            );
            let cubes: Option<Vec<_>> = cubes.collect();
            for record in cubes.ok_or_else(too_large)?.iter().flatten() {
                file.write_all(record)?;
                offset = offset
                    .checked_add(record.len() as u32)
                    .ok_or_else(too_large)?;
                front.extend(offset.to_le_bytes());
            }
            report(((first + BATCH_CUBES) as f64 / classes as f64).min(1.0));
        }
        front.extend(crc32fast::hash(&front).to_le_bytes());
        file.rewind()?;
        file.write_all(&front)
    }

    fn cube<C: Symbols>(&self) -> Vec<u8> {
        vec![0; self.header.id.blocks_per_cube() * C::BYTES]
    }

    /// The records of as many cubes from `class` on as `cubes` has room for.
    fn encode<C: Symbols>(
        &self,
        class: usize,
        cubes: &mut [u8],
        shares: &Shares,
    ) -> Option<Vec<Vec<u8>>> {
        let id = self.header.id;
        let (cube_bytes, mut filled) = (id.blocks_per_cube() * C::BYTES, 0);
        for (class, cube) in (class..Classes::count(id.men)).zip(cubes.chunks_mut(cube_bytes)) {
            (self.fill)(class, cube);
            filled += cube_bytes;
        }
        let first = class * id.blocks_per_cube() / RECORD_BLOCKS;
        let records = (first..).zip(cubes[..filled].chunks_mut(RECORD_BLOCKS * C::BYTES));
        records
            .map(|(number, cells)| self.record::<C>(number, cells, shares))
            .collect()
    }

    /// Codes the cells of record `number`. Gives `None` if they take more than a record can hold.
    fn record<C: Symbols>(
        &self,
        number: usize,
        cells: &mut [u8],
        shares: &Shares,
    ) -> Option<Vec<u8>> {
        let (mut coded, mut full, mut ends) = (0u32, 0u32, Vec::new());
        let mut codes = Vec::new();
        kernel!(
            for (place, cells) in cells.chunks_exact_mut(C::BYTES).enumerate() {
                let shape = Shape::of(self.header, number * RECORD_BLOCKS + place);
                match prepare::<C>(cells, shape) {
                    Err(Uniform::Blank) => {}
                    Err(Uniform::Full) => full |= 1 << place,
                    Ok(block) => {
                        let mut encoder = Encoder::new(shares, &mut codes);
                        C::for_each_symbol(
                            block,
                            shape,
                            #[inline(always)]
                            |context, byte| encoder.put(context, byte),
                        );
                        encoder.finish();
                        coded |= 1 << place;
                        ends.extend((codes.len() as u16).to_le_bytes());
                    }
                }
            }
        );
        if coded | full == 0 {
            return Some(Vec::new());
        }
        let mut record = [
            &[0; 4],
            &coded.to_le_bytes(),
            &full.to_le_bytes(),
            &ends[..],
            &codes,
        ]
        .concat();
        let (sum, body) = record.split_first_chunk_mut()?;
        *sum = checksum(number, body);
        (codes.len() <= u16::MAX.into()).then_some(record)
    }

    fn fit<C: Symbols>(&self) -> Model {
        let classes = Classes::count(self.header.id.men);
        let sampled = SAMPLED_CUBES.max(SAMPLED_CELLS >> (24 - self.header.id.men));
        let sample: Vec<_> = (0..classes).step_by(classes.div_ceil(sampled)).collect();
        let parts = sample.par_chunks(sample.len().div_ceil(rayon::current_num_threads()));
        let add = |mut sums: Vec<[u32; 256]>, counts: Vec<[u32; 256]>| {
            let pairs = sums
                .as_flattened_mut()
                .iter_mut()
                .zip(counts.as_flattened());
            pairs.for_each(|(sum, count)| *sum += count);
            sums
        };
        let counts = parts.map(|part| self.count::<C>(part)).reduce_with(add);
        Model::fit(&counts.unwrap_or_default())
    }

    fn count<C: Symbols>(&self, classes: &[usize]) -> Vec<[u32; 256]> {
        let (mut counts, mut cube) = (
            vec![[0; 256]; C::contexts(self.header.limit)],
            self.cube::<C>(),
        );
        for &class in classes {
            (self.fill)(class, &mut cube);
            kernel!(
                for (number, cells) in cube.chunks_exact_mut(C::BYTES).enumerate() {
                    let shape = Shape::of(self.header, number);
                    if let Ok(block) = prepare::<C>(cells, shape) {
                        C::for_each_symbol(
                            block,
                            shape,
                            #[inline(always)]
                            |context, byte| counts[context][usize::from(byte)] += 1,
                        );
                    }
                }
            );
        }
        counts
    }
}

/// A block of a cube, tidied for coding, unless it is uniform.
#[inline(always)]
fn prepare<C: Symbols>(cells: &mut [u8], shape: Shape) -> Result<&C::Block, Uniform> {
    if shape.men().is_empty() || cells.iter().fold(0, |any, byte| any | byte ^ C::BLANK) == 0 {
        return Err(Uniform::Blank);
    }
    let block = bytemuck::from_bytes_mut(cells);
    C::tidy(block, shape).map_or(Ok(block), Err)
}
