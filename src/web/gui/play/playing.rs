//! A game with its players, its clock and its file, and what the page may do to it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::clock::{Clock, ClockView};
use super::players::{Player, seats};
use crate::play::{Autosave, Seats, Session};
use crate::records::{GameResult, Record};
use crate::rules::{Color, Game, Move};
use crate::web::gui::engines::Engines;
use crate::web::gui::line::{Line, Snapshot, check_length};
use crate::web::gui::outlet::Outcome;
use crate::web::report::explain_outcome;

/// An engine waits this long before it thinks, so that people see one move at a time.
const USUAL_PACE_MS: u16 = 350;
const ON_TIME: (&str, &str) = ("Termination", "time forfeit");

/// What a new game is to be.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web::gui) struct Terms {
    line: Line,
    players: [Player; 2],
    clock: Option<String>,
    pace: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::web::gui) enum Action {
    /// A turn, or a part of one.
    Move(String),
    Undo,
    Resign,
    /// Two people agree.
    Draw,
    Pause,
    /// Ends a pause, or asks again of an engine that has failed.
    Continue,
    Players([Player; 2]),
}

pub(in crate::web::gui) struct Playing {
    engines: Arc<Engines>,
    pub(super) session: Session,
    players: [Player; 2],
    pub(super) clock: Option<Clock>,
    pace: u16,
    is_paused: bool,
    /// How an engine has failed. Nothing runs until a person has decided what to do.
    pub(super) trouble: Option<String>,
    autosave: Autosave,
    pub(super) file: Option<PathBuf>,
    unsaved: Option<String>,
}

#[derive(Serialize)]
pub(super) struct PlayingView {
    state: Snapshot,
    players: [Player; 2],
    names: [String; 2],
    clock: Option<ClockView>,
    pace: u16,
    paused: bool,
    result: String,
    ending: Option<String>,
    trouble: Option<String>,
    saved: bool,
    unsaved: Option<String>,
}

impl Playing {
    fn new(engines: &Arc<Engines>, record: Record, players: [Player; 2]) -> Self {
        let seats = seats(players, &record);
        Self {
            engines: engines.clone(),
            session: Session::new(record, seats),
            players,
            clock: None,
            pace: USUAL_PACE_MS,
            is_paused: false,
            trouble: None,
            autosave: Autosave::default(),
            file: None,
            unsaved: None,
        }
    }

    /// A person has White against the usual level.
    pub(in crate::web::gui) fn first(engines: &Arc<Engines>, game: Game) -> Self {
        let record = Record::new(game);
        let players = [Player::Person, Player::Level(Seats::of(&record).level)];
        Self::new(engines, record, players)
    }

    pub(in crate::web::gui) fn on_terms(engines: &Arc<Engines>, terms: &Terms) -> Outcome<Self> {
        terms.players.iter().try_for_each(|it| it.check(engines))?;
        Ok(Self {
            clock: terms.clock.as_deref().map(Clock::new).transpose()?,
            pace: terms.pace,
            ..Self::new(engines, Record::new(terms.line.game()?), terms.players)
        })
    }

    /// A clock, or two engines, wait until somebody is there to see them.
    pub(in crate::web::gui) fn resumed(
        engines: &Arc<Engines>,
        file: PathBuf,
        record: Record,
    ) -> Self {
        let players = Color::BOTH.map(|side| Player::of(&record, side, engines));
        let clock = Clock::of(&record);
        Self {
            is_paused: clock.is_some() || !players.contains(&Player::Person),
            clock,
            autosave: Autosave::resume(file.clone(), &record),
            file: Some(file),
            ..Self::new(engines, record, players)
        }
    }

    /// Whoever is to move, unless the game is over.
    pub(super) fn mover(&self) -> Option<Player> {
        (!self.session.is_over()).then(|| self.players[self.session.mover().index()])
    }

    pub(super) fn act(&mut self, action: &Action) -> Outcome {
        let (mover, people) = (self.mover(), self.players.map(|it| it == Player::Person));
        match action {
            Action::Undo => return self.undo(),
            _ if mover.is_none() => return Err("the game is over".into()),
            Action::Move(text) if mover == Some(Player::Person) => {
                self.play(text.parse()?)?;
                self.is_paused = false;
            }
            Action::Move(_) => return Err("it is the engine's turn".into()),
            Action::Resign => self.end(GameResult::Win(match people {
                [true, true] => !self.session.mover(),
                [true, false] => Color::Black,
                [false, true] => Color::White,
                [false, false] => return Err("only a person can resign".into()),
            })),
            Action::Draw if people == [true; 2] => self.end(GameResult::Draw),
            Action::Draw => return Err("only two people can agree to a draw".into()),
            Action::Pause => self.is_paused = true,
            Action::Continue => (self.is_paused, self.trouble) = (false, None),
            Action::Players(players) => {
                players.iter().try_for_each(|it| it.check(&self.engines))?;
                (self.players, self.trouble) = (*players, None);
                self.amend(|_| {});
            }
        }
        Ok(())
    }

