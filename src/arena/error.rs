//! Why a match cannot be played or read.

use std::path::Path;

use mylly::client::ClientError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    /// The flags describe no match that can be played.
    #[error("{0}")]
    Usage(String),
    #[error("engine {name}: {cause}")]
    Engine { name: String, cause: ClientError },
    #[error("{0}")]
    Refused(String),
}

impl ArenaError {
    pub(super) fn file(action: &str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| format!("cannot {action} {}: {cause}", path.display()).into()
    }
}

impl From<String> for ArenaError {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}
