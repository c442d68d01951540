//! Runs the app's searches and jobs: mylly's own in this process, and other engines' in theirs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mylly::Dialect;
use mylly::client::{Client, ClientError};
use mylly_engine::Engine;
use mylly_engine::analysis::Analyst;
use mylly_engine::search::{Control, Limits};
use mylly_games::app::{Adviser, Fallible, Job, Library, MoveSearch, Question, Reply, Reviewer};
use mylly_games::play::Player;
use mylly_games::words::Phrase;
use mylly_rules::{Game, Move, Rules};

use super::solving::Solver;
use crate::arena::EngineSpec;

/// A match's margin would take a busy desktop for a hang.
const MARGIN_MS: u64 = 5000;
/// Sanmill says nothing until it moves, so it first gets searches of these milliseconds.
const SHORT_SEARCHES: [u64; 3] = [100, 1000, 5000];
/// The tables are searched this long for a new puzzle, before a shipped one is given.
const PUZZLE_TIME: Duration = Duration::from_millis(700);

pub(crate) struct Engines {
    new_engine: Box<dyn Fn() -> Fallible<Engine> + Send + Sync>,
    tables: Option<PathBuf>,
    others: Vec<EngineSpec>,
    solver: Arc<Solver>,
    /// The key of each of mylly's own is the count of solves before it was made.
    players: Pool<u64, Engine>,
    analysts: Pool<u64, Analyst>,
    reviewers: Pool<u64, Reviewer>,
    review_limits: Limits,
    clients: Pool<(String, Rules), Client>,
}

impl Engines {
    pub(crate) fn new(
        new_engine: impl Fn() -> Fallible<Engine> + Send + Sync + 'static,
        tables: Option<PathBuf>,
        mut others: Vec<EngineSpec>,
        review_limits: Limits,
    ) -> Fallible<Self> {
        for spec in &mut others {
            spec.margin_ms.get_or_insert(MARGIN_MS);
        }
        // Flags that cannot work are refused now, and not at the first move.
        new_engine()?;
        Ok(Self {
            solver: Solver::start(tables.clone()),
            reviewers: Pool::new(),
            review_limits,
            new_engine: Box::new(new_engine),
            tables,
            others,
            players: Pool::new(),
            analysts: Pool::new(),
            clients: Pool::new(),
        })
    }

    /// Tells the library what the tables have.
    pub(super) fn describe_tables(&self, library: &mut Library) {
        let tables = self.tables.as_deref();
        library.has_tables = tables.is_some_and(mylly_host::tables::exist_in);
        library.solved_men = self.solver.solved_men();
        library.solvable = self.solver.solvable();
    }

    pub(super) fn choose(
        &self,
        search: &MoveSearch,
        control: &Control,
        on_restart: impl Fn(&str),
    ) -> Fallible<Move> {
        let MoveSearch { game, limits, .. } = search;
        match &search.player {
            Player::Engine(name) => self.with_client(name, game, on_restart, |client| {
                if search.begins_game() {
                    client.new_game()?;
                }
                let answer = client.search_with(game, limits, control, |_| {})?;
                Ok(answer.best_move())
            }),
            _ => self.players.lend(self.solver.ended(), |idle| {
                let mut engine = idle.map_or_else(&self.new_engine, Ok)?;
                search.run(&mut engine, control).map(|turn| (engine, turn))
            }),
        }
    }

    pub(super) fn run(&self, job: Job, control: &Control, send: &dyn Fn(Reply)) -> Fallible {
        match job {
            Job::Advise(game, question) => self.advise(&game, &question, control, send),
            Job::Upload(bytes) => Reply::of_upload(&bytes).map(send),
            Job::Read(read) => read().map(send),
            Job::Review(game) => self.reviewers.lend(self.solver.ended(), |idle| {
                let new = |engine| Reviewer::new(Analyst::new(engine), self.review_limits.clone());
                let mut reviewer = idle.map_or_else(|| (self.new_engine)().map(new), Ok)?;
                reviewer.review(game, control, |it| send(Reply::Review(it)))?;
                Ok((reviewer, ()))
            }),
            Job::Solve(order) => self.solver.obey(order).map(Reply::Solve).map(send),
            Job::Puzzle(choice) => {
                let tables = self
                    .tables
                    .as_ref()
                    .and_then(|it| mylly_host::tables::open(it).ok());
                let started = Instant::now();
                let puzzle = choice.choose(mylly_host::native(), tables.as_ref(), || {
                    started.elapsed() < PUZZLE_TIME
                });
                send(Reply::Puzzle(puzzle.ok_or("there is no such puzzle")?));
                Ok(())
            }
        }
    }

