//! How every file begins, and what a table says about itself.

use mylly_rules::{Color, Mix, Preset};
use nom::Parser;
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::{le_u8, le_u16, le_u32, le_u64};

use super::classes::MAX_MEN;
use super::layout::CLASSIC_SWITCHES;
use crate::tables::{Layout, Problem, TableId, TableKind};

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
        let (id, switches) = (self.id, self.layout.listed());
        let is_classic =
            id.quiet_limit == 0 && id.side.is_none() && switches.len() == CLASSIC_SWITCHES;
        let mut bytes = write_opening(is_classic);
        let numbers = [
            kind_number(id.kind, id.side).into(),
            id.owner_hand,
            id.guest_hand,
            id.men,
            self.limit,
        ];
        match is_classic {
            true => bytes.extend(switches),
            false => write_rules(&mut bytes, self.layout, id.quiet_limit),
        }
        bytes.extend(numbers.map(|number| number as u8));
        for count in &self.counts[..=self.limit as usize] {
            bytes.extend(count.positions.to_le_bytes());
            bytes.extend((count.longest as u16).to_le_bytes());
        }
        bytes
    }

    /// Whether the file's values hold under `rules`.
    pub fn fits(&self, rules: &Mix) -> bool {
        Layout::of_file(rules, self.id, self.limit) == self.layout
    }

    /// Rules that the file may have been solved for: a preset, or else the plainest.
    pub fn rules(&self) -> Option<Mix> {
        let men = (Mix::STANDARD.classic.men).max(self.limit as u8);
        let preset = Mix::presets().find(|preset| self.fits(preset));
        preset.or_else(|| self.layout.mix(men))
    }

    /// Reads a header. Returns it with its version and the bytes that follow.
    pub fn parse(bytes: &[u8]) -> Result<(Self, u32, &[u8]), Problem> {
        let (rest, version) = parse_opening(bytes)?;
        let (mut preset, mut layout, mut quiet_limit) = (None, None, 0);
        let (mut rest, [kind, numbers @ ..]) = if version == 1 {
            let (rest, named) = parse_preset(rest)?;
            let (rest, [kind, hands, men, limit]) = parse_numbers(rest)?;
            preset = Some(named.mix());
            (rest, [kind, hands.div_ceil(2), hands / 2, men, limit])
        } else if version == 2 {
            let (rest, switches) = parse_numbers::<CLASSIC_SWITCHES>(rest)?;
            layout = Layout::from_listed(&switches);
            parse_numbers(rest)?
        } else {
            let (rest, stated, plies) = parse_rules(rest)?;
            (layout, quiet_limit) = (Some(stated), plies);
            parse_numbers(rest)?
        };
        let [owner_hand, guest_hand, men, limit] = numbers.map(u32::from);
        let sides = [None, Some(Color::White), Some(Color::Black)];
        let (kind, side) = itertools::iproduct!(TableKind::ALL, sides)
            .find(|&(known, side)| kind_number(known, side) == kind)
            .ok_or(Problem::Misnamed)?;
        let id = TableId {
            kind,
            men,
            owner_hand,
            guest_hand,
            side,
            quiet_limit,
        };
        let layout = layout.or(preset.map(|rules| Layout::of_file(&rules, id, limit)));
        let layout = layout.ok_or(Problem::UnknownRules)?;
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

/// The kind, and in the high half of the byte the owner's colour.
fn kind_number(kind: TableKind, side: Option<Color>) -> u8 {
    kind as u8 | side.map_or(0, |side| 16 << side.index())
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

/// The magic word and the version. What version 2 can state is written so, which makes the same
/// values the same bytes in every release.
pub(crate) fn write_opening(fits_version_2: bool) -> Vec<u8> {
    let version = if fits_version_2 { 2 } else { VERSION };
    [MAGIC.as_slice(), &version.to_le_bytes()].concat()
}

/// States the rules as version 3 does: a list of switches that may grow, and the quiet limit.
pub(crate) fn write_rules(bytes: &mut Vec<u8>, layout: Layout, quiet_limit: u32) {
    let switches = layout.listed();
    bytes.push(switches.len() as u8);
    bytes.extend(switches);
    bytes.extend(quiet_limit.to_le_bytes());
}

/// Reads what [`write_rules`] wrote.
pub(crate) fn parse_rules(bytes: &[u8]) -> Result<(&[u8], Layout, u32), Problem> {
    let (rest, (switches, quiet_limit)) = (length_data(le_u8::<_, ()>), le_u32).parse(bytes)?;
    let layout = Layout::from_listed(switches).ok_or(Problem::UnknownRules)?;
    Ok((rest, layout, quiet_limit))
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
    let preset = Preset::of_padded_name(&name).filter(Preset::is_classic);
    Ok((
        rest,
        preset.ok_or(Problem::Damaged("it names no known rules"))?,
    ))
}
