//! Plays a match's remaining games, several at a time, and writes each down as it ends.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::journal::Journal;
use super::referee::{Referee, Seat};
use super::schedule::fixtures;
use super::tally::Tally;
use super::{ArenaError, Book, Figures, Record, Report, Settings, Shard};
use crate::protocol::client::{Client, ClientError, FaultKind, Interrupt};
use crate::rules::Rules;

pub(crate) struct Match {
    pub(crate) settings: Settings,
    pub(crate) book: Book,
    pub(crate) concurrency: usize,
}

/// The state of a running match.
pub(crate) struct Progress<'a> {
    /// The game that has just ended; `None` before the first.
    pub(crate) record: Option<&'a Record>,
    /// Of this shard's games, earlier runs included.
    pub(crate) played: u64,
    pub(crate) total: u64,
    tally: &'a Tally,
}

impl Progress<'_> {
    /// The first engine's, against all the others.
    pub(crate) fn figures(&self) -> Figures {
        self.tally.against_field(0).into()
    }

    pub(crate) fn llr(&self) -> Option<f64> {
        let sprt = self.tally.settings.sprt?;
        Some(sprt.llr(&self.figures().pentanomial))
    }
}

impl Match {
    /// Plays until the schedule is done, an SPRT decides or `stop` is raised, and then raises it.
    /// Games are missing from the report only in the last case.
    pub(crate) fn run(
        &self,
        folder: &Path,
        stop: &Interrupt,
        mut show: impl FnMut(&Progress),
    ) -> Result<Report, ArenaError> {
        let settings = &self.settings;
        let rules = settings.check().map_err(ArenaError::Refused)?;
        let shard = settings.shard.unwrap_or(Shard::WHOLE);
        // A mistyped command must not claim the folder, so a new match first tries its engines.
        let seats = (!Journal::exists(folder)).then(|| self.start_engines(rules, stop));
        let seats = seats.transpose()?;
        let mut tally = Tally::new(settings);
        let mut journal = Journal::open(folder, settings, |record| tally.add(&record))?;

        let is_due: Vec<_> = (1..=settings.games)
            .map(|game| shard.has(game) && !tally.has(game))
            .collect();
        let due = is_due.iter().filter(|&&is_due| is_due).count();
        if due == 0 || tally.is_decided() {
            return Ok(Report::of(&tally, shard));
        }
        let mut seats = seats.map_or_else(|| self.start_engines(rules, stop), Ok)?;
        self.warn_of_doubts();
        let total = (1..=settings.games).filter(|&game| shard.has(game)).count() as u64;
        let mut played = total - due as u64;
        let mut show = |record: Option<&Record>, tally: &Tally| {
            played += u64::from(record.is_some());
            show(&Progress {
                record,
                played,
                total,
                tally,
            });
        };
        show(None, &tally);

        let schedule = fixtures(settings.engines.len(), settings.games, &self.book);
        let schedule = Mutex::new(schedule.filter(|fixture| is_due[fixture.game as usize - 1]));
        let next_fixture = || {
            schedule
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
        };
        thread::scope(|scope| {
            let (finished, records) = crossbeam_channel::bounded(self.concurrency);
            let hired = (0..self.concurrency.min(due)).try_for_each(|_| {
                seats.resize_with(settings.engines.len(), || None);
                let mut referee = Referee {
                    settings,
                    rules,
                    interrupt: stop,
                    seats: std::mem::take(&mut seats),
                };
                let finished = finished.clone();
                let work = move || {
                    while !stop.is_raised()
                        && let Some(fixture) = next_fixture()
                        && let Some(ending) = referee.play(&fixture).transpose()
                        && finished.send(ending).is_ok()
                    {}
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            drop(finished);
            let write_down = || {
                hired.map_err(|error| {
                    ArenaError::Refused(format!("cannot start a thread: {error}"))
                })?;
                for record in records {
                    let record: Record = record?;
                    journal.append(&record)?;
                    tally.add(&record).map_err(ArenaError::Refused)?;
                    show(Some(&record), &tally);
                    if tally.is_decided() {
                        break;
                    }
                }
                journal.sync()
            };
            let written = write_down();
            stop.raise();
            written
        })?;
        Ok(Report::of(&tally, shard))
    }

    /// An engine that does not answer its greeting is an error. Any later fault costs it a game.
    fn start_engines(&self, rules: Rules, stop: &Interrupt) -> Result<Vec<Seat>, ArenaError> {
        let seats = self.settings.engines.iter().map(|spec| {
            let name = spec.name.clone();
            match Client::start(spec, &rules, stop) {
                Ok(client) => {
                    for option in client.unknown_options() {
                        log::warn!(
                            "engine {name} does not list the option {option}, and may ignore it"
                        );
                    }
                    Ok(Some(Ok(client)))
                }
                Err(ClientError::Fault(mut fault)) if fault.kind == FaultKind::NoStart => {
                    fault.detail = format!("{:?} never started: {}", spec.cmd, fault.detail);
                    let cause = ClientError::Fault(fault);
                    Err(ArenaError::Engine { name, cause })
                }
                Err(fault @ ClientError::Fault(_)) => Ok(Some(Err(fault))),
                Err(cause) => Err(ArenaError::Engine { name, cause }),
            }
        });
        seats.collect()
    }

    fn warn_of_doubts(&self) {
        let (engines, games) = (&self.settings.engines, self.settings.games as usize);
        let round = engines.len() * (engines.len() - 1);
        if !games.is_multiple_of(round) {
            log::warn!(
                "{games} games is no multiple of {round}, so not all play the last opening with both colours"
            );
        }
        let wanted = games.div_ceil(round);
        if let Some(count) = self.book.shortage(wanted) {
            log::warn!(
                "the match needs {wanted} openings and has {count}, so they repeat; engines with no \
                 time limit and no randomness will repeat whole games"
            );
        }
        let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
        if self.concurrency > cores && engines.iter().any(|engine| engine.pace.is_timed()) {
            log::warn!("{} timed games will share {cores} cores", self.concurrency);
        }
    }
}
