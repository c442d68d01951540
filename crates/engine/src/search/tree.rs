//! What the root asks of a tree search, and what all threads share.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use mylly_rules::{Move, Position};

use super::Control;
use super::draws::Draws;
use super::eval_cache::EvalCache;
use super::hash_table::HashTable;
use super::ordering::History;
use super::time_manager::TimeManager;
use crate::platform::Platform;
use crate::tables::{TableError, Tables};

/// Nodes between looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;

pub(super) struct Shared<'a> {
    pub(super) platform: &'a dyn Platform,
    pub(super) root: Position,
    pub(super) table: HashTable<'a>,
    pub(super) draws: Draws,
    pub(super) time: TimeManager<'a>,
    pub(super) control: &'a Control,
    pub(super) node_limit: u64,
    /// Each thread adds its count when it polls.
    pub(super) nodes: AtomicU64,
    pub(super) tables: Option<&'a Tables>,
    pub(super) table_hits: AtomicU64,
    pub(super) table_fault: OnceLock<TableError>,
    /// Raised when the main thread is done.
    pub(super) finished: AtomicBool,
}

impl Shared<'_> {
    pub(super) fn must_stop(&self) -> bool {
        self.finished.load(Relaxed)
            || self.control.is_stopped()
            || self.nodes.load(Relaxed) >= self.node_limit
            || self.time.is_out_of_time()
    }
}

/// One thread's search below the root: of a classic game, or of a regional one.
pub(super) trait Tree<'a> {
    fn thread(&mut self) -> &mut SearchThread<'a>;

    /// The score of a root move, or a bound on it outside `window`. Unless it is the `first`, it
    /// must beat alpha `reduction` plies less deeply before it is searched in full.
    fn search_move(
        &mut self,
        turn: Move,
        window: (i32, i32),
        depth: i32,
        reduction: i32,
        first: bool,
    ) -> i32;

    /// The principal variation of the root move that was searched last.
    fn line(&self, turn: Move) -> Vec<Move>;
}

/// What one thread keeps from one search to the next.
pub(super) struct ThreadData {
    pub(super) history: Box<History>,
    pub(super) evals: EvalCache,
}

impl ThreadData {
    pub(super) fn new() -> Self {
        Self {
            history: History::new(),
            evals: EvalCache::new(),
        }
    }
}

/// Makes a [`Tree`] for each thread.
pub(super) trait WorkerFactory: Sync {
    fn tree<'a>(
        &'a self,
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
    ) -> Box<dyn Tree<'a> + 'a>;
}

/// The counters and flags of one thread.
pub(super) struct SearchThread<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) seldepth: usize,
    /// Prunes and reduces nothing, to settle whether a win exists.
    pub(super) exhaustive: bool,
    /// False during the first iteration, so that there is always a searched move to give.
    pub(super) may_abort: bool,
    pub(super) aborted: bool,
    pub(super) is_helper: bool,
    nodes: u64,
    nodes_published: u64,
    pub(super) next_poll: u64,
}

impl<'a> SearchThread<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        Self {
            shared,
            seldepth: 0,
            exhaustive: false,
            may_abort: false,
            aborted: false,
            is_helper: false,
            nodes: 0,
            nodes_published: 0,
            next_poll: 0,
        }
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let left = self.shared.node_limit.saturating_sub(self.total_nodes());
        self.next_poll = self.nodes + left.clamp(1, POLL_INTERVAL);
        self.shared.platform.pause();
        self.aborted |= self.may_abort && self.shared.must_stop();
        if self.is_helper {
            // With a search thread on every core, `stop` and the answer would wait for a time slice.
            self.shared.platform.yield_now();
        }
    }

    /// The nodes of all threads.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_published, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}
