//! Runs typed commands on one game and one engine, and answers with typed replies.

use std::convert::Infallible;

use itertools::Itertools;
use mylly_engine::platform::Platform;
use mylly_engine::search::Limits;
use mylly_engine::{Engine, bench};
use mylly_games::play::State;
use mylly_rules::util::text::quoted;
use mylly_rules::{Color, Game, Move, Position, Rules, Value, Wdl, describe};

use super::help::HELP;
use super::job::SharedEngine;
use super::message::Intent;
use super::move_list::play_all;
use super::settings::{Change, Settings};
use super::{Command, Job, JobResult, Query, Refusal, Reply, Task};
use crate::Dialect;

/// A bad `go` with no limit that can be read still gets a sensible move, from a search this short.
const FALLBACK_NODES: u64 = 20_000;

/// Obeys the option `Log File`: it starts a log in a file, or ends it.
type LogTo = fn(Option<&std::path::Path>) -> std::io::Result<()>;

pub struct Session {
    platform: &'static dyn Platform,
    log_to: LogTo,
    engine: SharedEngine,
    settings: Settings,
    game: Game,
    /// Whether the client believes in another position than `game`'s.
    position_refused: bool,
    /// In a dialect that splits turns: the captures that were found with the last answer, and
    /// the position in which they are due.
    rest_of_turn: Option<(Position, Vec<Move>)>,
    debug: bool,
    /// What has been said and not yet printed.
    pub replies: Vec<Reply>,
}

