//! When a search is to end, as its caller asks.

#![deny(missing_docs)]

use std::time::Duration;

use mylly_rules::{Color, Move};

/// The limits of one search. The first one reached ends it; with none it runs until stopped.
///
/// ```
/// use std::time::Duration;
///
/// # mod mylly { pub use {mylly_engine::search::Limits, mylly_rules::Color}; }
/// use mylly::{Color, Limits};
///
/// let limits = Limits::default()
///     .clock(Color::White, Duration::from_secs(60), Duration::from_secs(1))
///     .search_moves(["a1".parse()?])
///     .depth(4);
/// # Ok::<(), mylly_rules::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    #[doc(hidden)]
    pub depth: Option<u32>,
    #[doc(hidden)]
    pub nodes: Option<u64>,
    #[doc(hidden)]
    pub move_time: Option<Duration>,
    /// Look for a win in at most this many moves.
    #[doc(hidden)]
    pub mate: Option<u32>,
    /// White's clock, then Black's.
    #[doc(hidden)]
    pub clocks: [Option<Duration>; 2],
    #[doc(hidden)]
    pub increments: [Option<Duration>; 2],
    #[doc(hidden)]
    pub moves_to_go: Option<u32>,
    /// The moves to choose among; empty for all.
    #[doc(hidden)]
    pub search_moves: Vec<Move>,
    /// How many of the best moves the protocol is to list before it answers.
    #[doc(hidden)]
    pub top_n: Option<u32>,
    /// Hold the answer until stopped.
    #[doc(hidden)]
    pub infinite: bool,
    /// Hold the answer, and the clock, until stopped or told that the guess was right.
    #[doc(hidden)]
    pub ponder: bool,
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

    /// Ends the search when a win in at most this many moves is found, or shown not to exist.
    #[must_use]
    pub fn mate(mut self, moves: u32) -> Self {
        self.mate = Some(moves);
        self
    }

    /// Gives the time left on the clock of `side`, and what each of his moves adds to it. The
    /// engine then decides how long to think.
    #[must_use]
    pub fn clock(mut self, side: Color, left: Duration, increment: Duration) -> Self {
        self.clocks[side.index()] = Some(left);
        self.increments[side.index()] = Some(increment);
        self
    }

    /// Says that the clocks are refilled after this many moves.
    #[must_use]
    pub fn moves_to_go(mut self, moves: u32) -> Self {
        self.moves_to_go = Some(moves);
        self
    }

    /// Chooses only among these moves. Illegal ones are passed over, and if none is left, all count.
    #[must_use]
    pub fn search_moves(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.search_moves = moves.into_iter().collect();
        self
    }

    /// Holds the answer until [`Control::stop`](super::Control::stop), even when it is certain.
    #[must_use]
    pub fn infinite(mut self) -> Self {
        self.infinite = true;
        self
    }

    /// Holds the answer, and the clock, until a stop or [`Control::ponder_hit`](super::Control::ponder_hit).
    #[must_use]
    pub fn ponder(mut self) -> Self {
        self.ponder = true;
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

    #[doc(hidden)]
    pub fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clocks != [None; 2]
    }

    /// Whether anything here would end a search.
    #[doc(hidden)]
    pub fn has_limit(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }

    /// Whether only a stop ends the search, pondering aside.
    #[doc(hidden)]
    pub fn is_endless(&self) -> bool {
        self.infinite || !self.has_limit()
    }
}
