//! The file that says which other files a folder has.

use mylly_rules::{FEWEST_MEN, Preset};
use nom::number::complete::le_u32;

use super::header::{NAME_BYTES, parse_numbers, parse_opening, parse_preset, write_opening};
use crate::tables::{Extent, Problem, TableId};

pub const INDEX_FILE: &str = "index.mtb";

/// Tells a file that was never solved from one that has gone missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    pub preset: Preset,
    pub extent: Extent,
    /// Whether a solve has begun to go beyond `extent`, and has not ended.
    pub unfinished: bool,
}

impl Index {
    /// For a folder in which nothing is solved yet.
    pub fn empty(preset: Preset) -> Self {
        Self {
            preset,
            extent: Extent::default(),
            unfinished: true,
        }
    }

    pub fn tables(&self) -> Vec<TableId> {
        self.extent.tables(&self.preset.rules)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let Extent { sliding, placing } = self.extent;
        let mut bytes = write_opening();
        bytes.extend(format!("{:\0<NAME_BYTES$}", self.preset.name).bytes());
        bytes.extend([0, sliding as u8, placing as u8, self.unfinished.into()]);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let (rest, preset) = parse_preset(parse_opening(bytes)?.0)?;
        let (rest, numbers) = parse_numbers(rest)?;
        let (_, checksum) = le_u32::<_, ()>(rest)?;
        if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) || rest.len() != 4 {
            return Err(Problem::Damaged("its checksum is wrong"));
        }
        let [kind, sliding, placing, unfinished] = numbers.map(u32::from);
        let too_many = sliding > preset.rules.men.into() || placing > sliding;
        if kind != 0 || too_many || (1..FEWEST_MEN).contains(&placing) {
            return Err(Problem::Misnamed);
        }
        let (extent, unfinished) = (Extent { sliding, placing }, unfinished != 0);
        Ok(Self {
            preset,
            extent,
            unfinished,
        })
    }
}
