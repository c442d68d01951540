//! Makes the books that ship with mylly, from whole tables.

mod extract;
mod sound_lines;

pub use extract::extract_book;
pub use sound_lines::sound_lines;
