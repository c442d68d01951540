//! Drives another engine, as a child process, in any dialect.
//!
//! A `process` carries lines, a `connection` makes commands and replies of them, and a [`Client`]
//! holds the conversation.

mod answer;
mod config;
mod connection;
mod error;
mod options;
mod pause;
mod process;
mod process_group;
mod sanmill;
mod search;
mod setup;
mod transcript;

pub use answer::Answer;
pub use config::ClientConfig;
pub use error::{ClientError, Fault, FaultKind};
pub use pause::PauseWatch;
pub use search::position_command;
pub use setup::Client;
