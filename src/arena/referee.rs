//! Plays one game between two engines, by our rules and our clocks.

use std::time::Duration;

use super::adjudication::{Adjudicator, Ruling};
use super::clock::Clock;
use super::entrant::{Entrant, SIGNAL_GRACE, Seat};
use super::record::{Forfeit, PlayedGame};
use super::schedule::ScheduledGame;
use super::{ArenaError, MatchSettings};
use crate::client::{Answer, Client, ClientError, Fault, FaultKind, PauseWatch};
use crate::records::GameResult;
use crate::rules::{Color, Game, Move, Rules};
use crate::search::Control;
use crate::tables::TableError;

/// What ended a game before the rules did.
enum Ending {
    Adjudicated(Ruling),
    Forfeited(Color, Fault),
}

/// What kept a game from going on.
enum Mishap {
    Engine(Color, ClientError),
    Tables(TableError),
}

/// Plays one game at a time, with a process of its own for each engine.
pub(super) struct Referee<'a> {
    pub(super) settings: &'a MatchSettings,
    pub(super) entrants: &'a [Entrant],
    pub(super) adjudicator: &'a Adjudicator<'a>,
    pub(super) engines_may_change: bool,
    pub(super) rules: Rules,
    pub(super) interrupt: &'a Control,
    pub(super) seats: Vec<Seat>,
}

