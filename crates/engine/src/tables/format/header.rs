//! How every file begins, and what a table says about itself.

use mylly_rules::Preset;
use nom::Parser;
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::{le_u8, le_u16, le_u32, le_u64};

use super::classes::MAX_MEN;
use crate::tables::{Layout, Problem, TableId};

/// Version 1 has room for so many men in every file.
const MEN_OF_VERSION_1: u32 = 9;

/// The wins or the losses of one material balance, not reduced by symmetry. A file of cursed wins
/// counts the wins that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub positions: u64,
    /// In plies: to the end, or under a quiet limit to the next capture. It is 0 while men are in hand.
    pub longest: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub layout: Layout,
    pub id: TableId,
    /// The most men a side, board and hand together.
    pub limit: u32,
    /// By the guest's men on the board.
    pub counts: [Count; MAX_MEN as usize + 1],
}

impl Header {
    /// The most men that a file has counts and contexts for.
    pub fn room(&self, version: u32) -> u32 {
        if version == 1 {
            MEN_OF_VERSION_1
        } else {
            self.limit
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (id, is_limited) = (self.id, self.id.quiet_limit > 0);
        let mut bytes = write_opening(is_limited);
        let numbers = [
            id.kind as u32,
            id.owner_hand,
            id.guest_hand,
            id.men,
            self.limit,
        ];
        match is_limited {
            true => write_rules(&mut bytes, self.layout, id.quiet_limit),
            false => bytes.extend(self.layout.0),
        }
        bytes.extend(numbers.map(|number| number as u8));
        for count in &self.counts[..=self.limit as usize] {
            bytes.extend(count.positions.to_le_bytes());
            bytes.extend((count.longest as u16).to_le_bytes());
        }
        bytes
    }

    /// Reads the header of the file `id`. Returns it with its version and the bytes that follow.
    pub fn parse(bytes: &[u8], id: TableId) -> Result<(Self, u32, &[u8]), Problem> {
        let (rest, version) = parse_opening(bytes)?;
        let mut quiet_limit = 0;
        let (mut rest, layout, numbers) = if version == 1 {
            let (rest, preset) = parse_preset(rest)?;
            let (rest, [kind, hands, men, limit]) = parse_numbers(rest)?;
            let layout = Layout::of_file(&preset.rules, id, limit.into());
            (
                rest,
                layout,
                [kind, hands.div_ceil(2), hands / 2, men, limit],
            )
        } else if version == 2 {
            let (rest, layout) = parse_numbers(rest)?;
            let (rest, numbers) = parse_numbers(rest)?;
            (rest, Layout(layout), numbers)
        } else {
            let (rest, layout, plies) = parse_rules(rest)?;
            let (rest, numbers) = parse_numbers(rest)?;
            quiet_limit = plies;
            (rest, layout, numbers)
        };
        let [name @ .., limit] = numbers.map(u32::from);
        if name != [id.kind as u32, id.owner_hand, id.guest_hand, id.men]
            || quiet_limit != id.quiet_limit
        {
            return Err(Problem::Misnamed);
        }
        let counts = [Count::default(); _];
        let mut header = Self {
            layout,
            id,
            limit,
            counts,
        };
        let (fewest, room) = (
            id.guest_hand.max(id.men + id.owner_hand),
            header.room(version),
        );
        if !(fewest..=room.min(MAX_MEN)).contains(&limit) {
            return Err(Problem::Damaged("its number of men is impossible"));
        }
        for count in &mut header.counts[..=room as usize] {
            let longest;
            (rest, (count.positions, longest)) = (le_u64::<_, ()>, le_u16).parse(rest)?;
            count.longest = longest.into();
        }
        Ok((header, version, rest))
    }
}

const MAGIC: &[u8; 8] = b"MYLLYTB\n";
/// The latest version. All earlier ones are read too.
pub const VERSION: u32 = 3;
pub(crate) const NAME_BYTES: usize = 16;

type Failure = nom::Err<()>;

impl From<Failure> for Problem {
    fn from(_: Failure) -> Self {
        Self::Cut
    }
}

/// The magic word and the version. What has no quiet limit is written as version 2, so that the
/// same values are the same bytes in every release.
pub(crate) fn write_opening(is_limited: bool) -> Vec<u8> {
    let version = if is_limited { VERSION } else { 2 };
    [MAGIC.as_slice(), &version.to_le_bytes()].concat()
}

/// States the rules as version 3 does: a list of switches that may grow, and the quiet limit.
pub(crate) fn write_rules(bytes: &mut Vec<u8>, Layout(switches): Layout, quiet_limit: u32) {
    bytes.push(switches.len() as u8);
    bytes.extend(switches);
    bytes.extend(quiet_limit.to_le_bytes());
}

/// Reads what [`write_rules`] wrote. A switch that a later release has added is 0 where it plays
/// as this release does, so only a file that sets one is refused.
pub(crate) fn parse_rules(bytes: &[u8]) -> Result<(&[u8], Layout, u32), Problem> {
    let (rest, (switches, quiet_limit)) = (length_data(le_u8::<_, ()>), le_u32).parse(bytes)?;
    let (later, known) = parse_numbers(switches)?;
    if later.iter().any(|&switch| switch != 0) {
        return Err(Problem::UnknownRules);
    }
    Ok((rest, Layout(known), quiet_limit))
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
