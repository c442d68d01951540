//! One thread's search of a classic game.

use std::ops::ControlFlow::{Break, Continue};

use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Board, Move, Node, PointSet, Variant};

use super::draws::Draws;
use super::eval_cache::EvalCache;
use super::hash_table::HashTable;
use super::move_lists::{CaptureStack, StepList};
use super::ordering::{Context, History};
use super::score::{MAX_PLY, rebase};
use super::tree::{SearchThread, Shared, ThreadData, Tree, WorkerFactory};
use crate::eval::Evaluator;
use crate::tables::Prober;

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
    evals: &'a mut EvalCache,
    pub(super) prober: Option<Prober>,
    pub(super) stack: CaptureStack,
    pub(super) steps: [StepList; MAX_PLY],
    /// For each ply of the current line: the board, its quiet plies, and the move that led to it.
    pub(super) boards: [Board; MAX_PLY],
    pub(super) quiet: [u32; MAX_PLY],
    pub(super) arrived_by: [Move; MAX_PLY],
    /// For each ply, the best line found from it.
    pub(super) lines: Vec<Vec<Move>>,
    pub(super) thread: SearchThread<'a>,
}

impl<'a, C: Cpu, V: Variant, E: Evaluator> Worker<'a, C, V, E> {
    pub(super) fn new(
        (cpu, variant, evaluator): (C, V, E),
        shared: &'a Shared<'a>,
        ThreadData { history, evals }: &'a mut ThreadData,
    ) -> Self {
        Self {
            cpu,
            variant,
            evaluator,
            shared,
            table: shared.table,
            draws: shared.draws.clone(),
            history,
            evals,
            prober: shared
                .tables
                .and_then(|tables| tables.prober(shared.draws.rules())),
            stack: CaptureStack::default(),
            steps: [StepList::EMPTY; MAX_PLY],
            boards: [shared.root.board(); MAX_PLY],
            quiet: [shared.root.quiet_plies(); MAX_PLY],
            arrived_by: [Move::STAY; MAX_PLY],
            lines: vec![Vec::new(); MAX_PLY + 1],
            thread: SearchThread::new(shared),
        }
    }

    /// Makes a move at `ply`, and counts the node that it leads to.
    #[inline(always)]
    pub(super) fn descend(&mut self, board: Board, turn: Move, ply: usize) -> Board {
        let quiet = self.quiet[ply % MAX_PLY].saturating_add(1);
        let next = board.play(turn, self.variant.rules());
        if E::IS_NETWORK {
            self.evals.prefetch(next.bits());
        }
        let below = (ply + 1) % MAX_PLY;
        self.boards[below] = next;
        self.quiet[below] = quiet * u32::from(turn.is_quiet());
        self.arrived_by[below] = turn;
        self.thread.count_node();
        next
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: Board) -> i32 {
        let (evaluator, rules) = (&self.evaluator, self.variant.rules());
        if E::IS_NETWORK {
            self.evals
                .get_or_insert(board.bits(), || evaluator.evaluate(board, rules))
        } else {
            evaluator.evaluate(board, rules)
        }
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

    /// The score of `board` if the tables hold it.
    #[cold]
    pub(super) fn table_score(&mut self, board: Board, ply: usize) -> Option<i32> {
        let mut node = Node::from(board);
        node.quiet_plies = self.quiet[ply % MAX_PLY];
        let score = self.thread.table_score(&mut self.prober, node)?;
        Some(rebase(score, -(ply as i32)))
    }

    /// Makes a move that takes the enemy's third man the best line from `ply`.
    #[cold]
    pub(super) fn end_line(&mut self, board: Board, ply: usize) {
        let line = &mut self.lines[ply];
        board.for_each_mill_move(self.variant.rules(), |turn| line.push(turn));
        line.truncate(1);
    }

    /// Makes `turn` and the line found after it the best line from `ply`.
    pub(super) fn extend_line(&mut self, turn: Move, ply: usize) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(turn);
            line.extend_from_slice(rest);
        }
    }
}

impl<'a, C: Cpu, V: Variant, E: Evaluator> Tree<'a> for Worker<'a, C, V, E> {
    fn thread(&mut self) -> &mut SearchThread<'a> {
        &mut self.thread
    }

    fn search_move(
        &mut self,
        turn: Move,
        window: (i32, i32),
        depth: i32,
        reduction: i32,
        first: bool,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || match self.look::<true>(self.boards[0], turn, 0) {
                Break(score) => score,
                Continue(next) => self.try_move::<true>(next, window, depth, reduction, first, 0),
            },
        )
    }

    fn line(&self, turn: Move) -> Vec<Move> {
        [&[turn], &self.lines[1][..]].concat()
    }
}

impl<C: Cpu, V: Variant, E: Evaluator> WorkerFactory for (C, V, E) {
    fn tree<'a>(
        &'a self,
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
    ) -> Box<dyn Tree<'a> + 'a> {
        Box::new(Worker::new(*self, shared, data))
    }
}
