//! Runs one search on several threads that share only the hash table (lazy SMP).

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use mylly_rules::util::cpu::{Level, dispatch};
use mylly_rules::{Classic, Game, Move, Standard};

use super::draws::Draws;
use super::hash_table::HashMemory;
use super::regional::RegionalFactory;
use super::root::RootMove;
use super::time_manager::TimeManager;
use super::tree::{Shared, ThreadData, WorkerFactory};
use super::{Control, Limits, Report};
use crate::eval::Classical;
use crate::eval::network::NetworkEval;
use crate::platform::{Platform, Task};
use crate::tables::Tables;

/// Everything that one search is asked.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    /// Legal moves, at least one. Of equally good ones the earlier is chosen.
    pub moves: &'a [Move],
    /// What is added to each move's score to choose between them; 0 past its end.
    pub bonuses: &'a [i32],
    /// Each move's tier, in rising order; empty for all alike. A later tier never gets a line
    /// before an earlier one has run out.
    pub tiers: &'a [usize],
    pub limits: &'a Limits,
    pub control: &'a Control,
    /// By [`Platform::now`].
    pub started: Duration,
    pub overhead: Duration,
    pub line_count: usize,
    pub level: Level,
    /// One that knows the game, or `None` for the classical evaluation. The searcher must be
    /// cleared before it gets another.
    pub network: Option<NetworkEval<'a>>,
    pub tables: Option<&'a Tables>,
}

impl<'a> Request<'a> {
    /// One line by the classical evaluation. Set `started` if there is a limit of time.
    pub fn new(
        game: &'a Game,
        moves: &'a [Move],
        limits: &'a Limits,
        control: &'a Control,
    ) -> Self {
        Self {
            game,
            moves,
            limits,
            control,
            started: Duration::ZERO,
            overhead: Duration::ZERO,
            line_count: 1,
            level: Level::best(),
            network: None,
            tables: None,
            bonuses: &[],
            tiers: &[],
        }
    }
}

/// What is kept from one search to the next.
pub struct Searcher {
    pub platform: &'static dyn Platform,
    hash: HashMemory,
    /// One for each thread, the main thread's first.
    threads: Vec<ThreadData>,
}

impl Searcher {
    pub fn new(
        platform: &'static dyn Platform,
        hash_megabytes: usize,
        threads: usize,
    ) -> io::Result<Self> {
        let mut searcher = Self {
            platform,
            hash: HashMemory::new(platform, hash_megabytes)?,
            threads: Vec::new(),
        };
        searcher.set_threads(threads);
        Ok(searcher)
    }

    pub fn hash_megabytes(&self) -> usize {
        self.hash.megabytes()
    }

    /// Threads beyond the cores would only take time from the main one, so they are left out.
    pub(crate) fn set_threads(&mut self, threads: usize) {
        let threads = if threads > 1 {
            threads.min(self.platform.cores())
        } else {
            1
        };
        self.threads.resize_with(threads, ThreadData::new);
    }

    /// Forgets all that earlier searches learned.
    pub fn clear(&mut self) {
        self.hash.clear();
        self.threads.fill_with(ThreadData::new);
    }

    /// Searches until a limit or a stop, calling `progress` after each iteration.
    pub fn run(&mut self, request: &Request, progress: &mut dyn FnMut(&Report)) -> Report {
        let rules = request.game.rules();
        let Some(classic) = rules.as_classic() else {
            return dispatch!(request.level, cpu => self.run_with(&RegionalFactory { cpu, rules: *rules, network: request.network }, request, progress));
        };
        // Each copy of the search takes long to compile, so only the usual case has its own.
        if let Some(network) = request.network
            && classic.plays_like(&Classic::STANDARD)
            && let Some(cpu) = request.level.fastest()
        {
            return self.run_with(&(cpu, Standard, network), request, progress);
        }
        dispatch!(request.level, cpu => match request.network {
            Some(network) => self.run_with(&(cpu, *classic, network), request, progress),
            None => self.run_with(&(cpu, *classic, Classical), request, progress),
        })
    }

    fn run_with(
        &mut self,
        factory: &dyn WorkerFactory,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let Request {
            game,
            limits,
            control,
            ..
        } = *request;
        let (platform, side) = (self.platform, game.position().side_to_move());
        let shared = &Shared {
            platform,
            root: *game.position(),
            table: self.hash.begin_search(),
            draws: Draws::new(game),
            time: TimeManager::new(
                platform,
                request.started,
                limits,
                side,
                request.overhead,
                control,
            ),
            control,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            tables: request.tables,
            table_hits: AtomicU64::new(0),
            table_fault: OnceLock::new(),
            finished: AtomicBool::new(false),
        };
        let root_move = |(index, &turn): (usize, &Move)| {
            let bonus = request.bonuses.get(index).copied().unwrap_or(0);
            RootMove::new(turn, bonus, request.tiers.get(index).copied().unwrap_or(0))
        };
        let moves = || request.moves.iter().enumerate().map(root_move).collect();
        let (main, helpers) = self.threads.split_at_mut(1);
        let helper = |(number, data)| -> Task {
            Box::new(move || factory.tree(shared, data).help(moves(), number))
        };
        let mut report = Report::default();
        let mut lead = || {
            let mut tree = factory.tree(shared, &mut main[0]);
            report = tree.lead(moves(), request.line_count, limits, progress);
            shared.finished.store(true, Relaxed);
        };
        let helpers = (1..).zip(helpers).map(helper).collect();
        let started = platform.run_threads(&mut lead, helpers, &|| shared.must_stop());
        report
            .faults
            .extend(shared.table_fault.get().map(ToString::to_string));
        if let Err((count, error)) = started {
            let fault = format!("option Threads: only {count} could be started: {error}");
            report.faults.push(fault);
        }
        report
    }
}
