//! Finds the best move: alpha-beta, its tables, its clock and its threads.

mod alpha_beta;
mod blend;
mod control;
mod draws;
mod eval_cache;
mod hash_table;
mod limits;
mod move_lists;
mod ordering;
mod probing;
mod pruning;
mod regional;
mod report;
mod root;
mod score;
mod threads;
mod time_manager;
mod tree;
mod worker;

pub use control::Control;
pub use limits::Limits;
pub use report::{Line, Report};
pub use threads::{Request, Searcher};
