//! Exact knowledge inside the program, for users who have no tables.
//!
//! It has two parts. Tables of up to five men a side give distances. The *book* says whether the
//! mover wins in the first plies of placing, and with six men or more against three; and how fast
//! six men beat four. Those are for `standard`. Other rules have a book of the first plies.
//! A book may end with a *repertoire*, which follows the dangerous drawn lines further.

mod book;
mod danger;
mod extract;
mod knowledge;
mod repertoire;
mod sections;
mod sound_lines;

use std::sync::{LazyLock, OnceLock};

pub(crate) use extract::extract_book;
pub(crate) use knowledge::{BuiltIn, Knowledge};
#[cfg(test)]
pub(crate) use sound_lines::sound_lines;

use self::book::Book;
use super::{Extent, Index, Prober, TableSet};
use crate::rules::{Classic, Preset, Rules};

macro_rules! book {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../../assets/books/", $name, ".bin")),
        )
    };
}

macro_rules! asset {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../../assets/tables/", $name)),
        )
    };
}

static TABLES: LazyLock<TableSet> = LazyLock::new(|| {
    static FILES: [(&str, &[u8]); 6] = [
        asset!("wins-00-3.mtb"),
        asset!("wins-00-4.mtb"),
        asset!("wins-00-5.mtb"),
        asset!("losses-00-3.mtb"),
        asset!("losses-00-4.mtb"),
        asset!("losses-00-5.mtb"),
    ];
    let index = Index::parse(asset!("index.mtb").1).expect("the built-in index is sound");
    TableSet::of_built_in(index, &FILES)
});

fn book(preset: Preset) -> Option<&'static Book> {
    static FILES: [(&str, &[u8]); 6] = [
        book!("standard"),
        book!("mylly"),
        book!("noflying"),
        book!("morabaraba"),
        book!("twelve"),
        book!("lasker"),
    ];
    static READ: [OnceLock<Book>; FILES.len()] = [const { OnceLock::new() }; _];
    let mut files = FILES.iter().zip(&READ);
    let ((_, bytes), read) = files.find(|((name, _), _)| *name == preset.name)?;
    Some(read.get_or_init(|| Book::parse(bytes, preset).expect("a built-in book is sound")))
}

impl BuiltIn {
    /// `None` if nothing that is built in holds under `rules`.
    pub(crate) fn under(rules: &Rules) -> Option<Self> {
        let (classic, standard) = (rules.as_classic()?, &Classic::STANDARD);
        let like_standard = Extent::whole(standard).valid_under(standard, classic);
        let endings = like_standard.and(Some(Preset::STANDARD)).and_then(book);
        let opening = Preset::of(rules)
            .and_then(book)
            .or_else(|| endings.filter(|_| like_standard.is_some_and(|valid| valid.placing > 0)));
        let prober = Prober::under(std::slice::from_ref(&TABLES), rules);
        let prober = prober.or_else(|| opening.map(|_| Prober::of_nothing(&TABLES, *classic)))?;
        Some(Self::new(prober, opening, endings))
    }
}

#[cfg(test)]
pub(crate) fn built_in_tables() -> &'static TableSet {
    &TABLES
}

#[cfg(test)]
pub(crate) fn book_says_won(rules: &Rules, board: crate::rules::Board) -> Option<bool> {
    book::Reader::new(book(Preset::of(rules)?)?).is_won(board)
}

#[cfg(test)]
pub(crate) fn book_loss_plies(board: crate::rules::Board) -> Option<u32> {
    book::Reader::new(book(Preset::STANDARD)?).loss_plies(board)
}
