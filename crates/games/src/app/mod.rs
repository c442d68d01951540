//! The logic of the board, as a state machine that touches no file, process, thread or clock.
//!
//! A driver gives the [`App`] each [`Input`] with the time, and carries out the [`Effect`]s that
//! come back. `messages` has all that passes between them, and `machine` says what each input does.

mod advice;
mod game;
mod library;
mod line;
mod machine;
mod messages;
mod pack;
mod records;
mod review;
mod solve;
#[cfg(test)]
mod tests;
mod training;
mod verdict;
mod why;

pub use advice::{Adviser, Question};
pub use game::{MoveSearch, Settings};
pub use library::{Library, SavedFile};
pub use line::Fallible;
pub use machine::App;
pub use messages::{Effect, Input, Job, Now, Reply, Request};
pub use records::{RecordJson, read_last, read_last_in};
pub use review::Reviewer;
pub use solve::{RunningSolve, SolveCost, SolveExtent, SolveOrder, SolveStatus};
pub use training::PuzzleChoice;
