//! Runs the app's searches and jobs: mylly's own in this process, and other engines' in theirs.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::pool::{Pool, lock};
use crate::arena::EngineSpec;
use mylly::client::{Client, ClientError};
use mylly::protocol::Dialect;
use mylly_engine::Engine;
use mylly_engine::analysis::Analyst;
use mylly_engine::search::{Control, Limits};
use mylly_games::app::{Adviser, Fallible, Job, MoveSearch, Question, Reply, Reviewer};
use mylly_games::play::Player;
use mylly_rules::{Game, Move, Rules};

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
    players: Pool<(), Engine>,
    analysts: Pool<(), Analyst>,
    clients: Pool<(String, Rules), Client>,
    reviewer: Mutex<Reviewer>,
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
        Ok(Self {
            reviewer: Reviewer::new(Analyst::new(new_engine()?), review_limits).into(),
            new_engine: Box::new(new_engine),
            tables,
            others,
            players: Pool::new(),
            analysts: Pool::new(),
            clients: Pool::new(),
        })
    }

    pub(super) fn has_tables(&self) -> bool {
        self.tables
            .as_deref()
            .is_some_and(mylly_host::tables::exist_in)
    }

    pub(super) fn choose(&self, search: &MoveSearch, control: &Control) -> Fallible<Move> {
        let MoveSearch { game, limits, .. } = search;
        match &search.player {
            Player::Engine(name) => self.with_client(name, game, |client| {
                if search.begins_game() {
                    client.new_game()?;
                }
                let answer = client.search_with(game, limits, control, |_| {})?;
                Ok(answer.best_move())
            }),
            _ => self.players.lend((), |idle| {
                let mut engine = idle.map_or_else(&self.new_engine, Ok)?;
                search.run(&mut engine, control).map(|turn| (engine, turn))
            }),
        }
    }

    pub(super) fn run(&self, job: Job, control: &Control, send: &dyn Fn(Reply)) -> Fallible {
        match job {
            Job::Advise(game, question) => self.advise(&game, &question, control, send),
            Job::Read(read) => read().map(send),
            Job::Review(game) => {
                lock(&self.reviewer).review(game, control, |it| send(Reply::Review(it)))
            }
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
        let mut adviser = self.analysts.lend((), |idle| {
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
            self.with_client(name, game, |client| {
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
            })?;
        }
        adviser.report(true);
        Ok(())
    }

    /// Lends a process to `work`, and drops it after a fault. The error names the engine and what it did.
    fn with_client<T>(
        &self,
        name: &str,
        game: &Game,
        work: impl FnOnce(&mut Client) -> Result<T, ClientError>,
    ) -> Fallible<T> {
        let spec = self.others.iter().find(|spec| spec.name == name);
        let config = spec.ok_or("there is no such engine")?.config();
        self.clients.lend((name.to_owned(), *game.rules()), |idle| {
            // One that died while it was idle has spoilt nothing, so it is replaced in silence.
            let alive = idle.and_then(|mut it| it.connection.synchronise(&[]).ok().map(|()| it));
            let started = alive.map_or_else(|| Client::start(&config, *game.rules()), Ok);
            let done = started.and_then(|mut client| work(&mut client).map(|it| (client, it)));
            done.map_err(|error| {
                log::info!("engine {name}: {error}");
                let cause = match error {
                    ClientError::Fault(fault) => fault.detail,
                    other => other.to_string(),
                };
                format!("{name} has failed: {cause}").into()
            })
        })
    }
}
