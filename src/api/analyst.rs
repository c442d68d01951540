//! The analyst as other programs see it.

use crate::{Analysis, Control, Engine, Game, Limits};

/// Gives the value of every move, and says whether it is exact.
///
/// Exact values come from the engine's tables, from what is built in, and from the end of the
/// game. They hold with the game's repetitions and its count of quiet plies.
/// The other moves are searched. A win that the quiet limit takes away is an exact draw, which
/// [`Analysis::curse`] names.
///
/// ```
/// use mylly::{Analyst, Assessment, Control, Engine, Game, Limits, Rules, Tablebase, Value};
///
/// let mut engine = Engine::new();
/// engine.set_tables(Tablebase::open("fixtures/tables/v1")?);
/// let position = "WW./.../.../.....W/.../.../BBB w 0 0".parse()?;
/// let game = Game::from_position(position, Rules::default())?;
///
/// let analysis = Analyst::new(engine).analyse(&game, &Limits::default().depth(4));
/// assert_eq!(analysis.assessment(), Assessment::Exact(Value::Win(Some(1))));
/// assert_eq!(analysis.moves().len(), game.legal_moves().len());
/// for (turn, assessment) in analysis.moves() {
///     assert!(assessment.is_exact());
///     println!("{turn}: {assessment}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyst(mylly_engine::analysis::Analyst);

impl Analyst {
    /// Uses the tables, the threads and the evaluation of `engine`, at full strength.
    pub fn new(engine: Engine) -> Self {
        Self(mylly_engine::analysis::Analyst::new(engine.0))
    }

    /// Values the position of `game` and all its moves.
    ///
    /// Give at least one of `limits`, or it may never return. Their `search_moves`, `infinite` and
    /// `ponder` are ignored.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.0.analyse(game, limits)
    }

    /// Like [`Analyst::analyse`], but reports after each iteration of the search, and can be
    /// stopped from another thread. A stopped analysis still has a value for every move.
    pub fn analyse_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.0.analyse_with(game, limits, control, on_progress)
    }

    /// What has gone wrong since the last call, such as a damaged table. Each is told once.
    pub fn take_faults(&mut self) -> Vec<String> {
        self.0.take_faults()
    }
}
