//! Exact knowledge inside the program, for users who have no tables.
//!
//! It has two parts. Tables of up to five men a side give distances. The *book* says whether the
//! mover wins in the first plies of placing, and with six men or more against three; and how fast
//! six men beat four.

mod book;
mod extract;
mod sections;

use std::sync::LazyLock;

pub(crate) use extract::extract_book;

use self::book::{Book, Reader};
use super::folder::Tablebase;
use super::header::Index;
use super::probe::{Prober, ended, is_placed, places_as_solved};
use super::value::Wdl;
use crate::rules::{Board, Game, Move, Position};

macro_rules! asset {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../../assets/tables/", $name)),
        )
    };
}

static TABLES: LazyLock<Tablebase> = LazyLock::new(|| {
    static FILES: [(&str, &[u8]); 6] = [
        asset!("wins-00-3.mtb"),
        asset!("wins-00-4.mtb"),
        asset!("wins-00-5.mtb"),
        asset!("losses-00-3.mtb"),
        asset!("losses-00-4.mtb"),
        asset!("losses-00-5.mtb"),
    ];
    let index = Index::parse(asset!("index.mtb").1).expect("the built-in index is sound");
    Tablebase::of_built_in(index, &FILES)
});

static BOOK: LazyLock<Book> =
    LazyLock::new(|| Book::parse(asset!("book.bin").1).expect("the built-in book is sound"));

/// Those of `candidates`, which are legal moves of the game, that a search should choose from.
/// Gives `None` if nothing is known that would narrow them down.
///
/// Up to five men a side these are the best moves, as [`Prober::advise`] gives them. Elsewhere they
/// are the winning moves, if those are known, or else the moves that do not lose.
pub(crate) fn built_in_moves(game: &Game, candidates: &[Move]) -> Option<Vec<Move>> {
    let mut prober = TABLES.prober(game.rules())?;
    if let Some(advice) = prober.advise(game, candidates).ok()? {
        return Some(advice.moves);
    }
    let position = game.position();
    if !is_placed(position.board()) && !places_as_solved(game.rules()) {
        return None;
    }
    let mut known = Known {
        prober,
        book: Reader::new(&BOOK),
    };
    let after = |turn| position.after(turn, game.rules());
    let having = |moves: &[Move], test: &mut dyn FnMut(Position) -> bool| {
        let kept: Vec<_> = moves
            .iter()
            .copied()
            .filter(|&turn| test(after(turn)))
            .collect();
        Some(kept).filter(|kept| !kept.is_empty())
    };
    if let Some(last) = having(candidates, &mut |next| ended(next.board()).is_some()) {
        return Some(last);
    }
    // Only a move that is known to lose is left out.
    let safe = having(candidates, &mut |next| {
        known.is_won(next.board()) != Some(true)
    })?;
    let Some(winning) = having(&safe, &mut |next| known.is_lost(next.board())) else {
        return Some(safe).filter(|safe| safe.len() < candidates.len());
    };
    let goes_on = having(&winning, &mut |next| !allows_draw_by_rule(game, &next));
    let mut winning = goes_on.unwrap_or(winning);
    // Of the wins whose length is known, only the fastest stay. The others are captures.
    let mut plies = |turn| known.book.loss_plies(after(turn).board());
    let fastest = winning.iter().filter_map(|&turn| plies(turn)).min();
    winning.retain(|&turn| plies(turn) <= fastest);
    Some(winning)
}

/// Whether `next` ends the game by repetition or the quiet limit, or lets the reply do so.
fn allows_draw_by_rule(game: &Game, next: &Position) -> bool {
    let rules = game.rules();
    let draws = |position: &Position| {
        let plies = position.quiet_plies();
        plies >= position.board().quiet_limit(rules) || plies > 0 && game.occurrences(position) >= 2
    };
    draws(next)
        || next
            .moves(rules)
            .into_iter()
            .any(|reply| draws(&next.after(reply, rules)))
}

struct Known<'a> {
    prober: Prober<'a>,
    book: Reader<'a>,
}

impl Known<'_> {
    fn is_won(&mut self, board: Board) -> Option<bool> {
        match ended(board) {
            Some(value) => Some(value.wdl() == Wdl::Win),
            None if self.prober.covers(board) => self.prober.is_won(board).ok(),
            None => self.book.is_won(board),
        }
    }

    /// Whether the mover is known to lose.
    fn is_lost(&mut self, board: Board) -> bool {
        if self.book.loss_plies(board).is_some() {
            return true;
        }
        let rules = self.prober.rules;
        let mut moves = self.prober.moves(board).into_iter();
        moves.all(|turn| self.is_won(board.play(turn, &rules)) == Some(true))
    }
}

#[cfg(test)]
pub(crate) fn built_in_tables() -> &'static Tablebase {
    &TABLES
}

#[cfg(test)]
pub(crate) fn book_says_won(board: Board) -> Option<bool> {
    Reader::new(&BOOK).is_won(board)
}

#[cfg(test)]
pub(crate) fn book_loss_plies(board: Board) -> Option<u32> {
    Reader::new(&BOOK).loss_plies(board)
}