    pub(super) fn play(&mut self, part: Move) -> Outcome {
        let side = self.session.mover();
        check_length(self.session.record().turns.len() + 1)?;
        self.session.play(part)?;
        let is_open = self.session.record().game.is_turn_open();
        if let Some(clock) = self.clock.as_mut().filter(|_| !is_open) {
            clock.end_turn(side);
        }
        Ok(())
    }

    fn undo(&mut self) -> Outcome {
        if !self.session.undo() {
            return Err("there is no move to take back".into());
        }
        self.amend(|record| drop(record.tags.remove(ON_TIME.0)));
        self.clock.iter_mut().for_each(Clock::refill_if_empty);
        // Two engines would make the move again at once.
        (self.is_paused, self.trouble) = (!self.players.contains(&Player::Person), None);
        Ok(())
    }

    fn amend(&mut self, change: impl FnOnce(&mut Record)) {
        let mut record = self.session.record().clone();
        change(&mut record);
        let seats = seats(self.players, &record);
        self.session = Session::new(record, seats);
    }

    fn end(&mut self, result: GameResult) {
        self.amend(|record| record.set_result(result));
        self.trouble = None;
    }

    /// Ends the game if the mover's time has run out, and says whether it has.
    pub(super) fn check_flag(&mut self) -> bool {
        let deadline = self.clock.as_ref().and_then(Clock::deadline);
        let has_fallen = deadline.is_some_and(|deadline| deadline <= Instant::now());
        if has_fallen {
            self.end(GameResult::Win(!self.session.mover()));
            self.amend(|record| drop(record.tags.insert(ON_TIME.0.into(), ON_TIME.1.into())));
        }
        has_fallen
    }

    /// Sets the clock going for whoever is to move. Returns when his turn begins, if play goes on.
    pub(super) fn begin_turn(&mut self) -> Option<Instant> {
        let mover = (self.mover()).filter(|_| !self.is_paused && self.trouble.is_none());
        let start = mover.map(|player| match player {
            Player::Person => Instant::now(),
            _ => Instant::now() + Duration::from_millis(self.pace.into()),
        });
        if let Some(clock) = &mut self.clock {
            // The first move is free, so that a new game waits for its players.
            let start = start.filter(|_| !self.session.record().turns.is_empty());
            clock.run(start.map(|start| (self.session.mover(), start)));
        }
        start
    }

    fn names(&self) -> [String; 2] {
        let record = self.session.record();
        Color::BOTH.map(|side| self.players[side.index()].name(record, side, &self.engines))
    }

    pub(super) fn record(&self) -> Record {
        let mut record = self.session.record().clone();
        let sides = Color::BOTH.map(|side| side.to_string());
        record.tags.extend(sides.into_iter().zip(self.names()));
        self.clock.iter().for_each(|it| it.write_tags(&mut record));
        record
    }

    pub(super) fn save(&mut self) {
        let record = self.record();
        let on_leaving = |left: &std::path::Path| {
            log::info!("{} is in use or changed, so it is left", left.display());
        };
        let saved = self.autosave.keep(&record, on_leaving);
        self.unsaved = saved.as_ref().err().map(ToString::to_string);
        self.file = saved.ok().flatten().map(PathBuf::from);
    }

    /// How the players ended the game, if the rules did not.
    fn agreed_ending(&self) -> Option<String> {
        let record = self.session.record();
        match record.result {
            _ if self.session.outcome().is_some() => None,
            GameResult::Win(side) if record.tag(ON_TIME.0) == Some(ON_TIME.1) => {
                Some(format!("{side} wins: {} has run out of time", !side))
            }
            GameResult::Win(side) => Some(format!("{side} wins: {} has resigned", !side)),
            GameResult::Draw => Some("Drawn by agreement".to_owned()),
            GameResult::Unfinished => None,
        }
    }

    pub(super) fn view(&self) -> PlayingView {
        let (record, outcome) = (self.session.record(), self.session.outcome());
        PlayingView {
            state: Snapshot::of(&record.game),
            players: self.players,
            names: self.names(),
            clock: self.clock.as_ref().map(Clock::view),
            pace: self.pace,
            paused: self.is_paused,
            result: record.result.to_string(),
            ending: (outcome.map(|it| explain_outcome(it, record.rules())))
                .or(self.agreed_ending()),
            trouble: self.trouble.clone(),
            saved: self.file.is_some(),
            unsaved: self.unsaved.clone(),
        }
    }
}
