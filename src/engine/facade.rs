//! The engine as its callers see it.

use std::sync::Arc;
use std::time::Instant;

use super::event::Event;
use super::memory;
use super::network_source::NetworkSource;
use super::options::{ENGINE_OPTIONS, EvalFile, FULL_STRENGTH, Options};
use super::table_source::TableSource;
use super::thinking::Thinking;
use crate::eval::{Classical, Evaluator, evaluate_regional};
use crate::rules::{Game, Move, Rules};
use crate::search::{Control, Limits, Line, Report, Request, Searcher};
use crate::tables::{BuiltIn, MoveValues, TableError, Tablebase};
use crate::util::options::{OptionError, same_name};
use crate::value::{Assessment, Score, Value};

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
    tables: TableSource,
    networks: NetworkSource,
    /// The rules that the searcher's memory was learned under.
    learned_under: Option<Rules>,
}

impl Engine {
    /// An engine with the default options. It uses no tables until `TablePath` is set.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine that uses the user's tables and networks, if he has made any.
    pub(crate) fn with_users_files() -> Self {
        let options = Options::with_users_files();
        Self {
            tables: TableSource::unchecked(options.table_path.as_deref()),
            networks: match options.eval_file {
                EvalFile::Trained => NetworkSource::trained(),
                _ => NetworkSource::default(),
            },
            options,
            ..Self::default()
        }
    }

