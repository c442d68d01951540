//! What people read, in their own language.
//!
//! Each language is a Fluent file in `locales/`. Code says a [`Phrase`], which is a message's name
//! with its arguments. The page words it in its user's language, and all else in English.

mod catalogue;
mod faults;
mod phrase;
mod rules;
#[cfg(test)]
mod tests;

pub use catalogue::Catalogue;
pub use faults::fault_phrase;
pub(crate) use faults::illegal_phrase;
pub use phrase::Phrase;
pub(crate) use rules::outcome_phrase;
