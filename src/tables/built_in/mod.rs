//! Exact knowledge inside the program, for users who have no tables.
//!
//! It has two parts. Tables of up to five men a side give distances. The *book* says whether the
//! mover wins in the first plies of placing, and with six men or more against three; and how fast
//! six men beat four.

mod book;
mod extract;
mod knowledge;
mod sections;

use std::sync::LazyLock;

pub(crate) use extract::extract_book;
pub(crate) use knowledge::{BuiltIn, Knowledge};

use self::book::Book;
use super::{Index, Prober, TableSet};
use crate::rules::Rules;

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

static BOOK: LazyLock<Book> =
    LazyLock::new(|| Book::parse(asset!("book.bin").1).expect("the built-in book is sound"));

impl BuiltIn {
    /// `None` if nothing that is built in holds under `rules`.
    pub(crate) fn under(rules: &Rules) -> Option<Self> {
        Some(Self::new(
            Prober::under(std::slice::from_ref(&TABLES), rules)?,
            &BOOK,
        ))
    }
}

#[cfg(test)]
pub(crate) fn built_in_tables() -> &'static TableSet {
    &TABLES
}

#[cfg(test)]
pub(crate) fn book_says_won(board: crate::rules::Board) -> Option<bool> {
    book::Reader::new(&BOOK).is_won(board)
}

#[cfg(test)]
pub(crate) fn book_loss_plies(board: crate::rules::Board) -> Option<u32> {
    book::Reader::new(&BOOK).loss_plies(board)
}
