//! The book's file: a model, the length of each page's code, and the codes.

use std::collections::HashMap;

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::multi::length_data;
use nom::number::complete::le_u32;

use super::sections::{CONTEXTS, Section, sections};
use crate::cpu::{Cpu, Level, dispatch};
use crate::rules::Board;
use crate::tables::coder::Decoder;
use crate::tables::model::Model;

/// The magic word and the version.
const OPENING: &[u8] = b"MYLLYBK\n\x01\0\0\0";

/// The place of every so-manyth code is stored. Those between are found by adding up lengths.
const PAGES_PER_OFFSET: usize = 128;

pub(super) struct Book {
    sections: Vec<Section>,
    model: Model,
    offsets: &'static [[u8; 4]],
    lengths: &'static [u8],
    codes: &'static [u8],
}

impl Book {
    pub(super) fn parse(bytes: &'static [u8]) -> Option<Self> {
        let sections = sections();
        let pages: usize = sections.iter().map(Section::pages).sum();
        let offsets = take(4 * pages.div_ceil(PAGES_PER_OFFSET));
        let mut parts = (
            tag(OPENING),
            length_data(le_u32::<_, ()>),
            offsets,
            take(pages),
        );
        let (codes, (_, model, offsets, lengths)) = parts.parse(bytes).ok()?;
        let (model, offsets) = (Model::parse(model, CONTEXTS)?, offsets.as_chunks().0);
        Some(Self {
            sections,
            model,
            offsets,
            lengths,
            codes,
        })
    }

    /// The file for these codes, one for each page. Gives `None` if one is too long.
    pub(super) fn assemble(model: &Model, codes: &[Vec<u8>]) -> Option<Vec<u8>> {
        let model = model.to_bytes();
        let mut bytes = [OPENING, &(model.len() as u32).to_le_bytes(), &model].concat();
        let mut offset = 0;
        for codes in codes.chunks(PAGES_PER_OFFSET) {
            bytes.extend(u32::try_from(offset).ok()?.to_le_bytes());
            offset += codes.iter().map(Vec::len).sum::<usize>();
        }
        for code in codes {
            bytes.push(code.len().try_into().ok()?);
        }
        bytes.extend(codes.iter().flatten());
        Some(bytes)
    }

    fn decode(&self, section: &Section, page: usize) -> Vec<bool> {
        let number = section.first_page + page;
        let skipped = self.lengths[number - number % PAGES_PER_OFFSET..number].iter();
        let offset = u32::from_le_bytes(self.offsets[number / PAGES_PER_OFFSET]) as usize;
        let start = offset + skipped.map(|&len| usize::from(len)).sum::<usize>();
        let mut decoder = Decoder::new(&self.codes[start..][..self.lengths[number].into()]);
        dispatch!(Level::best(), cpu => cpu.run(#[inline(always)] || {
            section.walk(page, #[inline(always)] |_, context| decoder.get(&self.model, context) != 0)
        }))
    }
}

/// Reads a book, and keeps the pages that it has decoded.
pub(super) struct Reader<'a> {
    book: &'a Book,
    pages: HashMap<usize, Vec<bool>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(book: &'a Book) -> Self {
        Self {
            book,
            pages: HashMap::new(),
        }
    }

    /// Whether the mover wins, if the book holds the board.
    pub(super) fn is_won(&mut self, board: Board) -> Option<bool> {
        let section = self
            .book
            .sections
            .iter()
            .find(|section| section.holds(board))?;
        let (page, place) = section.locate(board);
        let answers = self.pages.entry(section.first_page + page);
        Some(answers.or_insert_with(|| self.book.decode(section, page))[place])
    }
}
