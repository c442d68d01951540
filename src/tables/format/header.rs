//! What a file says about itself, and the index that says which files a folder has.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{le_u8, le_u16, le_u32, le_u64};

use super::classes::MAX_MEN;
use super::id::{Extent, TableId};
use crate::rules::{FEWEST_MEN, Rules};
use crate::tables::error::{Problem, TableError};

const MAGIC: &[u8; 8] = b"MYLLYTB\n";
const VERSION: u32 = 1;
const NAME_BYTES: usize = 16;
pub(crate) const INDEX_FILE: &str = "index.mtb";

/// The wins or the losses of one material balance, not reduced by symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) positions: u64,
    /// In plies; 0 while men are in hand.
    pub(crate) longest: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    /// The name of the preset.
    pub(crate) rules: &'static str,
    pub(crate) id: TableId,
    /// The most men a side, board and hand together.
    pub(crate) limit: u32,
    /// By the guest's men on the board.
    pub(crate) counts: [Count; MAX_MEN as usize + 1],
}

/// Opens a plain file. Opening a pipe could wait for ever.
pub(super) fn open_file(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("this is not a plain file"));
    }
    File::open(path)
}

type Failure = nom::Err<()>;

impl From<Failure> for Problem {
    fn from(_: Failure) -> Self {
        Self::Cut
    }
}

/// What every file starts with: the magic word, the version, the rules, and four small numbers.
fn write_opening(rules: &str, numbers: [u32; 4]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes(), rules.as_bytes()].concat();
    bytes.resize(MAGIC.len() + 4 + NAME_BYTES, 0);
    bytes.extend(numbers.map(|number| number as u8));
    bytes
}

fn parse_opening(bytes: &[u8]) -> Result<(&[u8], &'static str, [u32; 4]), Problem> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Problem::Foreign);
    }
    let (rest, (_, version)) = (take(MAGIC.len()), le_u32::<_, ()>).parse(bytes)?;
    if version != VERSION {
        return Err(Problem::Version(version));
    }
    let (rest, (name, a, b, c, d)) =
        (take(NAME_BYTES), le_u8::<_, ()>, le_u8, le_u8, le_u8).parse(rest)?;
    let name = name.split(|&byte| byte == 0).next();
    let is_classic = |name| Rules::preset(name).is_some_and(|it| it.as_classic().is_some());
    let rules = Rules::presets().find(|&it| Some(it.as_bytes()) == name && is_classic(it));
    let rules = rules.ok_or(Problem::Damaged("it names no known rules"))?;
    Ok((rest, rules, [a, b, c, d].map(u32::from)))
}

impl Header {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let TableId { kind, hands, men } = self.id;
        let mut bytes = write_opening(self.rules, [kind as u32, hands, men, self.limit]);
        for total in self.counts {
            bytes.extend(total.positions.to_le_bytes());
            bytes.extend((total.longest as u16).to_le_bytes());
        }
        bytes
    }

    /// Reads the header of the file `id`, and returns it with the bytes that follow.
    pub(super) fn parse(bytes: &[u8], id: TableId) -> Result<(Self, &[u8]), Problem> {
        let (mut rest, rules, [kind, hands, men, limit]) = parse_opening(bytes)?;
        if [kind, hands, men] != [id.kind as u32, id.hands, id.men] {
            return Err(Problem::Misnamed);
        }
        if !(men + id.owner_hand()..=MAX_MEN).contains(&limit) {
            return Err(Problem::Damaged("its number of men is impossible"));
        }
        let mut counts = [Count::default(); _];
        for total in &mut counts {
            let longest;
            (rest, (total.positions, longest)) = (le_u64::<_, ()>, le_u16).parse(rest)?;
            total.longest = longest.into();
        }
        Ok((
            Self {
                rules,
                id,
                limit,
                counts,
            },
            rest,
        ))
    }
}

/// Tells a file that was never solved from one that has gone missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Index {
    /// The name of the preset.
    pub(crate) rules: &'static str,
    pub(crate) extent: Extent,
    /// Whether a solve has begun to go beyond `extent`, and has not ended.
    pub(crate) unfinished: bool,
}

impl Index {
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let Extent { sliding, placing } = self.extent;
        let mut bytes = write_opening(self.rules, [0, sliding, placing, self.unfinished.into()]);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn read(folder: &Path) -> Result<Self, TableError> {
        let path = folder.join(INDEX_FILE);
        let read = || {
            let mut bytes = Vec::new();
            open_file(&path)?.take(256).read_to_end(&mut bytes)?;
            Self::parse(&bytes)
        };
        read().map_err(|problem| problem.at(&path))
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let (rest, rules, [kind, sliding, placing, unfinished]) = parse_opening(bytes)?;
        let (_, checksum) = le_u32::<_, ()>(rest)?;
        if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) || rest.len() != 4 {
            return Err(Problem::Damaged("its checksum is wrong"));
        }
        if kind != 0 || sliding > MAX_MEN || placing > sliding || (1..FEWEST_MEN).contains(&placing)
        {
            return Err(Problem::Misnamed);
        }
        let (extent, unfinished) = (Extent { sliding, placing }, unfinished != 0);
        Ok(Self {
            rules,
            extent,
            unfinished,
        })
    }
}
