//! Solved values on disk. `docs/tables.md` describes them.
//!
//! A file belongs to one number of men of one side, the *owner*. For each class of his men under
//! the symmetries it holds a *cube*, with a cell for each set of the other side, the *guest*.
//! Two things are stored: whether the owner wins when he is to move, and, with all men placed, in
//! how many plies the guest loses when he is to move. The rest follows by looking one ply ahead.

mod advice;
mod built_in;
mod error;
mod folders;
mod format;
mod probe;

pub(crate) use advice::choice::Advice;
pub(crate) use advice::in_time::is_plainly_in_time;
pub(crate) use built_in::{BuiltIn, Knowledge, extract_book};
#[cfg(test)]
pub(crate) use built_in::{book_loss_plies, book_says_won, built_in_tables, sound_lines};
pub use error::TableError;
pub(crate) use folders::{files_in, has_tables, place_of, places, read_index};
pub(crate) use format::codings::NOT_LOST;
pub(crate) use format::extent::Extent;
pub(crate) use format::header::{Count, Header};
pub(crate) use format::id::{Kind, TableId};
pub(crate) use format::index::{INDEX_FILE, Index};
pub(crate) use format::layout::Layout;
pub(crate) use format::table::Table;
pub(crate) use format::writer::{copy_table, write_index, write_table};
pub(crate) use format::{axes, classes};
pub(crate) use probe::prober::{MoveValues, Prober};
pub(crate) use probe::set::TableSet;
pub use probe::tablebase::Tablebase;
