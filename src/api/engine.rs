//! The engine as other programs see it.

use std::sync::Arc;

use crate::{Control, Event, Game, Limits, OptionError, Report, Score, Tablebase};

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
pub struct Engine(pub(super) mylly_engine::Engine);

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the default options. It uses no tables until `TablePath` is set.
    pub fn new() -> Self {
        Self(mylly_engine::Engine::new(mylly_host::native()))
    }

    /// Sets an option of the protocol, such as `Threads`, `Hash`, `MultiPV` or `Seed`. The rules
    /// are not set here, since each [`Game`] brings its own.
    ///
    /// # Errors
    ///
    /// If there is no such option, or it cannot take the value. The options are then unchanged.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.0.set_option(name, value)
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
        self.0.set_tables(Some(tables.into().0.clone()));
    }

    /// Forgets what earlier searches learned, as before a new game.
    pub fn forget(&mut self) {
        self.0.forget();
    }

    /// Searches until one of `limits` is reached. Give at least one, or it never returns.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.0.search(game, limits)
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
        on_event: impl FnMut(Event<'_>),
    ) -> Report {
        self.0.search_with(game, limits, control, on_event)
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
        self.0.evaluate(game)
    }
}
