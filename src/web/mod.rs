//! What is shown in a browser, and the same as text and JSON.

mod report;

pub(crate) use report::{HtmlReport, explain_outcome, write_json, write_text};
