//! How every file begins.

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{le_u8, le_u32};

use crate::tables::error::Problem;
use mylly_rules::Preset;

const MAGIC: &[u8; 8] = b"MYLLYTB\n";
/// The version that is written. All earlier ones are read.
pub const VERSION: u32 = 2;
pub(crate) const NAME_BYTES: usize = 16;

type Failure = nom::Err<()>;

impl From<Failure> for Problem {
    fn from(_: Failure) -> Self {
        Self::Cut
    }
}

/// The magic word and the version.
pub(crate) fn write_opening() -> Vec<u8> {
    [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat()
}

/// Gives what follows the opening, and the version.
pub(crate) fn parse_opening(bytes: &[u8]) -> Result<(&[u8], u32), Problem> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Problem::Foreign);
    }
    match (take(MAGIC.len()), le_u32::<_, ()>).parse(bytes)? {
        (rest, (_, version @ 1..=VERSION)) => Ok((rest, version)),
        (_, (_, version)) => Err(Problem::Version(version)),
    }
}

/// Reads numbers of a byte each.
pub(crate) fn parse_numbers<const N: usize>(bytes: &[u8]) -> Result<(&[u8], [u8; N]), Problem> {
    let mut numbers = [0; N];
    let (rest, ()) = nom::multi::fill(le_u8::<_, ()>, &mut numbers).parse(bytes)?;
    Ok((rest, numbers))
}

pub(crate) fn parse_preset(bytes: &[u8]) -> Result<(&[u8], Preset), Problem> {
    let (rest, name) = parse_numbers::<NAME_BYTES>(bytes)?;
    let preset = Preset::of_padded_name(&name);
    Ok((
        rest,
        preset.ok_or(Problem::Damaged("it names no known rules"))?,
    ))
}
