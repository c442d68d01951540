//! Why a solve stops.

use std::io;
use std::path::PathBuf;

use mylly_engine::tables::TableError;
use mylly_rules::{Mix, Rules};

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error("the rules `{0}` cannot be solved: with {1}, {2}")]
    Unsolvable(Rules, String, &'static str),
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    #[error("{}: another `mylly solve` is writing to this folder", .0.display())]
    Busy(PathBuf),
    #[error("{}: the folder has tables for the rules `{}`; give these rules a folder of their own", .0.display(), .1)]
    OtherRules(PathBuf, Mix),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the solver cannot go on: {0}")]
    System(#[from] io::Error),
}
