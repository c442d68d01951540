//! What can be wrong with a file of the tables.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mylly_rules::Mix;

/// A file of the tables is missing, cut, damaged or out of reach. The message names it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", .0.0.display(), .0.1)]
pub struct TableError(Arc<(PathBuf, Problem)>);

/// A bare `mylly solve` would set about the whole of `standard`, whatever the folder holds.
const REMEDY: &str =
    "`mylly solve` makes it, given the --rules and other flags that made its folder";

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("the file is missing; {REMEDY}")]
    Missing,
    #[error("there is no such folder")]
    NoFolder,
    #[error("{0}")]
    Io(io::Error),
    #[error("this is not a file of mylly's tables")]
    Foreign,
    #[error("the file has format version {0}, which this release cannot read")]
    Version(u32),
    #[error("the file is cut short; {REMEDY}")]
    Cut,
    #[error("the file is damaged ({0}); {REMEDY}")]
    Damaged(&'static str),
    #[error("the file is for the rules `{0}`, not `{1}`")]
    OtherRules(Mix, Mix),
    #[error(
        "the index is for the rules `{0}`, and the tables beside it for `{1}`; delete it, and then {REMEDY}"
    )]
    StrayIndex(Mix, Mix),
    #[error("the file is for rules that this release has no tables for")]
    UnknownRules,
    #[error("the file holds another table than its name says")]
    Misnamed,
    #[error("the file goes up to {0} men a side, and the index promises {1}")]
    TooFewMen(u32, u32),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Io(error),
        }
    }
}

impl Problem {
    pub fn at(self, path: &Path) -> TableError {
        TableError(Arc::new((path.to_owned(), self)))
    }
}

impl TableError {
    /// Whether the file belongs to other rules or another release, and so is not ours to replace.
    #[doc(hidden)]
    pub fn is_of_other_tables(&self) -> bool {
        use Problem::{OtherRules, StrayIndex, UnknownRules, Version};
        matches!(
            self.0.1,
            OtherRules(..) | StrayIndex(..) | UnknownRules | Version(_)
        )
    }

    /// Whether the file does not even begin as mylly's tables do.
    #[doc(hidden)]
    pub fn is_foreign(&self) -> bool {
        matches!(self.0.1, Problem::Foreign)
    }

    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.0.0
    }
}
