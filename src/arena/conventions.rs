//! The ways of playing a match that have changed from one release to the next.

use serde::{Deserialize, Serialize};

/// A match keeps the conventions that it began with, so that all its games measure the same thing.
/// The default is that of settings in formats 1 and 2, which do not list any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Conventions {
    /// Random openings that are already decided are passed over.
    pub(crate) level_openings: bool,
    /// The referee allows no move that one of the dialects lacks.
    pub(crate) common_rules: bool,
    /// A clock starts at its base plus one increment.
    pub(crate) first_increment: bool,
    /// `--draw` waits for the end of placing, and counts afresh from each placement or capture.
    pub(crate) quiet_draws: bool,
    /// Engines do not find the user's tables and trained networks by themselves.
    pub(crate) hides_users_files: bool,
    /// `cmd` starts from the current folder rather than from `dir`. This and the next are stored
    /// as `legacy` in `programs.json`.
    #[serde(skip)]
    pub(crate) cmd_from_current_folder: bool,
    /// Sanmill keeps the depth and the time that it sets itself.
    #[serde(skip)]
    pub(crate) sanmill_keeps_limits: bool,
}

impl Conventions {
    /// Those of a new match.
    pub(crate) const CURRENT: Self = Self {
        level_openings: true,
        common_rules: true,
        first_increment: true,
        quiet_draws: true,
        hides_users_files: true,
        cmd_from_current_folder: false,
        sanmill_keeps_limits: false,
    };
}
