//! Mill as learning agents see it: numbered actions, observations, batches of games, the exact
//! value of each action, and the evaluation of a policy.
//!
//! It touches no file, thread or clock. Nothing here is public API: it may change in any release.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]

mod action;
mod action_set;
mod batch;
mod episode;
mod evaluation;
pub mod observation;
mod places;
mod trail;
pub mod values;

pub use action::{Action, ActionError, image_of_game};
pub use action_set::ActionSet;
pub use batch::Batch;
pub use episode::Episode;
pub use evaluation::{Case, Evaluation, Opponent, sample_cases};
