//! The files, from a position's cell down to the bytes. `docs/table-format.md` describes them.

pub mod axes;
pub mod block;
pub mod classes;
pub mod coder;
pub mod codings;
pub mod countdown;
pub(crate) mod extent;
pub mod header;
pub mod id;
pub mod index;
pub mod layout;
pub mod table;
