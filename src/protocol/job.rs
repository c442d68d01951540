//! The commands that take time, and so run beside the reader.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::message::{Info, Reply};
use crate::engine::{Engine, Event};
use crate::rules::{Game, Move, perft};
use crate::search::{Control, Limits, Report};

/// For clients that read slowly, the least time between reports of progress.
const SPARSE_INTERVAL: Duration = Duration::from_millis(250);
/// Under a clock, no progress is reported this early. Each line wakes the client, and on a busy
/// machine dozens of them cost more than a fast game's increment.
const QUIET_START: Duration = Duration::from_millis(100);

/// The session's engine. The session uses it only while no job runs, so nobody waits for the lock.
#[derive(Clone)]
pub(super) struct SharedEngine(Arc<Mutex<Engine>>);

impl SharedEngine {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Engine::with_default_tables())))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Job {
    pub(super) game: Game,
    pub(super) task: Task,
}

pub(super) enum Task {
    Search {
        engine: SharedEngine,
        limits: Limits,
        sparse: bool,
    },
    Perft(u32),
}

/// How a job ended.
pub(super) enum Finding {
    /// The move to play and its sequel; empty if there is no move.
    Line(Vec<Move>),
    /// The count, unless it was stopped.
    Leaves(Option<u64>),
}

impl Job {
    pub(super) fn run(self, control: &Control, emit: &mut dyn FnMut(Vec<Reply>)) -> Finding {
        match self.task {
            Task::Search {
                engine,
                limits,
                sparse,
            } => {
                let mut next_due = match limits.clocks {
                    _ if sparse => SPARSE_INTERVAL,
                    [None, None] => Duration::ZERO,
                    _ if limits.infinite || limits.ponder => Duration::ZERO,
                    _ => QUIET_START,
                };
                let mut held_back = false;
                let report = engine
                    .lock()
                    .search_with(&self.game, &limits, control, |event| match event {
                        Event::Progress(report) => {
                            held_back = report.elapsed < next_due;
                            if !held_back {
                                emit(infos(report));
                            }
                            if sparse && !held_back {
                                next_due = report.elapsed + SPARSE_INTERVAL;
                            }
                        }
                        Event::Fault(cause) => emit(vec![Reply::Error(cause.to_owned())]),
                    });
                if held_back {
                    emit(infos(&report));
                }
                let best = report.lines.into_iter().next();
                Finding::Line(best.map_or_else(Vec::new, |line| line.moves))
            }
            Task::Perft(depth) => {
                let (position, rules) = (self.game.position(), self.game.rules());
                let report = |turn, leaves| emit(vec![Reply::PerftMove(turn, leaves)]);
                Finding::Leaves(perft::divide(
                    position,
                    rules,
                    depth,
                    control.stop_flag(),
                    report,
                ))
            }
        }
    }
}

fn infos(report: &Report) -> Vec<Reply> {
    let nps = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let lines = (1..).zip(&report.lines).map(|(rank, line)| Info {
        depth: Some(report.depth.into()),
        seldepth: Some(report.seldepth.into()),
        multipv: Some(rank),
        score: Some(line.score()),
        nodes: Some(report.nodes),
        nps: Some(nps as u64),
        hashfull: Some(report.hash_per_mille.into()),
        tbhits: Some(report.table_hits),
        milliseconds: Some(report.elapsed.as_millis() as u64),
        pv: line.moves.clone(),
        is_partial: false,
    });
    lines.map(Reply::Info).collect()
}
