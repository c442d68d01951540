//! A review as text, as JSON and as a web page.

mod annotation;
mod html;
mod json;
mod summary;
mod text;
mod value;
mod wording;

pub use annotation::{annotated, remove_review, with_values};
pub use html::HtmlReport;
pub(crate) use html::ReviewView;
pub use json::write_json;
pub use summary::{write_summary, write_summary_json};
pub use text::write_text;
pub(crate) use value::ShownValue;
