//! Plays one game between two engines, by our rules and our clocks.

use std::time::Duration;

use mylly::client::{Answer, Client, ClientError, Fault, FaultKind, PauseWatch};
use mylly_engine::search::Control;
use mylly_engine::tables::TableError;
use mylly_games::play::clock::Clock;
use mylly_games::records::GameResult;
use mylly_rules::{Color, Game, Move, Rules};

use super::adjudication::{Adjudicator, Ruling};
use super::entrant::{ClientSlot, Entrant, SIGNAL_GRACE};
use super::record::{Forfeit, final_slides};
use super::schedule::ScheduledGame;
use super::{ArenaError, MatchSettings, PlayedGame};

/// Why a game ended before the rules ended it.
enum EarlyEnd {
    Adjudicated(Ruling),
    Forfeited(Color, Fault),
}

enum GameError {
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
    pub(super) clients: Vec<ClientSlot>,
}

impl Referee<'_> {
    /// Returns the finished game, or `None` if it was interrupted. If the arena was suspended
    /// meanwhile, a game that is timed or ends in a fault is played again.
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
                Ok(ruling) => ruling.map(EarlyEnd::Adjudicated),
                Err(GameError::Tables(error)) => return Err(error.to_string().into()),
                Err(GameError::Engine(side, error)) => {
                    match self.end_process(scheduled.players[side.index()], error)? {
                        Some(fault) => Some(EarlyEnd::Forfeited(side, fault)),
                        None => return Ok(None),
                    }
                }
            };
            let was_paused = pauses.saw_one();
            if was_paused && (is_timed || matches!(ending, Some(EarlyEnd::Forfeited(..)))) {
                let number = scheduled.game;
                log::warn!("game {number} is played again, since the match was paused");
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
    fn end_process(
        &mut self,
        engine: usize,
        error: ClientError,
    ) -> Result<Option<Fault>, ArenaError> {
        self.clients[engine] = None;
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
        let slot = self.clients[engine].get_or_insert_with(start);
        slot.as_mut().map_err(|error| error.clone())
    }

    fn play_out(
        &mut self,
        players: [usize; 2],
        game: &mut Game,
        turns: &mut Vec<Answer>,
        is_void: impl Fn() -> bool,
    ) -> Result<Option<Ruling>, GameError> {
        for side in Color::BOTH {
            (self
                .client(players[side.index()])
                .and_then(Client::new_game))
            .map_err(|error| GameError::Engine(side, error))?;
        }
        let controls = players.map(|engine| self.settings.engines[engine].time_control);
        let start_clock = |tc| Clock::new(tc, self.settings.conventions.first_increment);
        let mut clocks = controls.map(|control| control.tc.map(start_clock));
        let mut reported = Vec::new();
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
                .map_err(|error| GameError::Engine(side, error))?;
            if let Some(clock) = &mut clocks[side.index()] {
                clock.end_turn(turn.time());
            }
            game.play(turn.best_move())
                .expect("the client returns only legal turns");
            reported.push((side, turn.score()));
            turns.push(turn);
            if game.outcome().is_none()
                && let Some(ruling) =
                    (self.adjudicator.judge(game, &reported)).map_err(GameError::Tables)?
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
        ending: Option<EarlyEnd>,
    ) -> PlayedGame {
        let engines = scheduled.players.map(|it| &self.settings.engines[it]);
        let name = |side: Color| engines[side.index()].name.clone();
        let opening = &game.moves()[..game.moves().len() - turns.len()];
        let slides = final_slides(opening);
        let (before, moves) = game.moves().split_at(opening.len() - slides);
        let start = game.positions()[before.len()];
        let notes = || std::iter::repeat_n(None, slides).chain(turns.iter().map(Some));
        let (result, reason, forfeit) = match (ending, game.outcome()) {
            (Some(EarlyEnd::Forfeited(side, fault)), _) => {
                let forfeit = Forfeit {
                    engine: name(side),
                    detail: fault.detail,
                    last_lines: fault.last_lines,
                };
                (
                    GameResult::Win(!side),
                    fault.kind.to_string(),
                    Some(forfeit),
                )
            }
            (Some(EarlyEnd::Adjudicated(it)), _) => (it.result, it.reason.to_owned(), None),
            (None, Some(outcome)) => (Some(outcome).into(), outcome.reason().to_owned(), None),
            (None, None) => unreachable!("a game ends by the rules, by a ruling or by a fault"),
        };
        let milliseconds = |turn: &Answer| turn.time().as_micros() as f64 / 1000.0;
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
            times_ms: notes().map(|turn| turn.map(milliseconds)).collect(),
            scores: notes().map(|it| Some(it?.score()?.to_string())).collect(),
            depths: notes().map(|turn| turn?.depth()).collect(),
            nodes: notes().map(|turn| turn?.nodes()).collect(),
            tbhits: notes().map(|turn| turn?.table_hits()).collect(),
            forfeit,
        }
    }
}
