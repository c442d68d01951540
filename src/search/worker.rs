//! One thread's state during a search, and what all threads share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::clock::Clock;
use super::control::Control;
use super::draws::Draws;
use super::hash_table::HashTable;
use super::move_lists::{CaptureStack, StepList};
use super::ordering::{Context, History};
use super::score::MAX_PLY;
use crate::eval::Evaluator;
use crate::rules::{Board, Move, PointSet, Position, Rules, Variant};
use crate::tables::{Prober, TableError, Tablebase};
use crate::util::cpu::Cpu;

/// Nodes between looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;

pub(super) struct Shared<'a> {
    pub(super) root: Position,
    pub(super) table: HashTable<'a>,
    pub(super) draws: Draws,
    pub(super) clock: Clock<'a>,
    pub(super) control: &'a Control,
    pub(super) node_limit: u64,
    /// Each thread adds its count when it polls.
    pub(super) nodes: AtomicU64,
    pub(super) tables: Option<&'a Tablebase>,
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
            || self.clock.is_out_of_time()
    }
}

/// The search is compiled once for each processor level, set of rules and evaluation.
pub(super) struct Worker<'a, C, V, E> {
    pub(super) cpu: C,
    pub(super) variant: V,
    pub(super) evaluator: E,
    pub(super) shared: &'a Shared<'a>,
    // Copies of shared values, one pointer nearer to the hot loop.
    pub(super) table: HashTable<'a>,
    pub(super) draws: Draws,
    pub(super) history: &'a mut History,
    pub(super) prober: Option<Prober<'a>>,
    pub(super) stack: CaptureStack,
    pub(super) steps: [StepList; MAX_PLY],
    /// For each ply of the current line: the board, its quiet plies, and the move that led to it.
    pub(super) boards: [Board; MAX_PLY],
    pub(super) quiet: [u32; MAX_PLY],
    pub(super) arrived_by: [Move; MAX_PLY],
    /// For each ply, the best line found from it.
    pub(super) lines: Vec<Vec<Move>>,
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

impl<'a, C: Cpu, V: Variant, E: Evaluator> Worker<'a, C, V, E> {
    pub(super) fn new(
        (cpu, variant, evaluator): (C, V, E),
        shared: &'a Shared<'a>,
        history: &'a mut History,
    ) -> Self {
        Self {
            cpu,
            variant,
            evaluator,
            shared,
            table: shared.table,
            draws: shared.draws.clone(),
            history,
            prober: shared
                .tables
                .and_then(|tables| tables.prober(&Rules::of(*variant.rules()))),
            stack: CaptureStack::default(),
            steps: [StepList::EMPTY; MAX_PLY],
            boards: [shared.root.board(); MAX_PLY],
            quiet: [shared.root.quiet_plies(); MAX_PLY],
            arrived_by: [Move::STAY; MAX_PLY],
            lines: vec![Vec::new(); MAX_PLY + 1],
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

    /// Makes a move at `ply`, and counts the node that it leads to.
    #[inline(always)]
    pub(super) fn descend(&mut self, board: Board, turn: Move, ply: usize) -> Board {
        let quiet = self.quiet[ply % MAX_PLY].saturating_add(1);
        let next = board.play(turn, self.variant.rules());
        let below = (ply + 1) % MAX_PLY;
        self.boards[below] = next;
        self.quiet[below] = quiet * u32::from(turn.is_quiet());
        self.arrived_by[below] = turn;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        next
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: usize) -> Context {
        Context {
            ply,
            side: (self.shared.root.side_to_move().index() + ply) % 2,
            previous: self.arrived_by[ply % MAX_PLY],
        }
    }

    #[inline(always)]
    pub(super) fn stack_mill_moves(&mut self, board: Board, threats: PointSet, at: Context) {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.history.stack_mill_moves(
                    &mut self.stack,
                    board,
                    self.variant.rules(),
                    threats,
                    at,
                )
            },
        );
    }

    #[inline(always)]
    pub(super) fn list_other_moves(&mut self, board: Board, threats: PointSet, at: Context) {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (list, rules) = (&mut self.steps[at.ply % MAX_PLY], self.variant.rules());
                self.history
                    .list_other_moves(list, board, rules, threats, at);
            },
        );
    }

    /// Makes `turn` and the line found after it the best line from `ply`.
    pub(super) fn extend_line(&mut self, turn: Move, ply: usize) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(turn);
            line.extend_from_slice(rest);
        }
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let left = self.shared.node_limit.saturating_sub(self.total_nodes());
        self.next_poll = self.nodes + left.clamp(1, POLL_INTERVAL);
        self.aborted |= self.may_abort && self.shared.must_stop();
        if self.is_helper {
            // With a search thread on every core, `stop` and the answer would wait for a time slice.
            std::thread::yield_now();
        }
    }

    /// The nodes of all threads.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_published, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}
