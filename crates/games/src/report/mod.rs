//! A review as text, as JSON and as a web page.

mod annotation;
mod html;
mod json;
mod summary;
mod text;
pub(crate) mod wording;

pub use annotation::{annotated, remove_review, with_values};
pub use html::HtmlReport;
pub(crate) use html::ReviewView;
pub(crate) use json::ShownValue;
pub use json::write_json;
pub use summary::{write_summary, write_summary_json};
pub use text::write_text;
