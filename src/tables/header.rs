//! What a file says about itself, and the index that says which files a folder has.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{le_u8, le_u16, le_u32, le_u64};

use super::block::BLOCK_AXES;
use super::classes::MAX_MEN;
use super::error::{Problem, TableError};
use crate::rules::{Classic, FEWEST_MEN, Rules};

const MAGIC: &[u8; 8] = b"MYLLYTB\n";
const VERSION: u32 = 1;
const NAME_BYTES: usize = 16;
pub(super) const EXTENSION: &str = "mtb";
pub(super) const INDEX_FILE: &str = "index.mtb";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// Whether the owner, to move, wins.
    Wins = 1,
    /// In how many plies the guest, to move, loses.
    Losses = 2,
}

/// Names one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableId {
    pub(crate) kind: Kind,
    /// The men in both hands together. If that is odd, the side to move has the odd one.
    pub(crate) hands: u32,
    /// The owner's men on the board.
    pub(crate) men: u32,
}

impl TableId {
    pub(crate) const fn wins(hands: u32, men: u32) -> Self {
        Self {
            kind: Kind::Wins,
            hands,
            men,
        }
    }

    pub(crate) const fn losses(men: u32) -> Self {
        Self {
            kind: Kind::Losses,
            hands: 0,
            men,
        }
    }

    pub(crate) fn file_name(self) -> String {
        let Self { kind, hands, men } = self;
        match kind {
            Kind::Wins => format!("wins-{hands:02}-{men}.{EXTENSION}"),
            Kind::Losses => format!("losses-{hands:02}-{men}.{EXTENSION}"),
        }
    }

    pub(crate) fn owner_hand(self) -> u32 {
        self.hands.div_ceil(2)
    }

    pub(crate) fn guest_hand(self) -> u32 {
        self.hands / 2
    }

    /// How many men the guest has on the board, with `limit` men a side at most.
    #[inline(always)]
    pub(crate) fn guests(self, limit: u32) -> RangeInclusive<u32> {
        FEWEST_MEN.saturating_sub(self.guest_hand())..=limit - self.guest_hand()
    }

    #[inline(always)]
    pub(super) fn blocks_per_cube(self) -> usize {
        1 << (24 - self.men - BLOCK_AXES)
    }
}

/// How many men a side the tables go up to. Less than three means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    /// With all men placed.
    pub(crate) sliding: u32,
    /// With men in hand, which count. Never more than `sliding`.
    pub(crate) placing: u32,
}

impl Extent {
    /// Every position of a game.
    pub(crate) fn whole(rules: &Classic) -> Self {
        let men = rules.men.into();
        Self {
            sliding: men,
            placing: men,
        }
    }

    /// How many men a side the file `id` must go up to.
    pub(crate) fn limit(self, id: TableId) -> u32 {
        if id.hands == 0 {
            self.sliding
        } else {
            self.placing
        }
    }

    /// The part of tables for the rules `solved` that holds under `rules`, if any does.
    pub(crate) fn valid_under(self, solved: &Classic, rules: &Classic) -> Option<Self> {
        let Classic {
            diagonals,
            flying,
            mill_capture,
            // These have no effect once all men are placed: a slide closes one mill at most.
            slide_while_placing,
            capture_per_mill,
            // This needs sliding while placing, which is never solved.
            fly_while_placing: _,
            // A position says how many men it has, and nine a side do not fill the board.
            men: _,
            full_board: _,
        } = *rules;
        let slides_alike = (diagonals, flying, mill_capture)
            == (solved.diagonals, solved.flying, solved.mill_capture);
        let places_alike = (slide_while_placing, capture_per_mill)
            == (solved.slide_while_placing, solved.capture_per_mill);
        let placing = if places_alike { self.placing } else { 0 };
        slides_alike.then_some(Self { placing, ..self })
    }

    /// Every file, each after those that it is solved from.
    pub(crate) fn tables(self) -> Vec<TableId> {
        let sliding = (FEWEST_MEN..=self.sliding)
            .flat_map(|men| [TableId::wins(0, men), TableId::losses(men)]);
        let placing = (1..=2 * self.placing).flat_map(|hands| {
            let hand = hands.div_ceil(2);
            (FEWEST_MEN.saturating_sub(hand)..=self.placing - hand)
                .map(move |men| TableId::wins(hands, men))
        });
        sliding.chain(placing).collect()
    }
}

/// The wins or the losses of one material balance, not reduced by symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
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
    pub(crate) tallies: [Tally; MAX_MEN as usize + 1],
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
    if bytes
        .iter()
        .zip(MAGIC)
        .any(|(found, wanted)| found != wanted)
    {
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
        for tally in self.tallies {
            bytes.extend(tally.positions.to_le_bytes());
            bytes.extend((tally.longest as u16).to_le_bytes());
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
        let mut tallies = [Tally::default(); _];
        for tally in &mut tallies {
            let longest;
            (rest, (tally.positions, longest)) = (le_u64::<_, ()>, le_u16).parse(rest)?;
            tally.longest = longest.into();
        }
        Ok((
            Self {
                rules,
                id,
                limit,
                tallies,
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
            super::table::open_file(&path)?
                .take(256)
                .read_to_end(&mut bytes)?;
            Self::parse(&bytes)
        };
        read().map_err(|problem| problem.at(&path))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Problem> {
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
