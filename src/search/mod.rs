//! Finds the best move: alpha-beta, its tables, its clock and its threads.

mod alpha_beta;
mod blend;
mod clock;
mod control;
mod draws;
mod eval_cache;
mod hash_table;
mod limits;
mod move_lists;
mod move_loop;
mod ordering;
mod params;
mod probing;
mod quiescence;
mod regional;
mod report;
mod root;
mod score;
#[cfg(test)]
mod tests;
mod threads;
mod tree;
mod worker;

pub use control::Control;
pub use limits::Limits;
pub use report::{Line, Report};
pub(crate) use threads::{Request, Searcher};
