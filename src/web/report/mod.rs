//! A review as text, as JSON and as a web page.

mod annotation;
mod html;
mod json;
mod summary;
mod text;
mod wording;

pub(crate) use annotation::{annotated, remove_review, with_values};
pub(super) use html::GameView;
pub(crate) use html::HtmlReport;
pub(crate) use json::write_json;
pub(crate) use summary::{write_summary, write_summary_json};
pub(crate) use text::write_text;
pub(crate) use wording::explain_outcome;
