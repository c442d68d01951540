//! A record is 32 blocks behind one checksum, and the unit that a file's directory points to.

use super::block::{Coding, Shape, Uniform};
use super::coder::Encoder;
use super::header::Header;
use super::id::RECORD_BLOCKS;
use super::model::Shares;

/// The checksum, the set of coded blocks, and the set of full ones.
const HEAD_BYTES: usize = 12;

/// One block as it lies in the file.
pub enum Stored<'a> {
    Uniform(Uniform),
    Coded(&'a [u8]),
}

/// The checksum starts from the record's number, so that a record is only good in its own place.
fn checksum(number: usize, body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

pub(crate) fn is_intact(number: usize, record: &[u8]) -> bool {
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

/// A block of a cube, tidied for coding, unless it is uniform.
#[inline(always)]
pub fn prepare<C: Coding>(cells: &[u8], shape: Shape) -> Result<C::Block, Uniform> {
    let mut block = C::ZEROS;
    block.as_mut().fill(C::BLANK);
    if shape.men().is_empty() || block.as_ref() == cells {
        return Err(Uniform::Blank);
    }
    block.as_mut().copy_from_slice(cells);
    C::tidy(&mut block, shape).map_or(Ok(block), Err)
}

/// Codes the cells of record `number`. Gives `None` if they take more than a record can hold.
#[inline(always)]
pub fn encode<C: Coding>(
    header: &Header,
    number: usize,
    cells: &[u8],
    shares: &Shares,
) -> Option<Vec<u8>> {
    let (mut coded, mut full, mut ends, mut codes) = (0u32, 0u32, Vec::new(), Vec::new());
    for (place, cells) in cells.chunks_exact(C::BYTES).enumerate() {
        let shape = Shape::of(header, number * RECORD_BLOCKS + place);
        match prepare::<C>(cells, shape) {
            Err(Uniform::Blank) => {}
            Err(Uniform::Full) => full |= 1 << place,
            Ok(mut block) => {
                let mut encoder = Encoder::new(&mut codes);
                C::scan(
                    &mut block,
                    shape,
                    C::turns(shape),
                    #[inline(always)]
                    |context, byte| {
                        encoder.put(shares, context, byte);
                        byte
                    },
                );
                encoder.finish();
                coded |= 1 << place;
                ends.extend(u16::try_from(codes.len()).ok()?.to_le_bytes());
            }
        }
    }
    if coded | full == 0 {
        return Some(Vec::new());
    }
    let body = [&coded.to_le_bytes()[..], &full.to_le_bytes(), &ends, &codes].concat();
    Some([&checksum(number, &body)[..], &body].concat())
}
