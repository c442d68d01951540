//! An engine's turn, with what its `info` lines said of it.

use std::time::Duration;

use mylly_rules::{Game, Move, Score};

use crate::protocol::Info;

/// The legal turn that a [`Client`](crate::Client) chose. A figure is `None` if the engine gave
/// none that can be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) pv: Vec<Move>,
    score: Option<Score>,
    pub(super) depth: Option<u64>,
    nodes: Option<u64>,
    table_hits: Option<u64>,
    time: Duration,
}

impl Answer {
    /// The whole turn, with its captures.
    pub fn best_move(&self) -> Move {
        self.pv[0]
    }

    /// The principal variation, as far as it is legal. It begins with the best move.
    pub fn pv(&self) -> &[Move] {
        &self.pv
    }

    /// The last score that was no mere bound, seen from the mover.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The deepest iteration that was completed.
    pub fn depth(&self) -> Option<u64> {
        self.depth
    }

    /// The positions searched.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The positions found in tables.
    pub fn table_hits(&self) -> Option<u64> {
        self.table_hits
    }

    /// The time from `go` to `bestmove` by our clock, summed over the turn's searches.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// This is the state before the first search, when there is no move yet.
    pub(super) fn empty() -> Self {
        Self {
            pv: Vec::new(),
            score: None,
            depth: None,
            nodes: None,
            table_hits: None,
            time: Duration::ZERO,
        }
    }

    /// Adds one search. `begun` is the part of the turn that earlier searches gave.
    pub(super) fn add(&mut self, found: InfoSummary, begun: Option<Move>, time: Duration) {
        let sum =
            |counts: [Option<u64>; 2]| counts.into_iter().flatten().reduce(u64::saturating_add);
        self.time += time;
        self.score = found.score.or(self.score);
        self.depth = self.depth.or(found.finished).or(found.named);
        self.nodes = sum([self.nodes, found.nodes]);
        self.table_hits = sum([self.table_hits, found.table_hits]);
        if !found.pv.is_empty() {
            self.pv = begun.into_iter().chain(found.pv).collect();
        }
    }
}

/// A turn with its next part: `g7` and `xb6` make `g7xb6`.
pub(super) fn joined(begun: Option<Move>, part: Move) -> Move {
    let take = |turn: Move, man| turn.also_taking(man).unwrap_or(turn);
    begun.map_or(part, |begun| part.captures().fold(begun, take))
}

/// The whole turns that `words` spell in `game`, up to the first that cannot be played.
pub(super) fn legal_line(mut words: &[Move], game: &Game) -> Vec<Move> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    while let Some((turn, rest)) = game.position().take_turn(words, game.rules())
        && game.play(turn).is_ok()
    {
        line.push(turn);
        words = rest;
    }
    line
}

/// What the `info` lines of one `go` add up to.
#[derive(Default)]
pub(super) struct InfoSummary {
    score: Option<Score>,
    nodes: Option<u64>,
    table_hits: Option<u64>,
    pv: Vec<Move>,
    /// The greatest depth on any line.
    begun: Option<u64>,
    /// The greatest depth on a line that may either end an iteration or only announce it.
    named: Option<u64>,
    /// The greatest depth that came with a score or a line of play.
    finished: Option<u64>,
}

impl InfoSummary {
    /// Returns whether the search has got further.
    pub(super) fn add(&mut self, info: &Info) -> bool {
        self.table_hits = self.table_hits.max(info.tbhits);
        if info.multipv.is_some_and(|rank| rank > 1) {
            return false;
        }
        let is_further = info.depth > self.begun || info.nodes > self.nodes;
        self.begun = self.begun.max(info.depth);
        self.nodes = self.nodes.max(info.nodes);
        if !info.is_partial {
            self.named = self.named.max(info.depth);
            if info.score.is_some() || !info.pv.is_empty() {
                self.finished = self.finished.max(info.depth);
            }
            if !info.pv.is_empty() {
                self.pv.clone_from(&info.pv);
            }
            // `mate 0` says that the game is over, which it is not.
            let latest = info.score.or(self.score);
            self.score = latest.filter(|&score| score != Score::LossIn(0));
        }
        is_further
    }

    /// Sanmill has no `tbhits`, but says when its database has the move.
    pub(super) fn add_remark(&mut self, text: &str) {
        if matches!(text, "aimovetype=perfect" | "aimovetype=consensus") {
            self.table_hits = self.table_hits.max(Some(1));
        }
    }
}
