//! A review as text, as JSON and as a web page.

mod html;
mod json;
mod text;
mod wording;

pub(crate) use html::HtmlReport;
pub(crate) use json::write_json;
pub(crate) use text::write_text;
pub(crate) use wording::explain_outcome;
