//! The book says whether the mover wins in the first plies of placing. That of `standard` also has
//! six men or more against three, and how fast six men beat four.
//!
//! Those values know no draws by rule. For the default quiet limit the book also has the distances of
//! six men against four, and the few wins of the opening that are cursed or need slides.
//!
//! Its file has a model, the length of each page's code, the codes, and those wins.

pub mod sections;
pub mod sparse;

use std::collections::HashMap;

use mylly_rules::util::cpu::{Cpu, Level, dispatch};
use mylly_rules::{Board, Preset};
use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::multi::length_data;
use nom::number::complete::le_u32;

use self::sections::{CONTEXTS, Fact, Section, sections};
use self::sparse::Sparse;
use super::format::coder::{Decoder, Model};

/// The magic word and the version.
const OPENING: &[u8] = b"MYLLYBK\n\x03\0\0\0";

/// The quiet limit of the books' distances.
pub const QUIET_LIMIT: u32 = 100;

/// Stands for a distance where the limit draws the game.
pub const CURSED: u8 = u8::MAX;

/// The place of every so-manyth code is stored. Those between are found by adding up lengths.
const PAGES_PER_OFFSET: usize = 128;

pub struct Book {
    sections: Vec<Section>,
    model: Model,
    offsets: &'static [[u8; 4]],
    lengths: &'static [[u8; 2]],
    codes: &'static [u8],
    /// The wins of the opening whose distance is not 1.
    slow_wins: Sparse,
}

impl Book {
    pub fn parse(bytes: &'static [u8], preset: Preset) -> Option<Self> {
        let sections = sections(preset);
        let pages: usize = sections.iter().map(Section::pages).sum();
        let offsets = take(4 * pages.div_ceil(PAGES_PER_OFFSET));
        let mut parts = (
            tag(OPENING),
            length_data(le_u32::<_, ()>),
            offsets,
            take(2 * pages),
        );
        let (codes, (_, model, offsets, lengths)) = parts.parse(bytes).ok()?;
        let (model, offsets) = (Model::parse(model, CONTEXTS)?, offsets.as_chunks().0);
        let lengths = lengths.as_chunks().0;
        let (codes, rest) = codes.split_at_checked(lengths.iter().map(length).sum())?;
        Some(Self {
            sections,
            model,
            offsets,
            lengths,
            codes,
            slow_wins: Sparse::parse(rest, preset.rules.classic)?,
        })
    }

    /// The file for these codes, one for each page. Gives `None` if a code is too long.
    pub fn assemble(model: &Model, codes: &[Vec<u8>], slow_wins: &[u8]) -> Option<Vec<u8>> {
        let model = model.to_bytes();
        let mut bytes = [OPENING, &(model.len() as u32).to_le_bytes(), &model].concat();
        let mut offset = 0;
        for codes in codes.chunks(PAGES_PER_OFFSET) {
            bytes.extend(u32::try_from(offset).ok()?.to_le_bytes());
            offset += codes.iter().map(Vec::len).sum::<usize>();
        }
        for code in codes {
            bytes.extend(u16::try_from(code.len()).ok()?.to_le_bytes());
        }
        bytes.extend(codes.iter().flatten().chain(slow_wins));
        Some(bytes)
    }

    fn decode(&self, section: &Section, page: usize) -> Vec<u8> {
        let number = section.first_page + page;
        let skipped = self.lengths[number - number % PAGES_PER_OFFSET..number].iter();
        let offset = u32::from_le_bytes(self.offsets[number / PAGES_PER_OFFSET]) as usize;
        let start = offset + skipped.map(length).sum::<usize>();
        let mut decoder = Decoder::new(&self.codes[start..][..length(&self.lengths[number])]);
        dispatch!(Level::best(), cpu => cpu.run(#[inline(always)] || {
            section.walk(page, #[inline(always)] |_, _, context| decoder.get(&self.model, context))
        }))
    }
}

fn length(bytes: &[u8; 2]) -> usize {
    u16::from_le_bytes(*bytes).into()
}

/// Reads a book, and keeps the pages that it has decoded.
pub struct BookReader {
    book: &'static Book,
    pages: HashMap<usize, Vec<u8>>,
    /// How many pages are kept at most. Each takes a kilobyte or two.
    room: usize,
}

impl BookReader {
    pub fn new(book: &'static Book, room: usize) -> Self {
        Self {
            book,
            pages: HashMap::new(),
            room,
        }
    }

    /// Whether the mover wins, if the book holds the board.
    pub fn is_won(&mut self, board: Board) -> Option<bool> {
        self.byte(board, Fact::Win).map(|byte| byte != 0)
    }

    /// The plies in which the mover loses, if he does and the book has them.
    pub fn loss_plies(&mut self, board: Board) -> Option<u32> {
        Some(2 * u32::from(self.byte(board, Fact::Loss)?.checked_sub(1)?))
    }

    /// Whether the book would have the plies of a loss here, and has none.
    pub(crate) fn is_not_lost(&mut self, board: Board) -> bool {
        self.byte(board, Fact::Loss) == Some(0)
    }

    /// The distance of a loss that has [plies](Self::loss_plies). A blessed one lies beyond the limit.
    pub(crate) fn loss_distance(&mut self, board: Board) -> Option<u32> {
        let plies = self.loss_plies(board)?;
        Some(match self.byte(board, Fact::Lead)? {
            CURSED => CURSED.into(),
            lead => plies - u32::from(lead),
        })
    }

    /// The distance of a win of the opening. A cursed one lies beyond the limit.
    pub(crate) fn win_distance(&mut self, board: Board) -> Option<u32> {
        let slow_wins = &self.book.slow_wins;
        let is_won = self.is_won(board)? && board.own_hand() > 0;
        is_won.then(|| slow_wins.get(board).map_or(1, u32::from))
    }

    fn byte(&mut self, board: Board, fact: Fact) -> Option<u8> {
        let mut sections = self.book.sections.iter();
        let section =
            sections.find(|it| it.has_plies() == (fact != Fact::Win) && it.holds(board))?;
        let (page, place) = section.locate(board);
        if self.pages.len() > self.room {
            self.pages.clear();
        }
        let answers = self.pages.entry(section.first_page + page);
        let answers = answers.or_insert_with(|| self.book.decode(section, page));
        Some(
            answers[place
                + if fact == Fact::Lead {
                    answers.len() / 2
                } else {
                    0
                }],
        )
    }
}
