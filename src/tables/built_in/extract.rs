//! Makes the book from the whole game's tables.

use rayon::prelude::*;

use super::book::Book;
use super::sections::{CONTEXTS, Section, sections};
use crate::rules::{Position, Preset, Rules};
use crate::tables::format::coder::Encoder;
use crate::tables::format::model::Model;
use crate::tables::{Prober, TableError, Tablebase};

/// The book's bytes, or `None` if these are not the tables of the whole game under `preset`.
pub(crate) fn extract_book(
    tables: &Tablebase,
    preset: Preset,
) -> Result<Option<Vec<u8>>, TableError> {
    let rules = Rules::of(preset.rules);
    let start = Position::start(&rules).board();
    let Some(prober) = tables.prober(&rules).filter(|it| it.covers(start)) else {
        return Ok(None);
    };
    let sections = sections(preset);
    let pages_of = |section| (0..Section::pages(section)).map(move |page| (section, page));
    let pages: Vec<_> = sections.iter().flat_map(pages_of).collect();
    let new_prober = || prober.with_new_caches();
    let read = pages
        .par_iter()
        .map_init(new_prober, |prober, &(section, page)| {
            read_page(prober, section, page)
        });
    let pages = read.collect::<Result<Vec<_>, _>>()?;

    let mut counts = vec![[0; 256]; CONTEXTS];
    for &(context, byte) in pages.iter().flatten() {
        counts[usize::from(context)][usize::from(byte)] += 1;
    }
    let model = Model::fit(&counts);
    let shares = model.shares();
    let encode = |symbols: &Vec<(u16, u8)>| {
        let mut code = Vec::new();
        let mut encoder = Encoder::new(&mut code);
        for &(context, byte) in symbols {
            encoder.put(&shares, context.into(), byte);
        }
        encoder.finish();
        code
    };
    let codes: Vec<_> = pages.par_iter().map(encode).collect();
    Ok(Book::assemble(&model, &codes))
}

/// The context and the byte of each stored board of a page.
fn read_page(
    prober: &mut Prober,
    section: &Section,
    page: usize,
) -> Result<Vec<(u16, u8)>, TableError> {
    const { assert!(CONTEXTS <= 1 << 16) };
    let (mut symbols, mut failure) = (Vec::new(), Ok(()));
    section.walk(page, |board, context| {
        let byte = if section.has_distances() {
            prober
                .loss_plies(board)
                .map(|plies| plies.map_or(0, |plies| (plies / 2 + 1) as u8))
        } else {
            prober.is_won(board).map(u8::from)
        };
        let byte = byte.map_err(|error| failure = Err(error)).unwrap_or(0);
        symbols.push((context as u16, byte));
        byte
    });
    failure.map(|()| symbols)
}
