//! Values from the tables, inside the tree.

use super::score::TABLE_WIN;
use super::worker::Worker;
use crate::rules::Board;
use crate::value::Wdl;

impl<C, V, E> Worker<'_, C, V, E> {
    /// The score of `board` if the tables hold it. After a fault this thread stops asking.
    #[cold]
    pub(super) fn table_score(&mut self, board: Board, ply: usize) -> Option<i32> {
        let wdl = self.prober.as_mut()?.wdl(board).unwrap_or_else(|error| {
            self.shared.table_fault.get_or_init(|| error);
            self.prober = None;
            None
        })?;
        self.shared
            .table_hits
            .fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        // A probe takes as long as dozens of nodes, so the clock is due sooner.
        self.thread.next_poll = self.thread.next_poll.saturating_sub(32);
        Some(match wdl {
            Wdl::Win => TABLE_WIN - ply as i32,
            Wdl::Draw => 0,
            Wdl::Loss => ply as i32 - TABLE_WIN,
        })
    }
}