impl Session {
    pub fn new(platform: &'static dyn Platform, log_to: LogTo) -> Self {
        Self {
            platform,
            log_to,
            engine: SharedEngine::new(platform),
            settings: Settings::default(),
            game: Game::new(Rules::STANDARD),
            position_refused: false,
            rest_of_turn: None,
            debug: false,
            replies: Vec::new(),
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.settings.dialect
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether `request` changes nothing, and so may be answered while a job runs.
    pub fn only_reads(&self, request: &Result<Command, Refusal>) -> bool {
        use Command::{Diagram, Fen, Greet, Help, ListMoves, Query, State, Status};
        match request {
            Ok(Greet(greeting)) => self.settings.dialect_after(*greeting) == self.dialect(),
            Ok(command) => matches!(
                command,
                ListMoves | Fen | Status | State | Diagram | Query(_) | Help
            ),
            Err(refusal) => refusal.intent == Intent::Other,
        }
    }

    /// Answers `request`, or returns the job that will. Give its finding to [`Session::finish`].
    pub fn run(&mut self, request: Result<Command, Refusal>) -> Option<Job> {
        let refusal = match request.and_then(|command| self.obey(command)) {
            Ok(job) => return job,
            Err(refusal) => refusal,
        };
        self.replies.push(Reply::Error(refusal.cause));
        self.position_refused |= refusal.intent == Intent::Position;
        let Intent::Go(mut limits) = refusal.intent else {
            return None;
        };
        if self.why_no_game_to("search").is_some() {
            self.answer(&[]);
            return None;
        }
        // As UCI asks, what could be read is obeyed.
        limits.search_moves = self.meant_moves(&limits.search_moves);
        self.settings.fill_in(&mut limits);
        if !limits.has_limit() && !limits.infinite {
            limits.nodes = Some(FALLBACK_NODES);
        }
        Some(self.search(*limits))
    }

    pub fn finish(&mut self, finding: JobResult) {
        match finding {
            JobResult::Line(line) => self.answer(&line),
            JobResult::Leaves(Some(total)) => self.replies.push(Reply::PerftTotal(total)),
            JobResult::Leaves(None) => self.replies.push(Reply::Error("perft was stopped".into())),
        }
    }

    fn obey(&mut self, command: Command) -> Result<Option<Job>, Refusal> {
        let refuse = |intent| move |cause| Refusal { cause, intent };
        match command {
            Command::Go(limits) => {
                let intent = Intent::Go(Box::new(limits.clone()));
                return self.go(limits).map_err(refuse(intent));
            }
            Command::Perft(depth) => return Ok(Some(self.job(Task::Perft(depth)))),
            Command::Bench => self.bench(),
            Command::Greet(greeting) => self.greet(greeting),
            Command::IsReady => {
                let faults = self.engine.lock().prepare(&self.settings.rules);
                self.replies.extend(faults.into_iter().map(Reply::Error));
                self.replies.push(Reply::Ready);
            }
            Command::SetOption { name, value } => {
                let result = self.set_option(&name, &value);
                self.follow_rules();
                result.map_err(refuse(Intent::Other))?;
            }
            Command::NewGame => {
                self.engine.lock().forget();
                self.rest_of_turn = None;
                (self.game, self.position_refused) = (Game::new(self.settings.rules), false);
            }
            Command::Position { start, moves } => {
                let game = self
                    .set_up(start, &moves)
                    .map_err(refuse(Intent::Position))?;
                (self.game, self.position_refused) = (game, false);
            }
            Command::Play(moves) => {
                let splits = self.dialect().splits_turns();
                play_all(&mut self.game, &moves, splits).map_err(refuse(Intent::Other))?;
            }
            Command::ListMoves => {
                self.replies
                    .push(Reply::Moves(match self.dialect().splits_turns() {
                        true => self.game.legal_parts(),
                        false => self.game.legal_moves(),
                    }))
            }
            Command::Fen => self.replies.push(Reply::Fen(*self.game.position())),
            Command::Status => self.replies.push(Reply::Status(self.game.outcome())),
            Command::State => {
                let json = serde_json::to_string(&State::of(&self.game));
                self.replies
                    .push(Reply::State(json.expect("its keys are all text")));
            }
            Command::Undo(turns) => self.undo(turns).map_err(refuse(Intent::Other))?,
            Command::Diagram => self.say(describe(&self.game)),
            Command::Help => self.say(HELP.lines().map(str::to_owned)),
            Command::Eval if self.is_position_in_doubt("evaluate") => {
                self.say(["eval unknown".into()])
            }
            Command::Eval => {
                let score = self.engine.lock().evaluate(&self.game);
                self.replies.push(Reply::Eval(score));
            }
            Command::Probe => self.probe(),
            Command::Query(query) => self
                .replies
                .push(Reply::Response(self.respond(query).into())),
            Command::Debug(on) => self.debug = on,
            // The server obeys these while a job runs. At other times there is nothing to do.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(None)
    }

    fn say(&mut self, lines: impl IntoIterator<Item = String>) {
        self.replies.extend(lines.into_iter().map(Reply::Text));
    }

    /// It has an engine of its own, so that no option changes the count, and is no job, so that a
    /// `quit` after it waits for the count.
    fn bench(&mut self) {
        let mut engine = Engine::new(self.platform);
        if let Some(fault) = engine.prepare(&Rules::STANDARD).pop() {
            return self.replies.push(Reply::Error(fault));
        }
        let Ok(()) = bench::run(&mut engine, bench::DEPTH, |line| {
            self.say([line]);
            Ok::<_, Infallible>(())
        });
    }

    fn greet(&mut self, greeting: Dialect) {
        self.settings.greet(greeting);
        self.follow_rules();
        let name = concat!("mylly ", env!("CARGO_PKG_VERSION"));
        self.replies.push(Reply::Name(name.into()));
        self.replies
            .push(Reply::Author("the mylly developers".into()));
        let options = self.settings.advertised(self.platform).into_iter();
        self.replies.extend(options.map(Reply::Option));
        self.replies.push(Reply::Greeted);
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        match self.settings.set(name, value).map_err(|error| error.0)? {
            Change::Nothing => {}
            Change::Rules => {
                (self.game, self.rest_of_turn) = (Game::new(self.settings.rules), None)
            }
            Change::Engine { name, value } => {
                let rules = Some(&self.settings.rules);
                let result = self.engine.lock().set_option_under(rules, &name, &value);
                result.map_err(|error| error.0)?;
            }
            Change::LogFile(path) => (self.log_to)(path.as_deref())
                .map_err(|error| format!("cannot log to {}: {error}", quoted(value)))?,
        }
        Ok(())
    }

    /// Carries the game over to a new dialect's rules, as far as they let it go.
    fn follow_rules(&mut self) {
        let rules = self.settings.rules;
        if *self.game.rules() != rules {
            let start = Game::from_position(*self.game.start(), rules);
            let old = std::mem::replace(&mut self.game, start.unwrap_or(Game::new(rules)));
            let mut moves = old.moves().iter();
            self.position_refused |= moves.any(|&turn| self.game.play_part(turn).is_err());
        }
    }

    fn set_up(&self, start: Option<Position>, moves: &[Move]) -> Result<Game, String> {
        let rules = self.settings.rules;
        let game = Game::from_position(start.unwrap_or(Position::start(&rules)), rules);
        let mut game = game.map_err(|why| format!("bad position: {why}"))?;
        play_all(&mut game, moves, self.dialect().splits_turns())?;
        Ok(game)
    }

    fn undo(&mut self, turns: u64) -> Result<(), String> {
        let played = self.game.moves().len();
        if let Some(why) = self.why_no_game_to("go back from") {
            return Err(why);
        } else if turns > played as u64 {
            return Err(format!(
                "cannot undo {turns}: the turns played are {played}"
            ));
        }
        (0..turns).for_each(|_| _ = self.game.undo());
        Ok(())
    }

    /// Says why the game's position is not the one that the client means, if it is not.
    fn is_position_in_doubt(&mut self, verb: &str) -> bool {
        let why = self.why_no_game_to(verb);
        self.replies.extend(why.clone().map(Reply::Error));
        why.is_some()
    }

    fn probe(&mut self) {
        if self.is_position_in_doubt("probe") {
            return self.replies.push(Reply::Value(None));
        }
        let values = self.engine.lock().probe(&self.game);
        let values = values
            .map_err(|error| self.replies.push(Reply::Error(error.to_string())))
            .ok();
        if let Some(value) = Value::at_end_of(&self.game) {
            return self.replies.push(Reply::Value(Some(value)));
        }
        let known = values.iter().flat_map(|values| &values.moves);
        self.replies
            .extend(known.filter_map(|&(turn, value)| Some(Reply::MoveValue(turn, value?))));
        for (wdl, name) in [(Wdl::Win, "cursed win"), (Wdl::Loss, "blessed loss")] {
            let cursed = values.iter().flat_map(|values| &values.cursed);
            let moves = cursed.filter(|it| it.1 == wdl).map(|it| it.0).join(" ");
            if !moves.is_empty() {
                self.replies.push(Reply::Remark(format!("{name}: {moves}")));
            }
        }
        self.replies
            .push(Reply::Value(values.and_then(|values| values.value)));
    }

    fn respond(&self, query: Query) -> &'static str {
        let truth = |holds| if holds { "true" } else { "false" };
        // An arena that is told to play on in a position that we refused would do so for ever.
        let outcome = self.game.outcome().filter(|_| !self.position_refused);
        match query {
            Query::WhiteToMove => truth(self.game.position().side_to_move() == Color::White),
            Query::GameOver => truth(outcome.is_some() || self.position_refused),
            Query::Result => match outcome.map(|outcome| outcome.winner()) {
                Some(Some(Color::White)) => "p1win",
                Some(Some(Color::Black)) => "p2win",
                Some(None) => "draw",
                None => "none",
            },
        }
    }

    fn why_no_game_to(&self, verb: &str) -> Option<String> {
        let refused = || format!("there is no position to {verb}, since the last one was refused");
        self.position_refused.then(refused)
    }

    fn go(&mut self, mut limits: Limits) -> Result<Option<Job>, String> {
        if let Some(why) = self.why_no_game_to("search") {
            return Err(why);
        }
        for &asked in &limits.search_moves {
            if self.meant_moves(&[asked]).is_empty() {
                let played = self.game.clone().play(asked);
                played.map_err(|error| format!("searchmoves has the {error}"))?;
            }
        }
        limits.search_moves = self.meant_moves(&limits.search_moves);
        self.settings.fill_in(&mut limits);
        if let Some((position, captures)) = self.rest_of_turn.take()
            && position == *self.game.position()
            && limits.search_moves.is_empty()
            && limits.top_n.is_none()
            && !(limits.infinite || limits.ponder)
        {
            self.answer_in_parts(captures);
            return Ok(None);
        }
        if self.debug {
            let remark = format!("searching {}", self.game.position());
            self.replies.push(Reply::Remark(remark));
        }
        Ok(Some(self.search(limits)))
    }

    /// The legal moves that `searchmoves` means. A part of a turn means every way to end it.
    fn meant_moves(&self, wanted: &[Move]) -> Vec<Move> {
        let means = |asked: Move, legal: Move| {
            let begins = asked.step() == legal.step() && asked.captured() & !legal.captured() == 0;
            asked.same_turn(legal) || begins && self.dialect().splits_turns()
        };
        let mut moves = self.game.legal_moves();
        moves.retain(|&legal| wanted.iter().any(|&asked| means(asked, legal)));
        moves
    }

    fn search(&self, limits: Limits) -> Job {
        self.job(Task::Search {
            engine: self.engine.clone(),
            limits,
            dialect: self.dialect(),
            shows_wdl: self.settings.shows_wdl,
        })
    }

    fn job(&self, task: Task) -> Job {
        Job {
            platform: self.platform,
            game: self.game.clone(),
            task,
        }
    }

    fn answer(&mut self, line: &[Move]) {
        let (best, now) = (line.first().copied(), self.game.position());
        // There is nothing to ponder on if the mover plays again.
        let passes = |turn| now.after(turn, self.game.rules()).side_to_move() != now.side_to_move();
        let ponder = line.get(1).copied().filter(|_| best.is_some_and(passes));
        if let Some(call) = best.and_then(|turn| self.game.position().call(turn, self.game.rules()))
        {
            self.replies.push(Reply::Remark(call.into()));
        }
        match best {
            Some(turn) if self.dialect().splits_turns() => {
                self.answer_in_parts(turn.parts().collect())
            }
            _ => self.replies.push(Reply::BestMove { best, ponder }),
        }
    }

    /// Answers with the first part of a turn, and keeps the others for the next `go`.
    fn answer_in_parts(&mut self, mut parts: Vec<Move>) {
        let first = parts.remove(0);
        self.rest_of_turn = None;
        if !parts.is_empty() {
            let mut game = self.game.clone();
            self.rest_of_turn = game
                .play_part(first)
                .ok()
                .map(|()| (*game.position(), parts));
        }
        self.replies.push(Reply::BestMove {
            best: Some(first),
            ponder: None,
        });
    }
}
