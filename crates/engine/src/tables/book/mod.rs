//! The book says whether the mover wins in the first plies of placing. That of `standard` also has
//! six men or more against three, and how fast six men beat four. A book may end with a
//! *repertoire*, which follows the dangerous drawn lines further.
//!
//! Its file has a model, the length of each page's code, the codes, and the repertoire.

pub mod repertoire;
pub mod sections;

use std::collections::HashMap;

use mylly_rules::util::cpu::{Cpu, Level, dispatch};
use mylly_rules::{Board, Preset};
use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::multi::length_data;
use nom::number::complete::le_u32;

use self::repertoire::Repertoire;
use self::sections::{CONTEXTS, Section, sections};
use super::format::coder::{Decoder, Model};

/// The magic word and the version.
const OPENING: &[u8] = b"MYLLYBK\n\x01\0\0\0";

/// The place of every so-manyth code is stored. Those between are found by adding up lengths.
const PAGES_PER_OFFSET: usize = 128;

pub struct Book {
    sections: Vec<Section>,
    model: Model,
    offsets: &'static [[u8; 4]],
    lengths: &'static [[u8; 2]],
    codes: &'static [u8],
    repertoire: Repertoire,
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
            repertoire: Repertoire::parse(rest, preset.rules)?,
        })
    }

    /// The file for these codes, one for each page. Gives `None` if one is too long.
    pub fn assemble(model: &Model, codes: &[Vec<u8>], repertoire: &[u8]) -> Option<Vec<u8>> {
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
        bytes.extend(codes.iter().flatten().chain(repertoire));
        Some(bytes)
    }

    fn decode(&self, section: &Section, page: usize) -> Vec<u8> {
        let number = section.first_page + page;
        let skipped = self.lengths[number - number % PAGES_PER_OFFSET..number].iter();
        let offset = u32::from_le_bytes(self.offsets[number / PAGES_PER_OFFSET]) as usize;
        let start = offset + skipped.map(length).sum::<usize>();
        let mut decoder = Decoder::new(&self.codes[start..][..length(&self.lengths[number])]);
        dispatch!(Level::best(), cpu => cpu.run(#[inline(always)] || {
            section.walk(page, #[inline(always)] |_, context| decoder.get(&self.model, context))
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
    /// How many pages are kept at most. Each takes up to a kilobyte.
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
        self.byte(board, false).map(|byte| byte != 0)
    }

    /// Like [`Repertoire::answer`].
    pub fn answer(&self, board: Board) -> Option<Board> {
        self.book.repertoire.answer(board)
    }

    /// The plies in which the mover loses, if he does and the book has them.
    pub fn loss_plies(&mut self, board: Board) -> Option<u32> {
        Some(2 * u32::from(self.byte(board, true)?.checked_sub(1)?))
    }

    /// Whether the book would have the plies of a loss here, and has none.
    pub(crate) fn is_not_lost(&mut self, board: Board) -> bool {
        self.byte(board, true) == Some(0)
    }

    fn byte(&mut self, board: Board, distance: bool) -> Option<u8> {
        let mut sections = self.book.sections.iter();
        let section =
            sections.find(|section| section.has_distances() == distance && section.holds(board))?;
        let (page, place) = section.locate(board);
        if self.pages.len() > self.room {
            self.pages.clear();
        }
        let answers = self.pages.entry(section.first_page + page);
        Some(answers.or_insert_with(|| self.book.decode(section, page))[place])
    }
}