impl Referee<'_> {
    /// The finished game, or `None` if it was interrupted. It is played again if a pause of ours
    /// may have changed it: if it is timed, or ends in a fault.
    pub(super) fn play(
        &mut self,
        scheduled: &ScheduledGame,
    ) -> Result<Option<PlayedGame>, ArenaError> {
        let mut players = scheduled.players.iter();
        let is_timed = players.any(|&engine| self.settings.engines[engine].time_control.is_timed());
        loop {
            let (pauses, started) = (PauseWatch::begin(), jiff::ZonedDateTime::now());
            let is_void = || is_timed && pauses.saw_one();
            let (mut game, mut turns) = (scheduled.opening.game(self.rules), Vec::new());
            let ending = match self.play_out(scheduled.players, &mut game, &mut turns, is_void) {
                Ok(ruling) => ruling.map(Ending::Adjudicated),
                Err(Mishap::Tables(error)) => return Err(ArenaError::Refused(error.to_string())),
                Err(Mishap::Engine(side, error)) => {
                    match self.unseat(scheduled.players[side.index()], error)? {
                        Some(fault) => Some(Ending::Forfeited(side, fault)),
                        None => return Ok(None),
                    }
                }
            };
            let was_paused = pauses.saw_one();
            if was_paused && (is_timed || matches!(ending, Some(Ending::Forfeited(..)))) {
                log::warn!(
                    "game {} is played again, since the match was paused",
                    scheduled.game
                );
                continue;
            }
            let mut record = self.record(scheduled, &game, &turns, ending);
            record.started = Some(started.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string());
            if was_paused {
                record.times_ms.fill(None);
            }
            return Ok(Some(record));
        }
    }

    /// Ends an engine that has failed. Returns its fault, or `None` if the match was interrupted.
    fn unseat(&mut self, engine: usize, error: ClientError) -> Result<Option<Fault>, ArenaError> {
        self.seats[engine] = None;
        match error {
            ClientError::Interrupted => Ok(None),
            ClientError::Fault(fault) => {
                if !matches!(fault.kind, FaultKind::IllegalMove | FaultKind::FalseNone) {
                    std::thread::sleep(SIGNAL_GRACE);
                }
                Ok((!self.interrupt.is_stopped()).then_some(fault))
            }
            cause => {
                let name = self.settings.engines[engine].name.clone();
                Err(ArenaError::Engine { name, cause })
            }
        }
    }

    /// Starts the engine if it is not running.
    fn client(&mut self, engine: usize) -> Result<&mut Client, ClientError> {
        let start = || self.entrants[engine].start(self.engines_may_change);
        let seat = self.seats[engine].get_or_insert_with(start);
        seat.as_mut().map_err(|error| error.clone())
    }

    fn play_out(
        &mut self,
        players: [usize; 2],
        game: &mut Game,
        turns: &mut Vec<Answer>,
        is_void: impl Fn() -> bool,
    ) -> Result<Option<Ruling>, Mishap> {
        for side in Color::BOTH {
            let ready = self
                .client(players[side.index()])
                .and_then(Client::new_game);
            ready.map_err(|error| Mishap::Engine(side, error))?;
        }
        let controls = players.map(|engine| self.settings.engines[engine].time_control);
        let start_clock = |tc| Clock::new(tc, self.settings.conventions.first_increment);
        let mut clocks = controls.map(|control| control.tc.map(start_clock));
        let mut claims = Vec::new();
        while game.outcome().is_none() && !is_void() {
            let side = game.position().side_to_move();
            let (mut limits, mut debt) = (controls[side.index()].limits(), Duration::ZERO);
            if let Some(own) = &clocks[side.index()] {
                // Engines expect both clocks, even when the opponent has none.
                let shown = clocks.each_ref().map(|clock| clock.as_ref().unwrap_or(own));
                limits.clocks = shown.map(|clock| Some(clock.left));
                limits.increments = shown.map(|clock| Some(clock.increment()));
                limits.moves_to_go = own.moves_to_go();
                debt = own.debt;
            }
            let turn = (self.client(players[side.index()]))
                .and_then(|client| client.search_owing(game, &limits, debt))
                .map_err(|error| Mishap::Engine(side, error))?;
            if let Some(clock) = &mut clocks[side.index()] {
                clock.end_turn(turn.time());
            }
            game.play(turn.best_move())
                .expect("the client returns only legal turns");
            claims.push((side, turn.score()));
            turns.push(turn);
            if game.outcome().is_none()
                && let Some(ruling) =
                    (self.adjudicator.judge(game, &claims)).map_err(Mishap::Tables)?
            {
                return Ok(Some(ruling));
            }
        }
        Ok(None)
    }

    fn record(
        &self,
        scheduled: &ScheduledGame,
        game: &Game,
        turns: &[Answer],
        ending: Option<Ending>,
    ) -> PlayedGame {
        let name = |side: Color| {
            self.settings.engines[scheduled.players[side.index()]]
                .name
                .clone()
        };
        let opening = &game.moves()[..game.moves().len() - turns.len()];
        let slides = opening
            .iter()
            .rev()
            .take_while(|turn| turn.is_quiet())
            .count();
        let (before, moves) = game.moves().split_at(opening.len() - slides);
        let start = (before.iter()).fold(*game.start(), |position, &turn| {
            position.after(turn, &self.rules)
        });
        let notes = || std::iter::repeat_n(None, slides).chain(turns.iter().map(Some));
        let (result, reason) = match (&ending, game.outcome()) {
            (Some(Ending::Forfeited(side, fault)), _) => {
                (GameResult::Win(!*side), fault.kind.to_string())
            }
            (Some(Ending::Adjudicated(ruling)), _) => (ruling.result, ruling.reason.to_owned()),
            (None, Some(outcome)) => (Some(outcome).into(), outcome.reason().to_owned()),
            (None, None) => unreachable!("a game ends by the rules, by a ruling or by a fault"),
        };
        PlayedGame {
            game: scheduled.game,
            white: name(Color::White),
            black: name(Color::Black),
            result,
            reason,
            rules: self.settings.rules.clone(),
            started: None,
            opening: scheduled.opening.text(&self.rules),
            start: start.to_string(),
            moves: moves.iter().map(Move::to_string).collect(),
            times_ms: notes()
                .map(|turn| Some(turn?.time().as_micros() as f64 / 1000.0))
                .collect(),
            scores: notes()
                .map(|turn| Some(turn?.score()?.to_string()))
                .collect(),
            depths: notes().map(|turn| turn?.depth()).collect(),
            nodes: notes().map(|turn| turn?.nodes()).collect(),
            tbhits: notes().map(|turn| turn?.table_hits()).collect(),
            forfeit: match ending {
                Some(Ending::Forfeited(side, fault)) => Some(Forfeit {
                    engine: name(side),
                    detail: fault.detail,
                    last_lines: fault.last_lines,
                }),
                _ => None,
            },
        }
    }
}
