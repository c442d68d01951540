//! Solved values on disk. `docs/tables.md` describes them.
//!
//! A file belongs to one number of men of one side, the *owner*. For each class of his men under
//! the symmetries it holds a *cube*, with a cell for each set of the other side, the *guest*.
//! Two things are stored: whether the owner wins when he is to move, and, with all men placed, in
//! how many plies the guest loses when he is to move. The rest follows by looking one ply ahead.
//! Those values know no quiet limit. Two more kinds of file say which wins the limit takes away,
//! and how far the other losses are from the next capture.

pub mod book;
mod error;
pub mod format;
mod probe;

pub use error::{Problem, TableError};
pub use format::axes::Axes;
pub use format::classes::Classes;
pub use format::codings::NOT_LOST;
pub use format::extent::Extent;
pub use format::header::{Count, Header};
pub use format::id::{EXTENSION, TableId, TableKind};
pub use format::index::{INDEX_FILE, Index};
pub use format::layout::Layout;
pub use format::table::{Bytes, Table};
pub use format::{axes, classes};
pub use probe::distance::Distance;
pub use probe::prober::Prober;
pub(crate) use probe::prober::{MoveValues, shown};
pub use probe::set::TableSet;
pub use probe::tables::Tables;
