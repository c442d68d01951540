//! What is shown in a browser, and the same as text and JSON.

#[cfg(feature = "gui")]
mod gui;
mod report;

#[cfg(feature = "gui")]
pub(crate) use gui::{Given, Gui, Server, Setup};
pub(crate) use report::{
    HtmlReport, annotated, explain_outcome, remove_review, with_values, write_json, write_summary,
    write_summary_json, write_text,
};
