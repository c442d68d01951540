//! Runs one search on several threads that share only the hash table (lazy SMP).

use std::hint::black_box;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::control::Control;
use super::draws::Draws;
use super::hash_table::HashMemory;
use super::limits::Limits;
use super::regional::RegionalKit;
use super::report::Report;
use super::root::RootMove;
use super::tree::{Planter, Recall, Shared};
use crate::eval::Classical;
use crate::eval::network::NetworkEval;
use crate::rules::{Game, Move, with_variant};
use crate::tables::Tablebase;
use crate::util::cpu::{Level, dispatch};

/// What a thread's stack and its share of the allocator may reserve. Running out of it later
/// would abort the process, so no thread is started without it.
const THREAD_ADDRESS_SPACE: usize = 144 << 20;

/// Everything that one search is asked.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) game: &'a Game,
    /// Legal moves, at least one. Of equally good ones the earlier is chosen.
    pub(crate) moves: &'a [Move],
    /// What is added to each move's score to choose between them; 0 past its end.
    pub(crate) bonuses: &'a [i32],
    /// Each move's tier, in rising order; empty for all alike. A later tier never gets a line
    /// before an earlier one has run out.
    pub(crate) tiers: &'a [usize],
    pub(crate) limits: &'a Limits,
    pub(crate) control: &'a Control,
    pub(crate) started: Instant,
    pub(crate) overhead: Duration,
    pub(crate) line_count: usize,
    pub(crate) level: Level,
    /// One that knows the game, or `None` for the classical evaluation. The searcher must be
    /// cleared before it gets another.
    pub(crate) network: Option<NetworkEval<'a>>,
    pub(crate) tables: Option<&'a Tablebase>,
}

impl<'a> Request<'a> {
    /// One line by the classical evaluation, starting now.
    pub(crate) fn new(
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
            started: Instant::now(),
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
pub(crate) struct Searcher {
    hash: HashMemory,
    /// One for each thread, the main thread's first.
    recalls: Vec<Recall>,
}

impl Searcher {
    pub(crate) fn new(hash_megabytes: usize, threads: usize) -> io::Result<Self> {
        let mut searcher = Self {
            hash: HashMemory::new(hash_megabytes)?,
            recalls: Vec::new(),
        };
        searcher.set_threads(threads);
        Ok(searcher)
    }

    pub(crate) fn hash_megabytes(&self) -> usize {
        self.hash.megabytes()
    }

    /// Threads beyond the cores would only take time from the main one, so they are left out.
    pub(crate) fn set_threads(&mut self, threads: usize) {
        let cores = || thread::available_parallelism().map_or(threads, usize::from);
        let threads = if threads > 1 { threads.min(cores()) } else { 1 };
        self.recalls.resize_with(threads, Recall::new);
    }

    /// Forgets all that earlier searches learned.
    pub(crate) fn clear(&mut self) {
        self.hash.clear();
        self.recalls.fill_with(Recall::new);
    }

    /// Searches until a limit or a stop, calling `progress` after each iteration.
    pub(crate) fn run(&mut self, request: &Request, progress: &mut dyn FnMut(&Report)) -> Report {
        let rules = request.game.rules();
        let Some(classic) = rules.as_classic() else {
            return dispatch!(request.level, cpu => self.run_with(&RegionalKit(cpu, *rules), request, progress));
        };
        with_variant!(classic, variant => dispatch!(request.level, cpu => {
            match request.network {
                Some(network) => self.run_with(&(cpu, variant, network), request, progress),
                None => self.run_with(&(cpu, variant, Classical), request, progress),
            }
        }))
    }

    fn run_with(
        &mut self,
        planter: &dyn Planter,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let Request {
            game,
            limits,
            control,
            ..
        } = *request;
        let side = game.position().side_to_move();
        let shared = &Shared {
            root: *game.position(),
            table: self.hash.begin_search(),
            draws: Draws::new(game),
            clock: Clock::new(request.started, limits, side, request.overhead, control),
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
        let (leader, helpers) = self.recalls.split_at_mut(1);
        let team = Team {
            help: &|recall, number| planter.tree(shared, recall).help(moves(), number),
            shared,
            fault: OnceLock::new(),
        };
        let mut report = thread::scope(|scope| {
            team.start(scope, helpers, 1);
            let mut tree = planter.tree(shared, &mut leader[0]);
            let report = tree.lead(moves(), request.line_count, limits, progress);
            shared.finished.store(true, Relaxed);
            report
        });
        let table_fault = shared.table_fault.get().map(ToString::to_string);
        report.faults = table_fault
            .into_iter()
            .chain(team.fault.into_inner())
            .collect();
        report
    }
}

/// The helper threads of one search.
struct Team<'a> {
    help: &'a (dyn Fn(&mut Recall, usize) + Sync),
    shared: &'a Shared<'a>,
    fault: OnceLock<String>,
}

impl Team<'_> {
    /// Starts helper `number`, which starts the next. So the main thread waits for one at most.
    fn start<'s, 'e>(&'s self, scope: &'s Scope<'s, 'e>, rest: &'s mut [Recall], number: usize) {
        let Some((recall, rest)) = rest.split_first_mut().filter(|_| !self.shared.must_stop())
        else {
            return;
        };
        let room = black_box(&mut Vec::<u8>::new()).try_reserve_exact(THREAD_ADDRESS_SPACE);
        let started = match room {
            Ok(()) => thread::Builder::new().spawn_scoped(scope, move || {
                self.start(scope, rest, number + 1);
                (self.help)(recall, number);
            }),
            Err(_) => Err(io::ErrorKind::OutOfMemory.into()),
        };
        if let Err(error) = started {
            let _ = self.fault.set(format!(
                "option Threads: only {number} could be started: {error}"
            ));
        }
    }
}
