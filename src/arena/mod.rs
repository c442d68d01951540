//! Play between engines.
//!
//! [`Settings`] and the openings fix a schedule. A [`Match`] plays it with our rules as the
//! referee, and appends each game to a journal. A [`Report`] sums up any number of journals.

mod build;
mod clock;
pub(crate) mod conformance;
mod entrant;
mod journal;
mod openings;
mod programs;
mod record;
mod referee;
mod report;
mod runner;
mod schedule;
mod settings;
mod stats;
mod stored;
mod tally;

use std::path::{Path, PathBuf};

pub(crate) use journal::FILE_NAME as JOURNAL_NAME;
pub(crate) use openings::{Book, MAX_RANDOM_PLIES};
pub(crate) use record::Record;
pub(crate) use report::{Figures, Report};
pub(crate) use runner::{Match, Progress};
pub(crate) use schedule::{MAX_GAMES, Shard};
pub(crate) use settings::Settings;
pub(crate) use stats::{Sprt, Verdict};

use crate::client::ClientError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("cannot {action} {}: {cause}", path.display())]
    File {
        action: &'static str,
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error("{}, line {line}: {cause}", path.display())]
    Line {
        path: PathBuf,
        line: usize,
        cause: String,
    },
    #[error("engine {name}: {cause}")]
    Engine { name: String, cause: ClientError },
    #[error("{0}")]
    Refused(String),
}

impl ArenaError {
    fn file(action: &'static str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::File {
            action,
            path: path.to_owned(),
            cause,
        }
    }
}
