//! What is shown in a browser, and the same as text and JSON.

#[cfg(feature = "gui")]
mod gui;
mod report;

#[cfg(feature = "gui")]
pub(crate) use gui::{Given, Gui, Server, Setup};
pub(crate) use report::{HtmlReport, explain_outcome, write_json, write_text};
