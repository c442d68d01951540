//! The facade: options, a game and limits go in, and typed events come out. It prints nothing.

mod memory;
mod option_table;
mod options;
mod rule_options;
mod skill;

use std::time::Instant;

pub use option_table::OptionError;
pub(crate) use option_table::{
    OptionInfo, OptionKind, read_check, read_choice, read_spin, same_name,
};
pub(crate) use options::{ENGINE_OPTIONS, Options};
pub(crate) use rule_options::RULE_OPTIONS;

use self::skill::Handicap;
use crate::cpu::Level;
use crate::eval::{Evaluator, Handmade};
use crate::random::Random;
use crate::rules::{Game, Move, Rules};
use crate::search::{Control, Limits, Line, Report, Request, Score, Searcher};

/// Something that a running search has to say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An iteration is complete, or the search was cut short.
    Progress(&'a Report),
    /// Something is wrong, and the search goes on without it.
    Fault(&'a str),
}

/// Chooses moves. It remembers what it learns from one search to the next.
///
/// ```
/// use mylly::{Engine, Game, Limits, Rules};
///
/// let mut engine = Engine::new();
/// engine.set_option("Hash", "4")?;
/// let game = Game::new(Rules::default());
/// let report = engine.search(&game, &Limits::default().depth(6));
/// assert!(game.legal_moves().contains(&report.best_move().expect("the game is not over")));
/// # Ok::<(), mylly::OptionError>(())
/// ```
#[derive(Default)]
pub struct Engine {
    options: Options,
    /// Allocated on first need, so that starting is quick and a new `Hash` wastes nothing.
    searcher: Option<Searcher>,
    /// The rules that the searcher's memory was learned under.
    learned_under: Option<Rules>,
}

impl Engine {
    /// An engine with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets an option of the protocol, such as `Threads`, `Hash`, `MultiPV` or `Seed`. The rules
    /// are not set here, since each [`Game`] brings its own.
    ///
    /// # Errors
    ///
    /// If there is no such option, or it cannot take the value. The options are then unchanged.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let mut options = self.options.clone();
        ENGINE_OPTIONS.set(&mut options, name, value)?;
        if options.hash_megabytes != self.options.hash_megabytes {
            let held = self.searcher.as_ref().map_or(0, Searcher::hash_megabytes);
            memory::check_fits(options.hash_megabytes, held)?;
            self.searcher = None;
            self.searcher = Some(memory::allocate(&options)?);
        }
        if let Some(searcher) = &mut self.searcher {
            searcher.set_threads(options.threads);
        }
        if std::mem::take(&mut options.clear_hash) {
            self.forget();
        }
        self.options = options;
        Ok(())
    }

    /// Forgets what earlier searches learned, as before a new game.
    pub fn forget(&mut self) {
        if let (Some(searcher), Some(_)) = (&mut self.searcher, self.learned_under.take()) {
            searcher.clear();
        }
    }

    /// Searches until one of `limits` is reached. Give at least one, or it never returns.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Control::default(), |_| {})
    }

    /// Like [`Engine::search`], but reports as it goes, and can be stopped from another thread.
    ///
    /// ```
    /// use mylly::{Control, Engine, Event, Game, Limits, Rules};
    ///
    /// let (game, control) = (Game::new(Rules::default()), Control::default());
    /// let report = Engine::new().search_with(&game, &Limits::default(), &control, |event| {
    ///     if matches!(event, Event::Progress(report) if report.depth() == 5) {
    ///         control.stop();
    ///     }
    /// });
    /// assert_eq!(report.depth(), 5);
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_event: impl FnMut(Event<'_>),
    ) -> Report {
        let report = self.think(game, limits, control, &mut on_event);
        let pondering = || limits.ponder && control.ponder_hit_time().is_none();
        // A bare request in a finished game has nothing to wait for.
        let endless = limits.infinite || limits.is_endless() && game.outcome().is_none();
        control.wait_while(|| endless || pondering());
        report
    }

    /// The static evaluation, seen from the side to move.
    pub(crate) fn evaluate(game: &Game) -> Score {
        let position = game.position();
        match game.outcome().map(|outcome| outcome.winner()) {
            None => Score::Estimate(Handmade.evaluate(position.board(), game.rules())),
            Some(None) => Score::Estimate(0),
            Some(Some(winner)) if winner == position.side_to_move() => Score::WinIn(0),
            Some(Some(_)) => Score::LossIn(0),
        }
    }

    /// Does now whatever the first search would otherwise do on its clock.
    pub(crate) fn prepare(&mut self) -> Result<&mut Searcher, OptionError> {
        let searcher = match self.searcher.take() {
            Some(searcher) => searcher,
            None => memory::allocate(&self.options)?,
        };
        Ok(self.searcher.insert(searcher))
    }

    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_event: &mut dyn FnMut(Event<'_>),
    ) -> Report {
        let started = Instant::now();
        let moves = self.candidates(game, limits);
        let Some(&first) = moves.first() else {
            return Report::default();
        };
        if self.learned_under != Some(*game.rules()) {
            self.forget();
        }
        self.learned_under = Some(*game.rules());
        let handicap = Handicap::new(&self.options, game);
        let request = Request {
            game,
            moves: &moves,
            limits: &handicap.map_or(limits.clone(), |handicap| handicap.limit(limits)),
            control,
            started,
            overhead: self.options.move_overhead,
            line_count: handicap.map_or(self.options.line_count, |_| moves.len()),
            level: Level::best(),
        };
        match self.prepare() {
            Ok(searcher) => {
                let report = searcher.run(&request, &mut |report| match handicap {
                    Some(handicap) => on_event(Event::Progress(&handicap.misjudge(report))),
                    None => on_event(Event::Progress(report)),
                });
                handicap
                    .map(|handicap| handicap.misjudge(&report))
                    .unwrap_or(report)
            }
            Err(error) => {
                on_event(Event::Fault(&error.to_string()));
                let line = Line {
                    score: Self::evaluate(game),
                    moves: vec![first],
                };
                Report {
                    lines: vec![line],
                    ..Report::default()
                }
            }
        }
    }

    /// The moves to choose among, in the order that breaks ties.
    fn candidates(&self, game: &Game, limits: &Limits) -> Vec<Move> {
        let mut moves = game.legal_moves();
        let wanted = |turn: &Move| limits.search_moves.iter().any(|m| m.same_turn(*turn));
        if moves.iter().any(wanted) {
            moves.retain(wanted);
        }
        Random::new(self.options.seed ^ game.position().board().bits()).shuffle(&mut moves);
        moves
    }
}
