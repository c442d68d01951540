//! What the page and a driver that can solve say to each other.

use serde::{Deserialize, Serialize};

use crate::words::Phrase;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolveExtent {
    pub preset: String,
    /// Only the endings with up to this many men a side are wanted, and not the whole game.
    pub men: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SolveOrder {
    Estimate(SolveExtent),
    Start(SolveExtent),
    Stop,
    Status,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolveStatus {
    pub running: Option<RunningSolve>,
    /// Only an estimate has it.
    pub cost: Option<SolveCost>,
    /// This says why the last solve failed.
    pub failure: Option<Phrase>,
    /// The last solve ran to its end.
    pub finished: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunningSolve {
    #[serde(flatten)]
    pub extent: SolveExtent,
    /// This runs from 0 to 1.
    pub share: f64,
}

/// This is what is still needed. Memory and disk space are in bytes.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolveCost {
    pub seconds: f64,
    pub memory: u64,
    pub disk: u64,
    pub short_of_memory: bool,
    pub short_of_disk: bool,
}
