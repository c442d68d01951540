//! Shares the game among the tabs, the engine that is thinking, and the thread that watches the flags.

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::clock::Clock;
use super::players::Player;
use super::playing::{Action, Playing, PlayingView};
use crate::records::Record;
use crate::rules::{Game, Move};
use crate::search::{Control, Limits};
use crate::util::random::mix;
use crate::web::gui::engines::{Engines, Job, MYLLY, Purpose};
use crate::web::gui::outlet::{Outcome, Outlet, lock};

/// How often a waiting thread looks whether its page is still there.
const GLANCE: Duration = Duration::from_millis(500);

struct Shared {
    playing: Playing,
    /// Counts the games of this run.
    game: u64,
    /// Counts the changes, so that what was meant for one position is never done to another.
    version: u64,
    thinking: Arc<Control>,
}

#[derive(Serialize)]
pub(in crate::web::gui) struct TableView {
    game: u64,
    version: u64,
    #[serde(flatten)]
    playing: PlayingView,
}

/// All that an engine's thread needs, so that it thinks with the table unlocked.
struct Turn {
    player: Player,
    game: Game,
    limits: Limits,
    seed: u64,
    start: Instant,
    control: Arc<Control>,
}

pub(in crate::web::gui) struct Table {
    engines: Arc<Engines>,
    /// For a game with no clock, and an engine with no limits of its own.
    limits: Limits,
    seed: u64,
    shared: Mutex<Shared>,
    changed: Condvar,
}

impl Table {
    pub(in crate::web::gui) fn open(
        engines: Arc<Engines>,
        limits: Limits,
        seed: u64,
        playing: Playing,
    ) -> std::io::Result<Arc<Self>> {
        let table = Arc::new(Self {
            engines,
            limits,
            seed,
            shared: Mutex::new(Shared {
                playing,
                game: 1,
                version: 0,
                thinking: Arc::default(),
            }),
            changed: Condvar::new(),
        });
        table.go_on(&mut lock(&table.shared));
        let watched = table.clone();
        std::thread::Builder::new().spawn(move || watched.watch_flags())?;
        Ok(table)
    }

    /// Runs `work` while no move is being saved.
    pub(in crate::web::gui) fn between_moves(&self, work: impl FnOnce()) {
        let _shared = lock(&self.shared);
        work();
    }

    pub(in crate::web::gui) fn record(&self) -> Record {
        lock(&self.shared).playing.record()
    }

    /// The game until now stays in its file. If that is `file`, it stays on the table too.
    pub(in crate::web::gui) fn replace(
        self: &Arc<Self>,
        file: Option<&Path>,
        playing: impl FnOnce() -> Outcome<Playing>,
    ) -> Outcome<TableView> {
        let mut shared = lock(&self.shared);
        if file.is_none() || file != shared.playing.file.as_deref() {
            shared.playing = playing()?;
            shared.game += 1;
            self.go_on(&mut shared);
        }
        Ok(shared.view())
    }

    /// `seen` is the version that the page showed.
    pub(in crate::web::gui) fn act(
        self: &Arc<Self>,
        seen: u64,
        action: &Action,
    ) -> Outcome<TableView> {
        let mut shared = lock(&self.shared);
        if shared.playing.check_flag() {
            self.commit(&mut shared);
        }
        if seen != shared.version && matches!(action, Action::Move(_)) {
            return Err("the game has moved on".into());
        }
        shared.playing.act(action)?;
        self.commit(&mut shared);
        Ok(shared.view())
    }

    /// Sends the game now and after each change, for as long as the page listens.
    pub(in crate::web::gui) fn follow(&self, outlet: &Outlet) {
        let mut sent = None;
        while !outlet.control.is_stopped() {
            let mut shared = lock(&self.shared);
            if sent == Some(shared.version) {
                shared = self.wait(shared, GLANCE);
            }
            if sent.replace(shared.version) != sent {
                let view = shared.view();
                drop(shared);
                outlet.send(&view);
            }
        }
    }

    fn wait<'a>(&self, shared: MutexGuard<'a, Shared>, time: Duration) -> MutexGuard<'a, Shared> {
        let waited = self.changed.wait_timeout(shared, time);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn watch_flags(self: Arc<Self>) {
        let mut shared = lock(&self.shared);
        loop {
            if shared.playing.check_flag() {
                self.commit(&mut shared);
            }
            let deadline = shared.playing.clock.as_ref().and_then(Clock::deadline);
            let left = deadline.map(|it| it.saturating_duration_since(Instant::now()));
            shared = self.wait(shared, left.unwrap_or(Duration::from_secs(3600)));
        }
    }

    /// Nobody sees the change before it is saved, since they all need the lock.
    fn commit(self: &Arc<Self>, shared: &mut Shared) {
        self.go_on(shared);
        shared.playing.save();
    }

    /// Calls off what was under way, and lets whoever is to move begin.
    fn go_on(self: &Arc<Self>, shared: &mut Shared) {
        std::mem::take(&mut shared.thinking).stop();
        shared.version += 1;
        self.changed.notify_all();
        let playing = &mut shared.playing;
        let begun = playing.begin_turn().zip(playing.mover());
        let Some((start, player)) = begun.filter(|&(_, player)| player != Player::Person) else {
            return;
        };
        let own = match player {
            Player::Guest(engine) => self.engines.specs[engine].time_control.limits(),
            _ => Limits::default(),
        };
        let turn = Turn {
            player,
            game: playing.session.game(),
            limits: match &playing.clock {
                Some(clock) => clock.limit(own),
                None if own.has_limit() => own,
                None => self.limits.clone(),
            },
            seed: mix(self.seed ^ shared.game) >> 33,
            start,
            control: shared.thinking.clone(),
        };
        let table = self.clone();
        if let Err(error) = std::thread::Builder::new().spawn(move || table.take_turn(&turn)) {
            playing.trouble = Some(format!("cannot start a thread: {error}"));
            playing.begin_turn();
        }
    }

    fn take_turn(self: &Arc<Self>, turn: &Turn) {
        std::thread::sleep(turn.start.saturating_duration_since(Instant::now()));
        if turn.control.is_stopped() {
            return;
        }
        let chosen = self.think(turn);
        let mut shared = lock(&self.shared);
        if turn.control.is_stopped() {
            return;
        }
        let playing = &mut shared.playing;
        if !playing.check_flag() {
            let played = chosen.and_then(|chosen| playing.play(chosen));
            playing.trouble = played.err().map(|refusal| refusal.0);
        }
        self.commit(&mut shared);
    }

    fn think(&self, turn: &Turn) -> Outcome<Move> {
        let job = Job {
            engine: match turn.player {
                Player::Guest(engine) => engine,
                _ => MYLLY,
            },
            purpose: Purpose::Playing,
            rules: *turn.game.rules(),
        };
        self.engines.with(job, |client| {
            if turn.game.moves().len() < 2 {
                client.new_game()?;
            }
            if let Player::Level(level) = turn.player {
                client.set_option("Skill Level", &level.to_string())?;
                client.set_option("Seed", &turn.seed.to_string())?;
            }
            let answer = client.search_with(&turn.game, &turn.limits, &turn.control, |_| {})?;
            Ok(answer.best_move())
        })
    }
}

impl Shared {
    fn view(&self) -> TableView {
        TableView {
            game: self.game,
            version: self.version,
            playing: self.playing.view(),
        }
    }
}
