//! The files, from a position's cell down to the bytes. `docs/table-format.md` describes them.

pub(crate) mod axes;
pub(super) mod block;
pub(crate) mod classes;
pub(super) mod coder;
pub(super) mod codings;
pub(super) mod countdown;
pub(super) mod extent;
pub(super) mod header;
pub(super) mod id;
pub(super) mod index;
pub(super) mod layout;
pub(super) mod model;
pub(super) mod opening;
mod record;
pub(super) mod table;
pub(super) mod writer;
