//! Makes the book from the whole game's tables.

use rayon::prelude::*;

use super::book::Book;
use super::sections::{CONTEXTS, Section, sections};
use crate::rules::{Game, Rules};
use crate::tables::coder::Encoder;
use crate::tables::model::Model;
use crate::tables::{Prober, TableError, Tablebase};

/// The book's bytes, or `None` if these are not the tables of the whole game under `standard`.
pub(crate) fn extract_book(tables: &Tablebase) -> Result<Option<Vec<u8>>, TableError> {
    let rules = Rules::STANDARD;
    let start = Game::new(rules).position().board();
    if !tables
        .prober(&rules)
        .is_some_and(|prober| prober.covers(start))
    {
        return Ok(None);
    }
    let sections = sections();
    let pages = sections
        .iter()
        .flat_map(|section| (0..section.pages()).map(move |page| (section, page)));
    let pages: Vec<_> = pages.collect();
    let new_prober = || Prober::new(tables, rules);
    let read = pages
        .par_iter()
        .map_init(new_prober, |prober, &(section, page)| {
            read_page(prober, section, page)
        });
    let pages = read.collect::<Result<Vec<_>, _>>()?;

    let mut counts = vec![[0; 256]; CONTEXTS];
    for &symbol in pages.iter().flatten() {
        counts[usize::from(symbol / 2)][usize::from(symbol % 2)] += 1;
    }
    let model = Model::fit(&counts);
    let shares = model.shares();
    let encode = |symbols: &Vec<u16>| {
        let mut code = Vec::new();
        let mut encoder = Encoder::new(&mut code);
        for &symbol in symbols {
            encoder.put(&shares, usize::from(symbol / 2), (symbol % 2) as u8);
        }
        encoder.finish();
        code
    };
    Ok(Book::assemble(
        &model,
        &pages.par_iter().map(encode).collect::<Vec<_>>(),
    ))
}

/// For each stored board of a page, twice its context, plus one if it is won.
fn read_page(prober: &mut Prober, section: &Section, page: usize) -> Result<Vec<u16>, TableError> {
    const { assert!(2 * CONTEXTS <= 1 << 16) };
    let (mut symbols, mut failure) = (Vec::new(), Ok(()));
    section.walk(page, |board, context| {
        let won = prober.is_won(board).map_err(|error| failure = Err(error)) == Ok(true);
        symbols.push(2 * context as u16 + u16::from(won));
        won
    });
    failure.map(|()| symbols)
}
