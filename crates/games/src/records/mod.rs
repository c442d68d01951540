//! People's games: reading them as they are really saved, and writing them.

mod json;
pub(crate) mod lexer;
mod read;
mod record;
mod sanmill_report;
mod tags;
mod variant;
mod write;

pub(crate) use json::GameJson;
pub(crate) use read::{Lookahead, line_below, lines_of, pausing_lines_of};
pub use read::{RecordEvent, RecordReader, Remark};
pub use record::{AnnotatedMove, BOOK_COMMENT, GameResult, Record, move_label};
pub(crate) use tags::begins_with_tag;
pub use tags::termination_tags;
pub(crate) use variant::{rules_stated_as, sanmill_id, stated_rules};
pub use write::RecordFormat;
