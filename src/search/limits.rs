//! When a search is to end, as its caller asks.

use std::time::Duration;

use crate::rules::Move;

/// The limits of one search. The first one reached ends it; with none it runs until stopped.
///
/// ```
/// use std::time::Duration;
///
/// let limits = mylly::Limits::default().depth(20).time(Duration::from_millis(50));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) move_time: Option<Duration>,
    /// Look for a win in at most this many moves.
    pub(crate) mate: Option<u32>,
    /// White's clock, then Black's.
    pub(crate) clocks: [Option<Duration>; 2],
    pub(crate) increments: [Option<Duration>; 2],
    pub(crate) moves_to_go: Option<u32>,
    /// The moves to choose among; empty for all.
    pub(crate) search_moves: Vec<Move>,
    /// Hold the answer until stopped.
    pub(crate) infinite: bool,
    /// Hold the answer, and the clock, until stopped or told that the guess was right.
    pub(crate) ponder: bool,
}

impl Limits {
    /// Ends the search after the iteration of this many plies.
    #[must_use]
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Ends the search after this many positions.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Ends the search after this long.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.move_time = Some(time);
        self
    }

    /// The same with about `factor` times the work.
    pub(crate) fn scaled(&self, factor: u32) -> Self {
        Self {
            // A ply costs about twice the one before it.
            depth: self.depth.map(|plies| plies.saturating_add(factor.ilog2())),
            nodes: self.nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            move_time: self.move_time.map(|time| time.saturating_mul(factor)),
            ..self.clone()
        }
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clocks != [None; 2]
    }

    /// Whether anything here would end a search.
    pub(crate) fn has_limit(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }

    /// Whether only a stop ends the search, pondering aside.
    pub(crate) fn is_endless(&self) -> bool {
        self.infinite || !self.has_limit()
    }
}