    /// Sets an option of the protocol, such as `Threads`, `Hash`, `MultiPV` or `Seed`. The rules
    /// are not set here, since each [`Game`] brings its own.
    ///
    /// # Errors
    ///
    /// If there is no such option, or it cannot take the value. The options are then unchanged.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.set_option_under(None, name, value)
    }

    /// The same for a caller with `rules` in force, which a network's file must then know.
    pub(crate) fn set_option_under(
        &mut self,
        rules: Option<&Rules>,
        name: &str,
        value: &str,
    ) -> Result<(), OptionError> {
        let mut options = self.options.clone();
        ENGINE_OPTIONS.set(&mut options, name, value)?;
        if options.hash_megabytes != self.options.hash_megabytes {
            let held = self.searcher.as_ref().map_or(0, Searcher::hash_megabytes);
            memory::check_fits(options.hash_megabytes, held)?;
            self.searcher = None;
            memory::provide(&mut self.searcher, &options)?;
        }
        if same_name(name, "TablePath") {
            let tables = TableSource::checked(options.table_path.as_deref());
            self.tables =
                tables.map_err(|error| OptionError(format!("option TablePath: {error}")))?;
            options.clear_hash = true;
        } else if same_name(name, "EvalFile") {
            self.networks = NetworkSource::new(&options.eval_file, rules)?;
            options.clear_hash = true;
        }
        // Weak levels have an evaluation of their own, whose scores must not mix with others.
        options.clear_hash |= options.skill != self.options.skill;
        if let Some(searcher) = &mut self.searcher {
            searcher.set_threads(options.threads);
        }
        if std::mem::take(&mut options.clear_hash) {
            self.forget();
        }
        self.options = options;
        Ok(())
    }

    /// Plays from these tables, in place of those that `TablePath` names. Engines can share them.
    ///
    /// ```
    /// use mylly::{Engine, Game, Limits, Rules, Tablebase};
    ///
    /// let mut engine = Engine::new();
    /// engine.set_tables(Tablebase::open("fixtures/tables/v1")?);
    /// let position = "BWB/.../.../....../W../.../.WB w 0 0".parse()?;
    /// let game = Game::from_position(position, Rules::default())?;
    /// assert!(engine.search(&game, &Limits::default().depth(1)).lines()[0].is_exact());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_tables(&mut self, tables: impl Into<Arc<Tablebase>>) {
        self.tables = TableSource::of(tables.into());
        self.forget();
    }

    /// The option `MultiPV`.
    pub(crate) fn line_count(&self) -> usize {
        self.options.line_count
    }

    /// Whether `Skill Level` is lowered, so that the move to play need not have the best score.
    pub(crate) fn plays_down(&self) -> bool {
        self.options.skill < FULL_STRENGTH
    }

    pub(crate) fn set_line_count(&mut self, count: usize) {
        self.options.line_count = count;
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
        let report = self.think(&game.simplified(), limits, control, &mut on_event);
        for fault in &report.faults {
            on_event(Event::Fault(fault));
        }
        let pondering = || limits.ponder && control.ponder_hit_time().is_none();
        // A bare request in a finished game has nothing to wait for.
        let endless = limits.infinite || limits.is_endless() && game.outcome().is_none();
        control.wait_while(|| endless || pondering());
        report
    }

    /// The value of a finished game for the side to move.
    pub(crate) fn final_value(game: &Game) -> Option<Value> {
        Some(match game.outcome()?.winner() {
            None => Value::Draw,
            Some(winner) if winner == game.position().side_to_move() => Value::Win(Some(0)),
            Some(_) => Value::Loss(Some(0)),
        })
    }

    /// The static evaluation, with no search, seen from the side to move.
    ///
    /// ```
    /// use mylly::{Engine, Game, Rules, Score};
    ///
    /// let score = Engine::new().evaluate(&Game::new(Rules::default()));
    /// assert!(matches!(score, Score::Estimate(-99..100)));
    /// ```
    pub fn evaluate(&self, game: &Game) -> Score {
        self.assess(game).score()
    }

    fn assess(&self, game: &Game) -> Assessment {
        let game = &*game.simplified();
        let (board, rules) = (game.position().board(), game.rules());
        let estimate = match self.networks.for_game(game) {
            Some(network) => network.evaluate(board, &rules.classic),
            None if rules.as_classic().is_none() => evaluate_regional(game.position(), rules),
            None => Classical.evaluate(board, &rules.classic),
        };
        Self::final_value(game).map_or(Assessment::Estimate(estimate), Assessment::Exact)
    }

    /// The exact values of the position and its moves, as far as the tables and what is built in
    /// know them. They ignore repetition and the quiet limit.
    pub(crate) fn probe(&mut self, game: &Game) -> Result<MoveValues, TableError> {
        let game = &*game.simplified();
        let (position, rules) = (game.position(), game.rules());
        let mut values = match self.tables.tables()?.and_then(|it| it.prober(rules)) {
            Some(mut prober) => prober.move_values(position)?,
            None => MoveValues {
                value: None,
                moves: position
                    .sorted_moves(rules)
                    .into_iter()
                    .map(|turn| (turn, None))
                    .collect(),
            },
        };
        if values.value.is_none()
            && self.options.own_book
            && game.outcome().is_none()
            && let Some(mut built_in) = BuiltIn::under(rules)
        {
            values = values.or(built_in.move_values(position));
        }
        Ok(values)
    }

    /// Does now whatever the first search would otherwise do on its clock. Returns the faults.
    pub(crate) fn prepare(&mut self, rules: &Rules) -> Vec<String> {
        let mut faults = self.networks.prepare(rules);
        let refusal = memory::provide(&mut self.searcher, &self.options).err();
        faults.extend(refusal.map(|refusal| refusal.to_string()));
        faults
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
        for fault in self.networks.prepare(game.rules()) {
            on_event(Event::Fault(&fault));
        }
        let searcher = match memory::provide(&mut self.searcher, &self.options) {
            Ok(searcher) => searcher,
            Err(error) => {
                on_event(Event::Fault(&error.to_string()));
                let lines = vec![Line {
                    assessment: self.assess(game),
                    moves: vec![first],
                }];
                return Report {
                    lines,
                    ..Report::default()
                };
            }
        };
        let tables = self.tables.tables().unwrap_or_else(|error| {
            on_event(Event::Fault(&error.to_string()));
            None
        });
        let options = &self.options;
        let request = Request {
            started,
            overhead: options.move_overhead,
            line_count: options.line_count,
            network: self.networks.for_game(game),
            tables,
            ..Request::new(game, &moves, limits, control)
        };
        Thinking {
            options,
            searcher,
            request,
            on_event,
        }
        .run()
    }

    /// The moves to choose among, in the order that breaks ties.
    fn candidates(&self, game: &Game, limits: &Limits) -> Vec<Move> {
        let mut moves = game.legal_moves();
        let wanted = |turn: &Move| limits.search_moves.iter().any(|m| m.same_turn(*turn));
        if moves.iter().any(wanted) {
            moves.retain(wanted);
        }
        self.options.shuffled(game, moves)
    }
}
