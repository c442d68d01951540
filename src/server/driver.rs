//! The thread that owns the app. It gives the app each input with the time, and carries out the effects.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::Builder;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, at, never, select_biased, tick, unbounded};
use mylly_engine::search::Control;
use mylly_games::app::{App, Effect, Input, Library, Now, Reply, Request, Settings};

use super::Engines;
use super::replies::Responder;
use super::storage::Storage;
use crate::saving::{save_analysis, today};

/// The game's file is looked at this often, in case the terminal has moved.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// A page then asks again. Safari would take a longer silence for a failure.
const FOLLOW_TIME: Duration = Duration::from_secs(20);
/// A browser has six connections for all its windows, so any more followers take turns.
const MAX_FOLLOWERS: usize = 3;

pub(crate) enum Message {
    /// A request comes with its responder. The time is that of the sending, so that no clock runs
    /// while a move waits its turn.
    Input(Instant, Input, Option<Responder>),
    /// This ends the process, at a moment when nothing is being saved.
    Exit,
}

pub(crate) struct Driver {
    app: App,
    engines: Arc<Engines>,
    storage: Storage,
    mailbox: Sender<Message>,
    origin: Instant,
    /// Each has the time when it began, and the oldest comes first.
    followers: VecDeque<(Instant, Responder)>,
    /// This stops the engine that is to move.
    search: Arc<Control>,
    alarm: Receiver<Instant>,
}

impl Driver {
    pub(crate) fn start(
        settings: Settings,
        mut library: Library,
        engines: Engines,
    ) -> std::io::Result<Sender<Message>> {
        let ((mailbox, messages), origin) = (unbounded(), Instant::now());
        let (storage, time, date) = (Storage::default(), Default::default(), today());
        storage.load(&mut library);
        let driver = Self {
            app: App::new(settings, library, &Now { time, date }),
            engines: engines.into(),
            storage,
            mailbox: mailbox.clone(),
            origin,
            followers: VecDeque::new(),
            search: Arc::default(),
            alarm: at(origin),
        };
        Builder::new().spawn(move || driver.run(&messages))?;
        Ok(mailbox)
    }

    fn run(mut self, messages: &Receiver<Message>) {
        let looks = tick(LOOK_INTERVAL);
        loop {
            let message = select_biased! {
                recv(messages) -> message => message.expect("the driver has a sender of its own"),
                recv(self.alarm) -> _ => Message::Input(Instant::now(), Input::Wake, None),
                recv(looks) -> _ => Message::Input(Instant::now(), Input::Wake, None),
            };
            let Message::Input(time, input, responder) = message else {
                std::process::exit(0);
            };
            // One request's panic must not take the game from the others.
            let _ = catch_unwind(AssertUnwindSafe(|| self.handle(time, input, responder)));
        }
    }

    fn handle(&mut self, time: Instant, input: Input, mut responder: Option<Responder>) {
        if matches!(&input, Input::Request(it) if it.reads_library()) {
            self.storage.load(&mut self.app.library);
            self.engines.describe_tables(&mut self.app.library);
        }
        let follows = matches!(input, Input::Request(Request::Follow));
        let (time, date) = (time - self.origin, today());
        let (now, mut inputs) = (Now { time, date }, VecDeque::from([input]));
        if let Some(record) = self.storage.changed_game() {
            inputs.push_front(Input::Changed(record.into()));
        }
        while let Some(input) = inputs.pop_front() {
            for effect in self.app.handle(&now, input) {
                inputs.extend(self.carry_out(effect, &mut responder));
            }
        }
        let followers = &mut self.followers;
        followers.retain(|(since, it)| !it.control.is_stopped() && since.elapsed() < FOLLOW_TIME);
        followers.extend(responder.filter(|_| follows).map(|it| (Instant::now(), it)));
        followers.drain(..followers.len().saturating_sub(MAX_FOLLOWERS));
    }

    /// Returns the next input, if the effect has its result at once.
    fn carry_out(&mut self, effect: Effect, responder: &mut Option<Responder>) -> Option<Input> {
        let (engines, storage) = (self.engines.clone(), &mut self.storage);
        match effect {
            Effect::Reply(reply) => responder.as_ref()?.send(&reply),
            Effect::Publish(game) => self.followers.iter().for_each(|it| it.1.send(&game)),
            Effect::Run(job) => {
                // If no thread starts, the responder is dropped, and the page is told so.
                let responder = responder.take()?;
                let _ = Builder::new().spawn(move || {
                    let done = engines.run(job, &responder.control, &|it| responder.send(&it));
                    done.unwrap_or_else(|why| responder.send(&Reply::refusal(why)));
                });
            }
            Effect::Search(version, search) => {
                let (control, mailbox) = (self.search.clone(), self.mailbox.clone());
                let thread = Builder::new().spawn(move || {
                    let give =
                        |input| drop(mailbox.send(Message::Input(Instant::now(), input, None)));
                    let on_restart = |name: &str| give(Input::Restarted(name.into()));
                    give(Input::Searched(
                        version,
                        engines.choose(&search, &control, on_restart),
                    ));
                });
                let why = format!("cannot start a thread: {}", thread.err()?);
                return Some(Input::Searched(version, Err(why.into())));
            }
            Effect::StopSearch => std::mem::take(&mut self.search).stop(),
            Effect::WakeAt(time) => self.alarm = self.origin.checked_add(time).map_or(never(), at),
            Effect::SwitchFile(file) => storage.switch_file(file),
            Effect::SaveGame(version, record) => {
                return Some(Input::Saved(version, storage.save_game(&record)));
            }
            Effect::SaveAnalysis { replaces, record } => {
                let saved = save_analysis(replaces.as_deref(), &record);
                responder
                    .as_ref()?
                    .send(&saved.map_or_else(Reply::error, |()| Reply::Done));
            }
            Effect::DeleteAnalysis(id) => {
                let deleted = storage.delete_analysis(&id);
                responder
                    .as_ref()?
                    .send(&deleted.map_or_else(Reply::error, |()| Reply::Done));
            }
        }
        None
    }
}
