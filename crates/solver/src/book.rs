//! Makes the books that ship with mylly, from whole tables.

use mylly_engine::tables::book::sections::{CONTEXTS, Fact, Section, sections};
use mylly_engine::tables::book::sparse::Sparse;
use mylly_engine::tables::book::{Book, CURSED, QUIET_LIMIT};
use mylly_engine::tables::format::coder::{Encoder, Model};
use mylly_engine::tables::{Prober, TableError, Tables};
use mylly_rules::{Board, Position, Preset};
use rayon::prelude::*;

/// The book's bytes, or `None` if these are not the tables of the whole game under `preset`, with
/// the default quiet limit.
pub fn extract_book(tables: &Tables, preset: Preset) -> Result<Option<Vec<u8>>, TableError> {
    let rules = preset.rules;
    let start = Position::start(&rules).board();
    let is_whole = |it: &Prober| it.has_distances(start.into()) && it.quiet_limit() == QUIET_LIMIT;
    let Some(prober) = tables.prober(&rules).filter(is_whole) else {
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
    let (pages, slow_wins): (Vec<_>, Vec<_>) = read.collect::<Result<_, _>>()?;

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
    let slow_wins = Sparse::to_bytes(slow_wins.into_iter().flatten(), &preset.rules.classic);
    Ok(Book::assemble(&model, &codes, &slow_wins))
}

/// The context and the byte of each symbol, and the wins with men in hand whose distance is not 1.
type Page = (Vec<(u16, u8)>, Vec<(Board, u8)>);

fn read_page(prober: &mut Prober, section: &Section, page: usize) -> Result<Page, TableError> {
    const { assert!(CONTEXTS <= 1 << 16) };
    let (mut symbols, mut slow_wins, mut failure) = (Vec::new(), Vec::new(), Ok(()));
    let mut read = |board: Board, fact| {
        Ok(match fact {
            Fact::Win => {
                let is_won = prober.is_won(board)?;
                if is_won && board.own_hand() > 0 {
                    let distance = prober
                        .distance(board.into())?
                        .map_or(CURSED, |it| it.plies as u8);
                    slow_wins.extend((distance != 1).then_some((board, distance)));
                }
                u8::from(is_won)
            }
            Fact::Loss => (prober.loss_plies(board)?).map_or(0, |plies| (plies / 2 + 1) as u8),
            Fact::Lead => {
                let both = prober
                    .loss_plies(board)?
                    .zip(prober.loss_distance(board.into())?);
                both.map_or(CURSED, |(plies, distance)| (plies - distance) as u8)
            }
        })
    };
    section.walk(page, |board, fact, context| {
        let byte = read(board, fact)
            .map_err(|error| failure = Err(error))
            .unwrap_or(0);
        symbols.push((context as u16, byte));
        byte
    });
    failure.map(|()| (symbols, slow_wins))
}
