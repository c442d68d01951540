//! What an engine's `info` lines say of one search.

use crate::protocol::Info;
use crate::value::Score;

#[derive(Default)]
pub(super) struct Findings {
    pub(super) score: Option<Score>,
    pub(super) nodes: Option<u64>,
    pub(super) table_hits: Option<u64>,
    /// The greatest depth on any line.
    begun: Option<u64>,
    /// The greatest on a line that might end an iteration, or only announce it.
    named: Option<u64>,
    /// The greatest that came with a result.
    finished: Option<u64>,
}

impl Findings {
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

    /// The deepest iteration that was completed.
    pub(super) fn depth(&self) -> Option<u64> {
        self.finished.or(self.named)
    }
}
