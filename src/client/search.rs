//! Asks an engine for a whole turn, in as many searches as its dialect takes.

use std::time::{Duration, Instant};

use mylly_engine::search::{Control, Limits};
use mylly_rules::util::text::quoted;
use mylly_rules::{Game, Move, Position};

use super::answer::{InfoSummary, joined, legal_line};
use super::config::LONGEST_WAIT;
use super::sanmill::SanmillLimits;
use super::{Answer, Client, ClientError, FaultKind};
use crate::protocol::{Command, Dialect, Info, Reply};

/// With no time limit, a search that shows progress may last this many timeouts.
const TIMEOUTS_WITH_PROGRESS: u32 = 20;
/// Some engines take a clock of zero for no clock at all.
const LEAST_CLOCK: Duration = Duration::from_millis(1);
/// How often a search looks whether it has been stopped.
const STOP_INTERVAL: Duration = Duration::from_millis(5);
/// Stands for `infinite` in the dialects that lack it.
const A_DAY: Duration = Duration::from_secs(24 * 3600);
/// The depth at which a stopped engine chooses a capture that it has not named.
const HURRIED_DEPTH: u32 = 4;

/// The state of a turn that may take several searches.
struct TurnRequest<'a> {
    control: Option<&'a Control>,
    on_info: &'a mut dyn FnMut(Info, Option<Move>),
    /// The parts of the turn that earlier searches gave.
    begun: Option<Move>,
    answer: Answer,
}

