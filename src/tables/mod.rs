//! Solved values on disk. `docs/tables.md` describes the files.
//!
//! A file belongs to one number of men of one side, the *owner*. For each class of his men under
//! the symmetries it holds a *cube*, with a cell for each set of the other side, the *guest*.
//! Two things are stored: whether the owner wins when he is to move, and, with all men placed, in
//! how many plies the guest loses when he is to move. The rest follows by looking one ply ahead.

mod advice;
pub(crate) mod axes;
mod block;
mod built_in;
mod bulk;
mod cache;
pub(crate) mod classes;
mod coder;
mod codings;
mod error;
mod folder;
mod header;
mod in_time;
mod line;
mod model;
mod probe;
mod record;
mod rule_draws;
mod table;
mod writer;

pub(crate) use advice::Advice;
pub(crate) use built_in::{BuiltIn, Knowledge, extract_book};
#[cfg(test)]
pub(crate) use built_in::{book_loss_plies, book_says_won, built_in_tables};
pub(crate) use codings::NOT_LOST;
pub use error::TableError;
pub use folder::Tablebase;
pub(crate) use header::{Extent, Header, Index, Kind, TableId, Tally};
pub(crate) use in_time::is_plainly_in_time;
pub(crate) use probe::{MoveValues, Prober};
pub(crate) use table::Table;
pub(crate) use writer::{write_index, write_table};
