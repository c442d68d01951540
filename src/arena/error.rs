//! Why a match cannot go on, or be read.

use std::path::{Path, PathBuf};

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
    pub(super) fn file(action: &'static str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::File {
            action,
            path: path.to_owned(),
            cause,
        }
    }
}