impl Client {
    /// The engine's turn in `game`.
    ///
    /// Where a capture is a search of its own, both searches run on the one clock, and each gets
    /// the whole of any other limit.
    ///
    /// # Errors
    ///
    /// If the engine commits a [`Fault`](crate::Fault), if the game is over or has other rules
    /// than the client, or if there is no limit.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Answer, ClientError> {
        self.search_owing(game, limits, Duration::ZERO)
    }

    /// Like [`Client::search`], but hands over each `info` line as it comes, and can be stopped
    /// from another thread. A stopped engine has its timeout to give its best move so far.
    ///
    /// With no limit it searches until it is stopped. GBGP and Sanmill's dialect have no such
    /// search, so there the engine gets a day, and may answer sooner.
    ///
    /// ```no_run
    /// use mylly::{Client, ClientConfig, Control, Game, Limits, Rules};
    ///
    /// let (game, control) = (Game::new(Rules::default()), Control::default());
    /// let config = ClientConfig::new("mylly").option("MultiPV", "3");
    /// let mut client = Client::start(&config, *game.rules())?;
    /// let answer = client.search_with(&game, &Limits::default(), &control, |info| {
    ///     println!("{}. {:?} {:?}", info.rank(), info.score(), info.pv());
    ///     if info.depth() >= Some(12) {
    ///         control.stop();
    ///     }
    /// })?;
    /// println!("{}", answer.best_move());
    /// # Ok::<(), mylly::ClientError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Client::search`], except that it needs no limit.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_info: impl FnMut(&Info),
    ) -> Result<Answer, ClientError> {
        let mut pass_on = |mut info: Info, begun: Option<Move>| {
            if !info.pv.is_empty() {
                info.pv = legal_line(&Vec::from_iter(begun.into_iter().chain(info.pv)), game);
            }
            on_info(&info);
        };
        self.whole_turn(game, limits, Duration::ZERO, Some(control), &mut pass_on)
    }

    /// Like [`Client::search`], for an engine that has already spent `debt` of its margin.
    #[doc(hidden)]
    pub fn search_owing(
        &mut self,
        game: &Game,
        limits: &Limits,
        debt: Duration,
    ) -> Result<Answer, ClientError> {
        self.whole_turn(game, limits, debt, None, &mut |_, _| {})
    }

    fn whole_turn(
        &mut self,
        game: &Game,
        limits: &Limits,
        debt: Duration,
        control: Option<&Control>,
        on_info: &mut dyn FnMut(Info, Option<Move>),
    ) -> Result<Answer, ClientError> {
        self.check_request(game, limits, control.is_some())?;
        self.connection.mover = game.position().side_to_move();
        let (side, margin) = (self.connection.mover.index(), self.connection.config.margin);
        let mut request = TurnRequest {
            control,
            on_info,
            begun: None,
            answer: Answer::empty(),
        };
        let (mut so_far, mut limits) = (game.clone(), limits.clone());
        let (clock, choices) = (limits.clocks[side], limits.search_moves.clone());
        for parts_done in 1.. {
            let (spent, with_margin) = (request.answer.time(), |time: Duration| {
                time.min(LONGEST_WAIT) + margin
            });
            let allowances = [
                clock.map(|clock| with_margin(clock).saturating_sub(spent + debt)),
                limits.move_time.map(with_margin),
            ];
            limits.clocks[side] = clock.map(|clock| clock.saturating_sub(spent));
            limits.clocks = (limits.clocks).map(|clock| clock.map(|time| time.max(LEAST_CLOCK)));
            let allowed = allowances.into_iter().flatten().min();
            let part = self.go(&so_far, limits.clone(), allowed, &mut request)?;
            let played = match self.dialect().splits_turns() {
                true => so_far.play_part(part),
                false => so_far.play(part),
            };
            let illegal =
                |why| (self.connection).fault(FaultKind::IllegalMove, format!("it made the {why}"));
            played.map_err(illegal)?;
            let turn = *request.begun.insert(joined(request.begun, part));
            let goes_on = |whole: &Move| whole.parts().take(parts_done).eq(turn.parts());
            let pv = &mut request.answer.pv;
            if !so_far.is_turn_open() {
                *pv = legal_line(pv, game);
                match pv.first_mut().filter(|first| first.same_turn(turn)) {
                    Some(first) => *first = turn,
                    None => *pv = vec![turn],
                }
                break;
            }
            if control.is_some_and(Control::is_stopped) {
                // A search that is stopped at once would choose the capture blindly.
                let line = legal_line(pv, game);
                if line.first().is_some_and(goes_on) {
                    *pv = line;
                    break;
                }
                (limits, request.control) = (Limits::default().depth(HURRIED_DEPTH), None);
            }
            let choices = choices.iter().copied().filter(goes_on);
            limits.search_moves = choices
                .filter_map(|whole| whole.parts().nth(parts_done))
                .collect();
        }
        Ok(request.answer)
    }

    fn check_request(
        &self,
        game: &Game,
        limits: &Limits,
        can_stop: bool,
    ) -> Result<(), ClientError> {
        let why = if game.outcome().is_some() {
            return Err(ClientError::GameOver);
        } else if *game.rules() != self.connection.rules {
            "the game has other rules than the engine was started with"
        } else if limits.is_endless() && !can_stop {
            "a search that nothing can stop needs a limit"
        } else if limits.ponder {
            "a client cannot let its engine ponder"
        } else {
            return Ok(());
        };
        Err(ClientError::Unsupported(why.to_owned()))
    }

    /// Runs one `go`, which may take the time `allowed`, and adds what it reports to the answer.
    fn go(
        &mut self,
        game: &Game,
        mut limits: Limits,
        mut allowed: Option<Duration>,
        request: &mut TurnRequest,
    ) -> Result<Move, ClientError> {
        let (dialect, timeout) = (self.dialect(), self.connection.config.timeout);
        if limits.is_endless() {
            allowed = Some(LONGEST_WAIT);
            limits.infinite = matches!(dialect, Dialect::Uci | Dialect::Ugi);
            limits.move_time = (!limits.infinite).then_some(A_DAY);
        }
        let sanmill = self.lift_own_limits(&limits)?;
        let connection = &mut self.connection;
        let stop_after = sanmill.and_then(|lifted| {
            lifted.prepare(&mut limits, connection.mover, connection.config.margin)
        });
        let sent_at = connection.send(&[position_command(game, dialect), Command::Go(limits)])?;
        let stop_at = stop_after.map(|time| sent_at + time.min(LONGEST_WAIT));
        let mut last_deadline = sent_at + allowed.unwrap_or(timeout * TIMEOUTS_WITH_PROGRESS);
        let mut deadline = match sanmill {
            // Sanmill reports no progress before it moves.
            Some(_) => last_deadline,
            None => sent_at + allowed.unwrap_or(timeout),
        };
        let (mut found, mut was_stopped) = (InfoSummary::default(), false);
        let mut is_timed = allowed.is_some();
        loop {
            let now = Instant::now();
            let is_called_off = request.control.is_some_and(Control::is_stopped);
            if !was_stopped && (is_called_off || stop_at.is_some_and(|time| time <= now)) {
                connection.send(&[Command::Stop])?;
                was_stopped = true;
            }
            if is_called_off && now + timeout < last_deadline {
                (last_deadline, is_timed) = (now + timeout, false);
                deadline = deadline.min(last_deadline);
            }
            let wake_ups = [
                stop_at.filter(|_| !was_stopped),
                request.control.map(|_| now + STOP_INTERVAL),
            ];
            let until = wake_ups.into_iter().flatten().fold(deadline, Instant::min);
            let (replies, read_at) = match connection.receive(until)? {
                // What came before the question is no answer to it.
                Some(received) if received.1 >= sent_at => received,
                None if until == deadline => break,
                _ => continue,
            };
            let hides_depth = sanmill.is_some_and(|it| was_stopped || !it.reaches_depth);
            for reply in replies {
                match reply {
                    Reply::Info(mut info) => {
                        if found.add(&info) && !is_timed {
                            deadline = deadline.max(read_at + timeout).min(last_deadline);
                        }
                        info.depth.take_if(|_| hides_depth);
                        (request.on_info)(info, request.begun);
                    }
                    Reply::Remark(text) => found.add_remark(&text),
                    Reply::BestMove { best, .. } => {
                        request.answer.add(found, request.begun, read_at - sent_at);
                        request.answer.depth.take_if(|_| hides_depth);
                        // A `stop` that crossed the move gets a `bestmove none` of its own.
                        if was_stopped {
                            connection.synchronise(&[])?;
                        }
                        return best.ok_or_else(|| {
                            let detail = format!("it had no move in {}", game.position());
                            connection.fault(FaultKind::FalseNone, detail)
                        });
                    }
                    Reply::Text(text) if text.split_whitespace().next() == Some("bestmove") => {
                        let detail = format!("its answer {} is no move", quoted(&text));
                        return Err(connection.fault(FaultKind::IllegalMove, detail));
                    }
                    _ => {}
                }
            }
        }
        let waited = (deadline - sent_at).as_millis();
        let (kind, when) = match is_timed {
            true => (
                FaultKind::Time,
                format!("time and margin, {waited} ms, ran out"),
            ),
            false => (
                FaultKind::Stall,
                format!("timeout ran out, after {waited} ms"),
            ),
        };
        Err(connection.no_answer(kind, format!("it had not moved when its {when}")))
    }

    /// If the engine is Sanmill, sets the options that make `limits` its real ones.
    fn lift_own_limits(&mut self, limits: &Limits) -> Result<Option<SanmillLimits>, ClientError> {
        let config = &self.connection.config;
        let lifted = SanmillLimits::of(config, &self.offered, limits);
        let options = lifted.map(|it| it.options(config, &self.offered));
        for (name, value) in options.unwrap_or_default() {
            self.set_option(&name, &value)?;
        }
        Ok(lifted)
    }
}

