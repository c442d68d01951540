//! What the engine says while it searches.

#![deny(missing_docs)]

use crate::search::Report;

/// Something that a running search has to say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An iteration is complete, or the search was cut short.
    Progress(&'a Report),
    /// Something is wrong, and the search goes on without it.
    Fault(&'a str),
}
