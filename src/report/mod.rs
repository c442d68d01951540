//! A review as text, as JSON and as a web page.

mod annotation;
mod html;
mod json;
mod summary;
mod text;
mod value;
mod wording;

pub(crate) use annotation::{annotated, remove_review, with_values};
pub(crate) use html::{HtmlReport, ReviewView};
pub(crate) use json::write_json;
pub(crate) use summary::{write_summary, write_summary_json};
pub(crate) use text::write_text;
pub(crate) use value::ShownValue;