/// The `position` that tells an engine of `dialect` about `game`, with all the history that it can
/// follow.
pub fn position_command(game: &Game, dialect: Dialect) -> Command {
    let (rules, theirs) = (game.rules(), dialect.adapt(*game.rules()));
    let (mut start, mut moves) = (*game.start(), game.moves());
    // Such a dialect cannot list a move without its capture. The capture ends the history that
    // matters for draws anyway, so the position alone is enough.
    if game.is_turn_open() && !dialect.splits_turns() {
        return Command::Position {
            start: Some(*game.position()),
            moves: Vec::new(),
        };
    }
    // Sanmill never flies with a man in hand, and would refuse a history in which we did.
    if !rules.plays_like(&theirs) {
        let mut position = start;
        for (index, &turn) in game.moves().iter().enumerate() {
            let board = position.board();
            position = position.after(turn, rules);
            let is_last_and_split = index + 1 == game.moves().len() && game.is_turn_open();
            if rules.lets_fly(board) && !theirs.lets_fly(board) && !is_last_and_split {
                (start, moves) = (position, &game.moves()[index + 1..]);
            }
        }
    }
    Command::Position {
        start: Some(start).filter(|start| *start != Position::start(rules)),
        moves: moves.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::Rules;
    use mylly_rules::testing::random_game;

    use super::*;

    /// Otherwise an honest `bestmove none` would forfeit.
    #[test]
    fn a_live_game_is_live_under_each_dialect_s_own_rules() {
        for (_, rules) in Rules::PRESETS {
            for game in (0..6).flat_map(|seed| random_game(rules, seed)) {
                for dialect in [Dialect::Gbgp, Dialect::Sanmill] {
                    let Command::Position { start, moves } = position_command(&game, dialect)
                    else {
                        panic!("not a position");
                    };
                    let start = start.unwrap_or(*game.start());
                    let mut theirs = Game::from_position(start, dialect.adapt(rules)).unwrap();
                    moves.iter().for_each(|&turn| theirs.play(turn).unwrap());
                    assert_eq!(theirs.position(), game.position());
                    assert!(theirs.outcome().is_none() || game.outcome().is_some());
                }
            }
        }
    }

    #[test]
    fn sanmill_is_spared_a_flight_with_a_man_in_hand() {
        let start = "W../.W./.../....../B../.B./B.B w 1 0".parse().unwrap();
        let mut game = Game::from_position(start, Rules::preset("lasker").unwrap()).unwrap();
        game.play("a7-g4".parse().unwrap()).unwrap();
        let told = |start: &Position, moves: &[Move]| Command::Position {
            start: Some(*start),
            moves: moves.to_vec(),
        };
        let sanmill = position_command(&game, Dialect::Sanmill);
        assert_eq!(sanmill, told(game.position(), &[]));
        let uci = position_command(&game, Dialect::Uci);
        assert_eq!(uci, told(&start, game.moves()));
    }
}
