//! Plays a match's remaining games, several at a time, and stores each as it ends.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;

use mylly_engine::search::Control;
use mylly_rules::Rules;

use super::adjudication::Adjudicator;
use super::entrant::{ClientSlot, Entrant};
use super::journal::Journal;
use super::pgn::PgnCopy;
use super::programs::Programs;
use super::referee::Referee;
use super::schedule::scheduled_games;
use super::totals::Totals;
use super::{ArenaError, Book, Figures, MatchReport, MatchSettings, PlayedGame, Shard};

pub(crate) struct Match {
    pub(crate) settings: MatchSettings,
    pub(crate) book: Book,
    pub(crate) concurrency: usize,
    /// Whether another build of an engine may go on where the last one stopped.
    pub(crate) engines_may_change: bool,
    /// Where to keep a copy of the games.
    pub(crate) pgn: Option<PathBuf>,
    /// Whether files that are not the match's may be replaced.
    pub(crate) force: bool,
}

/// The state of a running match.
pub(crate) struct MatchProgress<'a> {
    /// The game that has just ended; `None` before the first.
    pub(crate) record: Option<&'a PlayedGame>,
    /// This and `total` count the shard's games, those of earlier runs included.
    pub(crate) played: u64,
    pub(crate) total: u64,
    totals: &'a Totals,
}

impl MatchProgress<'_> {
    /// Returns the first engine's results against all the others.
    pub(crate) fn figures(&self) -> Figures {
        self.totals.against_field(0).into()
    }

    pub(crate) fn llr(&self) -> Option<f64> {
        let sprt = self.totals.settings.sprt?;
        Some(sprt.llr(&self.figures().pentanomial))
    }
}

impl Match {
    /// Plays until the schedule is done, an SPRT ends or `stop` is signalled, and then signals it.
    /// Games are missing from the report only in the last case.
    pub(crate) fn run(
        &self,
        folder: &Path,
        stop: &Arc<Control>,
        mut show: impl FnMut(&MatchProgress),
    ) -> Result<MatchReport, ArenaError> {
        let settings = &self.settings;
        let rules = settings.check().map_err(ArenaError::Usage)?;
        let shard = settings.shard.unwrap_or(Shard::WHOLE);
        // A mistyped command must not claim the folder, so a new match first tries its tables and engines.
        let adjudicator = Adjudicator::new(&settings.adjudication, rules, settings.conventions)?;
        let started = (!Journal::exists(folder)).then(|| self.start_engines(rules, stop));
        let started = started.transpose()?;
        let mut totals = Totals::new(settings, rules);
        let mut journal =
            Journal::open(folder, settings, self.force, |record| totals.add(&record))?;
        let mut programs = Programs::load(folder)?;
        let pgn =
            (self.pgn.as_deref()).map(|path| PgnCopy::begin(path, folder, settings, self.force));
        let mut pgn = pgn.transpose()?;
        // A match can never be made shorter again, so it is extended only once its engines pass.
        let is_extended = journal.is_extended;
        let extend = || is_extended.then(|| settings.store(folder)).transpose();

        let games = shard.games(settings.games);
        let due_games = Vec::from_iter(games.clone().filter(|&game| !totals.has(game)));
        let due = due_games.len();
        if due == 0 || totals.is_sprt_over() {
            extend()?;
            return Ok(MatchReport::of(&totals, &programs, shard));
        }
        let (entrants, mut clients) =
            started.map_or_else(|| self.start_engines(rules, stop), Ok)?;
        self.check_builds(&entrants, &mut programs)?;
        programs.store(folder)?;
        extend()?;
        self.warn_of_unfair_settings();
        let total = games.count() as u64;
        let mut played = total - due as u64;
        let mut show = |record: Option<&PlayedGame>, totals: &Totals| {
            played += u64::from(record.is_some());
            show(&MatchProgress {
                record,
                played,
                total,
                totals,
            });
        };
        show(None, &totals);

        let schedule = Mutex::new(scheduled_games(settings, due_games, &self.book, stop));
        let next_game = || schedule.lock().ok()?.next();
        thread::scope(|scope| {
            let (finished, records) = crossbeam_channel::bounded(self.concurrency);
            let spawned = (0..self.concurrency.min(due)).try_for_each(|_| {
                clients.resize_with(settings.engines.len(), || None);
                let mut referee = Referee {
                    settings,
                    entrants: &entrants,
                    adjudicator: &adjudicator,
                    engines_may_change: self.engines_may_change,
                    rules,
                    interrupt: stop,
                    clients: std::mem::take(&mut clients),
                };
                let finished = finished.clone();
                let work = move || {
                    while !stop.is_stopped()
                        && let Some(scheduled) = next_game()
                        && let Some(ending) = referee.play(&scheduled).transpose()
                        && finished.send(ending).is_ok()
                    {}
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            drop(finished);
            let store_games = || {
                spawned.map_err(|error| format!("cannot start a thread: {error}"))?;
                for record in records {
                    let record: PlayedGame = record?;
                    journal.append(&record)?;
                    pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(&record))?;
                    totals.add(&record)?;
                    show(Some(&record), &totals);
                    if totals.is_sprt_over() {
                        break;
                    }
                }
                journal.sync()
            };
            let written = store_games();
            stop.stop();
            written
        })?;
        Ok(MatchReport::of(&totals, &programs, shard))
    }

    fn start_engines(
        &self,
        rules: Rules,
        stop: &Arc<Control>,
    ) -> Result<(Vec<Entrant>, Vec<ClientSlot>), ArenaError> {
        let enter = |spec| Entrant::enter(spec, rules, self.settings.conventions, stop);
        self.settings.engines.iter().map(enter).collect()
    }

    /// Adds the entrants' builds to `programs`, unless another build played the earlier games.
    fn check_builds(
        &self,
        entrants: &[Entrant],
        programs: &mut Programs,
    ) -> Result<(), ArenaError> {
        if programs.legacy && programs.builds(&entrants[0].name).is_empty() {
            log::warn!(
                "this match has no record of its programs, so they are taken to be the same"
            );
        }
        for Entrant { name, build, .. } in entrants {
            let builds = std::slice::from_ref(build);
            programs.add(
                name,
                builds,
                self.engines_may_change,
                "since the match began",
            )?;
        }
        Ok(())
    }

    fn warn_of_unfair_settings(&self) {
        let (engines, games) = (&self.settings.engines, self.settings.games as usize);
        let round = 2 * self.settings.pairings().len();
        if !games.is_multiple_of(round) {
            log::warn!(
                "{games} games is no multiple of {round}, so not all play the last opening with both colours"
            );
        }
        let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
        if self.concurrency > cores && engines.iter().any(|engine| engine.time_control.is_timed()) {
            log::warn!("{} timed games will share {cores} cores", self.concurrency);
        }
    }
}