    fn advise(
        &self,
        game: &Game,
        question: &Question,
        control: &Control,
        send: &dyn Fn(Reply),
    ) -> Fallible {
        let send = |advice| send(Reply::Advice(advice));
        let mut adviser = self.analysts.lend(self.solver.ended(), |idle| {
            let mut analyst = idle.map_or_else(|| (self.new_engine)().map(Analyst::new), Ok)?;
            let mut adviser = Adviser::new(game, question, &mut analyst, control, &send);
            if question.engine.is_none() {
                adviser.search(&mut analyst);
            }
            for fault in analyst.take_faults() {
                log::warn!("{fault}");
            }
            Ok((analyst, adviser))
        })?;
        if let (Some(name), None) = (&question.engine, game.outcome()) {
            // An analysis that begins afresh has lost nothing.
            self.with_client(
                name,
                game,
                |_| {},
                |client| {
                    let is_silent = client.dialect() == Dialect::Sanmill && !question.brief;
                    let short = SHORT_SEARCHES.map(Duration::from_millis).into_iter();
                    let times = short.filter(|_| is_silent).chain([adviser.time()]);
                    let started = Instant::now();
                    for time in times.take_while(|_| !control.is_stopped()) {
                        let limits = Limits::default().time(time);
                        let answer = client.search_with(game, &limits, control, |it| {
                            if !it.is_partial() && !it.pv().is_empty() {
                                adviser.note_line(it.rank(), it.pv(), it.score(), it.depth());
                                adviser.report_progress(started.elapsed());
                            }
                        })?;
                        adviser.note_line(1, answer.pv(), answer.score(), None);
                        adviser.report(false);
                    }
                    Ok(())
                },
            )?;
        }
        adviser.report(true);
        Ok(())
    }

    /// Lends a process to `work`, and drops it after a fault. The error names the engine and what it did.
    fn with_client<T>(
        &self,
        name: &str,
        game: &Game,
        on_restart: impl Fn(&str),
        work: impl FnOnce(&mut Client) -> Result<T, ClientError>,
    ) -> Fallible<T> {
        let spec = self.others.iter().find(|spec| spec.name == name);
        let config = spec.ok_or("there is no such engine")?.config();
        self.clients.lend((name.to_owned(), *game.rules()), |idle| {
            let alive = idle.and_then(|mut it| {
                let answer = it.connection.synchronise(&[]);
                answer.inspect_err(|_| on_restart(name)).ok().map(|()| it)
            });
            let started = alive.map_or_else(|| Client::start(&config, *game.rules()), Ok);
            let done = started.and_then(|mut client| work(&mut client).map(|it| (client, it)));
            done.map_err(|error| {
                log::info!("engine {name}: {error}");
                let (kind, detail) = match error {
                    ClientError::Fault(fault) => (fault.kind.to_string(), fault.detail),
                    ClientError::CannotRun(why) => ("no-start".into(), why),
                    ClientError::Unsupported(why) => ("unsupported".into(), why),
                    other => ("other".into(), other.to_string()),
                };
                let phrase = Phrase::detailed("engine-failed", detail);
                phrase.with("name", name).with("kind", kind).into()
            })
        })
    }
}

const MAX_BUSY: usize = 8;
const MAX_IDLE: usize = 4;
/// A search that has just been called off frees its engine sooner than another would start.
const HANDOVER: Duration = Duration::from_millis(40);

/// Keeps engines for later use, since a new one has to start, and has an empty hash table.
/// Engines with different keys never stand in for each other.
pub(super) struct Pool<K, T> {
    /// Each engine has its key, and the one used last comes last. A busy one is `None`.
    engines: Mutex<Vec<(K, Option<T>)>>,
    freed: Condvar,
}

/// A panic in one search must not stop the others.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Clone + PartialEq, T> Pool<K, T> {
    pub(super) fn new() -> Self {
        let (engines, freed) = Default::default();
        Self { engines, freed }
    }

    /// Gives `work` an idle engine if there is one, and keeps the engine that `work` returns.
    fn lend<R>(&self, key: K, work: impl FnOnce(Option<T>) -> Fallible<(T, R)>) -> Fallible<R> {
        type All<K, T> = [(K, Option<T>)];
        let find = |all: &All<K, T>, is_idle| {
            all.iter()
                .rposition(|it| it.0 == key && it.1.is_some() == is_idle)
        };
        let idle_count = |all: &All<K, T>| all.iter().filter(|it| it.1.is_some()).count();
        let is_coming = |all: &mut Vec<_>| find(all, true).is_none() && find(all, false).is_some();
        let waited = (self.freed).wait_timeout_while(lock(&self.engines), HANDOVER, is_coming);
        let (mut all, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if all.len() - idle_count(&all) == MAX_BUSY {
            return Err(format!("{MAX_BUSY} engines are at work already").into());
        }
        let idle = find(&all, true).and_then(|index| all.remove(index).1);
        all.push((key.clone(), None));
        drop(all);

        let done = catch_unwind(AssertUnwindSafe(|| work(idle)));
        let mut all = lock(&self.engines);
        let own = find(&all, false).expect("it was marked as busy");
        all.remove(own);
        let (engine, result) = done.map_err(|_| "mylly has failed")??;
        all.push((key, Some(engine)));
        let oldest = all.iter().position(|it| it.1.is_some());
        let oldest = oldest.filter(|_| idle_count(&all) > MAX_IDLE);
        let oldest = oldest.map(|index| all.remove(index));
        // Ending a process can take a second, which nobody else should wait for.
        drop(all);
        self.freed.notify_all();
        drop(oldest);
        Ok(result)
    }
}
