//! From values to play. Values ignore repetition and the quiet limit, but play must not.

pub(super) mod choice;
pub(super) mod in_time;
mod line;
pub(super) mod rule_draws;
