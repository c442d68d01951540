//! The commands that take time, and so run beside the reader.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use mylly_engine::eval::network::odds;
use mylly_engine::platform::Platform;
use mylly_engine::search::{Control, Limits, Line, Report};
use mylly_engine::{Engine, Event, FULL_STRENGTH};
use mylly_rules::{Game, Move, perft};

use super::Reply;
use crate::{Dialect, Info};

/// For clients that read slowly, the least time between reports of progress.
const SPARSE_INTERVAL: Duration = Duration::from_millis(250);
/// Under a clock, no progress is reported this early. Each line wakes the client, and on a busy
/// machine dozens of them cost more than a fast game's increment.
const QUIET_START: Duration = Duration::from_millis(100);

/// The session's engine. The session uses it only while no job runs, so nobody waits for the lock.
#[derive(Clone)]
pub struct SharedEngine(Arc<Mutex<Engine>>);

impl SharedEngine {
    pub fn new(platform: &'static dyn Platform) -> Self {
        Self(Arc::new(Mutex::new(Engine::with_users_files(platform))))
    }

    pub fn lock(&self) -> MutexGuard<'_, Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Job {
    pub(super) platform: &'static dyn Platform,
    pub game: Game,
    pub task: Task,
}

pub enum Task {
    Search {
        engine: SharedEngine,
        limits: Limits,
        dialect: Dialect,
        shows_wdl: bool,
    },
    Perft(u32),
}

/// How a job ended.
pub enum JobResult {
    /// The move to play and its sequel; empty if there is no move.
    Line(Vec<Move>),
    /// The count, unless it was stopped.
    Leaves(Option<u64>),
}

impl Job {
    pub fn run(self, control: &Control, emit: &mut dyn FnMut(Vec<Reply>)) -> JobResult {
        match self.task {
            Task::Search {
                engine,
                limits,
                dialect,
                shows_wdl,
            } => {
                let (mut engine, sparse) = (engine.lock(), dialect.reads_slowly());
                let (shown, top_n) = (
                    engine.options().line_count,
                    limits.top_n.map(|n| n.max(1) as usize),
                );
                let plays_down = engine.options().skill < FULL_STRENGTH;
                let infos = |report: &Report| {
                    let lines = &report.lines[..shown.min(report.lines.len())];
                    match plays_down {
                        true => infos(report, by_score(lines), shows_wdl),
                        false => infos(report, lines.iter(), shows_wdl),
                    }
                };
                if let Some(count) = top_n {
                    // Where a capture is a move of its own, several lines may begin alike.
                    let alike = self
                        .game
                        .legal_moves()
                        .len()
                        .saturating_sub(self.game.legal_parts().len());
                    let lines = count.saturating_add(alike * usize::from(dialect.splits_turns()));
                    engine.configure(|it| it.line_count = lines.max(shown));
                }
                let mut next_due = match limits.clocks {
                    _ if sparse => SPARSE_INTERVAL,
                    [None, None] => Duration::ZERO,
                    _ if limits.infinite || limits.ponder => Duration::ZERO,
                    _ => QUIET_START,
                };
                let mut held_back = false;
                let report =
                    engine.search_with(&self.game, &limits, control, |event| match event {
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
                        _ => {}
                    });
                if held_back {
                    emit(infos(&report));
                }
                engine.configure(|it| it.line_count = shown);
                if let Some(count) = top_n {
                    emit(ranking(&report, dialect).take(count).collect());
                }
                let best = report.lines.into_iter().next();
                JobResult::Line(best.map_or_else(Vec::new, |line| line.moves))
            }
            Task::Perft(depth) => {
                let (position, rules) = (self.game.position(), self.game.rules());
                let report = |turn, leaves| emit(vec![Reply::PerftMove(turn, leaves)]);
                let stop = || {
                    self.platform.pause();
                    control.is_stopped()
                };
                JobResult::Leaves(perft::divide(position, rules, depth, &stop, report))
            }
        }
    }
}

/// A weak level has its lines in the order in which it likes them, which is not that of their scores.
fn by_score(lines: &[Line]) -> impl Iterator<Item = &Line> {
    let lines = lines.iter();
    lines.sorted_by_key(|line| Reverse(line.assessment.rank()))
}

/// The answer to `topn`: each first move of the lines once, with its best score.
fn ranking(report: &Report, dialect: Dialect) -> impl Iterator<Item = Reply> {
    let mut seen = HashSet::new();
    let firsts = by_score(&report.lines).filter_map(move |line| {
        let first = match dialect.splits_turns() {
            true => line.moves[0].parts().next()?,
            false => line.moves[0],
        };
        seen.insert(first).then_some((first, line.score()))
    });
    (1..)
        .zip(firsts)
        .map(|(rank, (first, score))| Reply::Ranked(rank, first, score))
}

fn infos<'a>(
    report: &Report,
    lines: impl Iterator<Item = &'a Line>,
    shows_wdl: bool,
) -> Vec<Reply> {
    let nps = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let lines = (1..).zip(lines).map(|(rank, line)| Info {
        depth: Some(report.depth.into()),
        seldepth: Some(report.seldepth.into()),
        multipv: Some(rank),
        score: Some(line.score()),
        wdl: shows_wdl.then(|| odds::per_mille(line.assessment)),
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
