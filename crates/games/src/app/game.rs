//! The one game that is being played, which every tab shows, and what the page may do to it.

use std::time::Duration;

use mylly_engine::search::{Control, Limits};
use mylly_engine::{Engine, Event};
use mylly_rules::util::random::mix;
use mylly_rules::{Color, Game, Move, Rules};
use serde::{Deserialize, Serialize};

use super::Fallible;
use super::line::{GameLine, Snapshot, check_length};
use crate::play::{ClockView, GameClocks, MAX_LEVEL, Player, Seats, Session};
use crate::records::Record;
use crate::words::{Phrase, fault_phrase};

const USUAL_PACE_MS: u16 = 350;

#[derive(Default)]
pub struct Settings {
    /// Each engine other than mylly has a name, and limits of its own.
    pub engines: Vec<(String, Limits)>,
    /// These are for the first game.
    pub rules: Option<Rules>,
    /// These are for a game with no clock, and an engine with no limits of its own.
    pub limits: Limits,
    pub seed: u64,
}

impl Settings {
    fn limits_of(&self, engine: &str) -> Option<&Limits> {
        Some(&self.engines.iter().find(|it| it.0 == engine)?.1)
    }

    fn check(&self, players: &[Player; 2]) -> Fallible {
        players.iter().try_for_each(|player| match player {
            Player::Level(level) if *level > MAX_LEVEL => {
                Err(format!("the levels go from 0 to {MAX_LEVEL}").into())
            }
            Player::Engine(name) if self.limits_of(name).is_none() => {
                Err("there is no such engine".into())
            }
            _ => Ok(()),
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    line: GameLine,
    players: [Player; 2],
    clock: Option<String>,
    /// An engine waits this many milliseconds before it thinks, so that people see each move.
    pace: u16,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Play a turn, or a part of one.
    Move(String),
    Undo,
    Resign,
    /// Two people agree to a draw.
    Draw,
    Pause,
    /// End a pause, or ask again of an engine that has failed.
    Continue,
    Players([Player; 2]),
}

pub struct MoveSearch {
    pub player: Player,
    pub game: Game,
    pub limits: Limits,
    pub seed: u64,
}

impl MoveSearch {
    /// If so, the engine should forget what it learned in earlier games.
    pub fn begins_game(&self) -> bool {
        self.game.moves().len() < 2
    }

    /// Finds the move, if the player is mylly itself.
    pub fn run(&self, engine: &mut Engine, control: &Control) -> Fallible<Move> {
        if self.begins_game() {
            engine.forget();
        }
        if let Player::Level(level) = self.player {
            engine.configure(|it| it.skill = level);
        }
        engine.configure(|it| it.seed = self.seed);
        let report = engine.search_with(&self.game, &self.limits, control, |event| {
            if let Event::Fault(fault) = event {
                log::warn!("{fault}");
            }
        });
        Ok(report.best_move().ok_or("the game is over")?)
    }
}

pub(super) struct CurrentGame {
    pub(super) session: Session,
    /// The games of a run are numbered from 1.
    pub(super) number: u64,
    pub(super) version: u64,
    /// This is the id of its file, or why the last save failed.
    pub(super) file: Fallible<Option<String>>,
    pace: u16,
    is_paused: bool,
    /// After an engine has failed, nothing runs until a person has decided what to do.
    trouble: Option<Phrase>,
    /// This is news that a person did not bring about. It stands until he next acts.
    pub(super) notice: Option<Phrase>,
    /// The engine that is to move begins to think at this time, unless it has begun.
    search_at: Option<Duration>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameView {
    game: u64,
    version: u64,
    state: Snapshot,
    players: [Player; 2],
    names: [String; 2],
    clock: Option<ClockView>,
    pace: u16,
    paused: bool,
    result: String,
    ending: Option<Phrase>,
    notice: Option<Phrase>,
    trouble: Option<Phrase>,
    saved: bool,
    unsaved: Option<String>,
}

impl CurrentGame {
    fn of(record: Record, players: [Player; 2], clocks: Option<GameClocks>, date: &str) -> Self {
        let level = Seats::of(&record).level;
        let mut session = Session::new(record, players, level, date);
        session.clocks = clocks;
        Self {
            session,
            number: 1,
            version: 1,
            file: Ok(None),
            pace: USUAL_PACE_MS,
            is_paused: false,
            trouble: None,
            notice: None,
            search_at: None,
        }
    }

    /// A person has White against the usual level.
    pub(super) fn first(rules: Rules, date: &str) -> Self {
        let record = Record::new(Game::new(rules));
        let players = Seats::of(&record).players();
        Self::of(record, players, None, date)
    }

    pub(super) fn new(new: NewGame, settings: &Settings, date: &str) -> Fallible<Self> {
        settings.check(&new.players)?;
        let clocks = new.clock.as_deref().map(GameClocks::new).transpose()?;
        Ok(Self {
            pace: new.pace,
            ..Self::of(Record::new(new.line.game()?), new.players, clocks, date)
        })
    }

    /// A clock, or two engines, wait until somebody is there to see them.
    pub(super) fn resumed(file: String, record: Record, settings: &Settings, date: &str) -> Self {
        let players = Player::of(&record, |name| settings.limits_of(name).is_some());
        let clocks = GameClocks::of(&record);
        Self {
            is_paused: clocks.is_some() || !players.contains(&Player::Person),
            file: Ok(Some(file)),
            ..Self::of(record, players, clocks, date)
        }
    }

    /// Goes on from what another program has saved. An engine waits, since that program's may be
    /// about to move.
    pub(super) fn followed(
        &self,
        file: String,
        record: Record,
        settings: &Settings,
        date: &str,
    ) -> Self {
        let game = Self::resumed(file, record, settings, date);
        Self {
            pace: self.pace,
            is_paused: game.is_paused || game.session.is_engines_turn(),
            notice: Some(Phrase::new("notice-followed")),
            ..game
        }
    }

    pub(super) fn act(&mut self, action: Action, settings: &Settings) -> Fallible {
        self.notice = None;
        let session = &mut self.session;
        match action {
            // Two engines would make the move again at once.
            Action::Undo if session.undo() => {
                self.is_paused = !session.players().contains(&Player::Person)
            }
            Action::Undo => return Err(Phrase::new("nothing-to-undo").into()),
            _ if session.is_over() => return Err(Phrase::new("game-over").into()),
            Action::Move(_) if session.is_engines_turn() => {
                return Err(Phrase::new("engines-turn").into());
            }
            Action::Move(text) => {
                self.play(text.parse()?)?;
                self.is_paused = false;
            }
            Action::Resign if session.resign() => {}
            Action::Resign => return Err("only a person can resign".into()),
            Action::Draw if session.agree_draw() => {}
            Action::Draw => return Err("only two people can agree to a draw".into()),
            Action::Pause => {
                self.is_paused = true;
                return Ok(());
            }
            Action::Continue => self.is_paused = false,
            Action::Players(players) => {
                settings.check(&players)?;
                session.set_players(players);
                self.is_paused = false;
            }
        }
        self.trouble = None;
        Ok(())
    }

    fn play(&mut self, part: Move) -> Fallible {
        check_length(self.session.record().turns.len() + 1)?;
        Ok(self.session.play(part)?)
    }

    pub(super) fn take_engine_move(&mut self, chosen: Fallible<Move>) {
        let played = chosen.and_then(|turn| self.play(turn));
        self.trouble = played.err().map(|cause| fault_phrase(&*cause));
    }

    /// Counts a change, and lets whoever is to move begin, if play goes on.
    pub(super) fn begin_turn(&mut self, now: Duration) {
        let session = &mut self.session;
        let goes_on = !session.is_over() && !self.is_paused && self.trouble.is_none();
        let after_pace = now + Duration::from_millis(self.pace.into());
        self.search_at = (goes_on && session.is_engines_turn()).then_some(after_pace);
        session.start_clock(goes_on.then_some(self.search_at.unwrap_or(now)));
        self.version += 1;
    }

    /// An engine's clock runs only from when its search is given out, however late the driver is.
    pub(super) fn excuse_late_search(&mut self, now: Duration) {
        if self.search_at.is_some_and(|start| start <= now) {
            self.session.start_clock(Some(now));
        }
    }

    /// Gives the engine's search once, when its time has come.
    pub(super) fn due_search(&mut self, settings: &Settings, now: Duration) -> Option<MoveSearch> {
        self.search_at.take_if(|start| *start <= now)?;
        let player = self.session.players()[self.session.mover().index()].clone();
        let own = match &player {
            Player::Engine(name) => settings.limits_of(name)?.clone(),
            _ => Limits::default(),
        };
        Some(MoveSearch {
            player,
            game: self.session.game(),
            limits: match &self.session.clocks {
                Some(clocks) => clocks.limit(own),
                None if own.has_limit() => own,
                None => settings.limits.clone(),
            },
            // The option `Seed` takes 31 bits.
            seed: mix(settings.seed ^ self.number) >> 33,
        })
    }

    /// Says when a search is next to begin, or else a flag to fall.
    pub(super) fn next_event(&self) -> Option<Duration> {
        (self.search_at).or_else(|| self.session.clocks.as_ref()?.deadline())
    }

    pub(super) fn view(&self, now: Duration) -> GameView {
        let (session, record) = (&self.session, self.session.record());
        GameView {
            game: self.number,
            version: self.version,
            state: Snapshot::of(&record.game),
            players: session.players().clone(),
            names: Color::BOTH.map(|side| record.player(side).unwrap_or_default().to_owned()),
            clock: session.clocks.as_ref().map(|it| it.view(now)),
            pace: self.pace,
            paused: self.is_paused,
            result: record.result.to_string(),
            ending: session.ending(),
            trouble: self.trouble.clone(),
            notice: self.notice.clone(),
            saved: matches!(self.file, Ok(Some(_))),
            unsaved: self.file.as_ref().err().map(ToString::to_string),
        }
    }
}
