//! What a search has found.

#![deny(missing_docs)]

use std::time::Duration;

use mylly_rules::{Assessment, Move, Score};

/// A move's score, and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    #[doc(hidden)]
    pub assessment: Assessment,
    #[doc(hidden)]
    pub moves: Vec<Move>,
}

impl Line {
    /// The score, seen from the side to move.
    pub fn score(&self) -> Score {
        self.assessment.score()
    }

    /// Whether the score is the move's solved value, and not what a search has found.
    pub fn is_exact(&self) -> bool {
        self.assessment.is_exact()
    }

    /// The principal variation, which is the move and its expected sequel:
    /// never empty, and legal throughout.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// The state of a search, after an iteration or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    #[doc(hidden)]
    pub depth: u32,
    #[doc(hidden)]
    pub seldepth: u32,
    #[doc(hidden)]
    pub nodes: u64,
    #[doc(hidden)]
    pub elapsed: Duration,
    #[doc(hidden)]
    pub hash_per_mille: u32,
    #[doc(hidden)]
    pub table_hits: u64,
    /// What the search had to do without, such as a damaged table or a thread.
    #[doc(hidden)]
    pub faults: Vec<String>,
    #[doc(hidden)]
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play, or `None` in a finished game.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The best lines, as many as `MultiPV` asks for, with the move to play first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The last iteration that was completed.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The time used so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The positions visited by all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
