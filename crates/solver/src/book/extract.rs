//! Makes the book from the whole game's tables.

use mylly_engine::tables::book::Book;
use mylly_engine::tables::book::repertoire::Repertoire;
use mylly_engine::tables::book::sections::{CONTEXTS, Section, sections};
use mylly_engine::tables::format::coder::{Encoder, Model};
use mylly_engine::tables::{Prober, TableError, Tables};
use mylly_rules::{Position, Preset, Rules};
use rayon::prelude::*;

use super::sound_lines;

/// For [`sound_lines`]. The crate has room for a few repertoires, so they go to the sets in which
/// the search loses most drawn openings. The fewer of those there are, the further the lines can go.
fn least_risk(preset: Preset) -> Option<f32> {
    match preset.name {
        "twelve" => Some(1.0 / 1200.0),
        "morabaraba" => Some(1.0 / 800.0),
        "noflying" => Some(1.0 / 300.0),
        _ => None,
    }
}

/// The book's bytes, or `None` if these are not the tables of the whole game under `preset`.
pub fn extract_book(tables: &Tables, preset: Preset) -> Result<Option<Vec<u8>>, TableError> {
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
        let mut encoder = Encoder::new(&shares, &mut code);
        for &(context, byte) in symbols {
            encoder.put(context.into(), byte);
        }
        encoder.finish();
        code
    };
    let codes: Vec<_> = pages.par_iter().map(encode).collect();
    let repertoire = extract_repertoire(&prober, preset)?;
    Ok(Book::assemble(&model, &codes, &repertoire))
}

fn extract_repertoire(prober: &Prober, preset: Preset) -> Result<Vec<u8>, TableError> {
    let Some(least_risk) = least_risk(preset) else {
        return Ok(Vec::new());
    };
    let network = mylly_host::ASSETS.evaluator(preset);
    let network = network.expect("each classic set has a built-in network");
    let answers = sound_lines(prober, &network, least_risk)?;
    Ok(Repertoire::to_bytes(&answers, &preset.rules))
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
