//! `mylly.Game`.

use mylly_learning::{Action, ActionSet, image_of_game, observation};
use mylly_rules::{Color, Move, Point, Symmetry, describe};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};

use crate::convert::{self, Array, illegal, value_error};
use crate::picture;

/// OpenSpiel has neither draw. It ends a game after 200 turns instead.
const OPENSPIEL_RULES: &str = "standard Repetition=false QuietLimit=0";

/// A game, with its rules and its history.
///
/// `rules` is a preset and then any switches, as in "twelve Flying=false". The game begins on
/// the empty board or in `position`, and `moves` are played from there.
#[pyclass(module = "mylly")]
pub struct Game(pub mylly::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = "standard", position = None, moves = None))]
    fn new(
        rules: &str,
        position: Option<&str>,
        moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut game = convert::new_game(convert::rules(rules)?, position)?;
        let moves = moves.map_or(Ok(Vec::new()), |it| convert::items("moves", it))?;
        for (index, text) in moves.iter().enumerate() {
            let turn = text.extract::<&str>()?.parse();
            let turn = turn.map_err(|why| illegal_item(index, why))?;
            game.play_part(turn)
                .map_err(|why| illegal_item(index, why))?;
        }
        Ok(Self(game))
    }

    /// The game after these numbered actions, from the empty board.
    #[staticmethod]
    #[pyo3(signature = (actions, rules = "standard"))]
    fn from_actions(actions: &Bound<'_, PyAny>, rules: &str) -> PyResult<Self> {
        let mut game = Self::new(rules, None, None)?;
        for (index, action) in convert::items("actions", actions)?.iter().enumerate() {
            let played = Action::new(action.extract()?).and_then(|it| it.play(&mut game.0));
            played.map_err(|why| illegal_item(index, why))?;
        }
        Ok(game)
    }

    /// The game of an OpenSpiel state's `history()`. Its rules have no draw by repetition and no
    /// quiet limit, as OpenSpiel's have none.
    #[staticmethod]
    fn from_openspiel(history: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::from_actions(history, OPENSPIEL_RULES)
    }

    /// The legal moves in ASCII order. Each is a whole turn, such as "d6", "d6-d5" or "d6-d5xb4".
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(
            py,
            self.0
                .legal_moves()
                .into_iter()
                .map(|turn| text_of(py, turn)),
        )
    }

    /// Plays a whole turn, or raises IllegalMove and changes nothing.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0
            .play(r#move.parse().map_err(illegal)?)
            .map_err(illegal)
    }

    /// Takes back the last turn, whole or not, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let turn = self.0.undo().map(|it| it.to_string());
        turn.ok_or_else(|| pyo3::exceptions::PyIndexError::new_err("there is no move to take back"))
    }

    /// The turns played so far.
    fn history(&self) -> Vec<String> {
        self.0.moves().iter().map(Move::to_string).collect()
    }

    /// The legal actions, from the lowest. A capture is an action of its own.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let actions = ActionSet::legal_in(&self.0).to_vec();
        PyList::new(py, actions.into_iter().map(Action::index))
    }

    /// Plays a numbered action, or raises IllegalMove and changes nothing.
    fn step(&mut self, action: i64) -> PyResult<()> {
        Action::new(action)
            .and_then(|it| it.play(&mut self.0))
            .map_err(illegal)
    }

    /// The actions played so far, as in OpenSpiel's `history()`.
    fn action_history(&self) -> Vec<usize> {
        let actions = self.0.moves().iter().copied().flat_map(Action::all_of);
        actions.map(Action::index).collect()
    }

    /// What an action would mean now, such as "d6", "d6-d5" or "xb4". It need not be legal.
    fn action_text(&self, action: i64) -> PyResult<String> {
        let action = Action::new(action).map_err(illegal)?;
        Ok(action.token(self.0.position()).to_string())
    }

    /// The position as a row of `VectorEnv.observations`.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        convert::observations(py, &[], self.0.rules(), [&self.0])
    }

    /// Whether each of the 600 actions is legal.
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        convert::masks(py, &[], &[ActionSet::legal_in(&self.0)])
    }

    /// "ongoing", the winner and the reason as in "white blocked", or a draw as in "draw repetition".
    fn status(&self) -> String {
        self.0
            .outcome()
            .map_or("ongoing".into(), |it| it.to_string())
    }

    /// The position as text.
    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The text that this position shares with its 16 images, whatever their counters.
    fn canonical_fen(&self) -> String {
        self.0.position().canonical().to_string()
    }

    /// The game's 16 images with their histories, in the order of `mylly.symmetries`.
    fn symmetries(&self) -> Vec<Self> {
        Symmetry::all()
            .map(|it| Self(image_of_game(&self.0, it)))
            .collect()
    }

    /// The points on which "white" or "black" has a man.
    fn men(&self, side: &str) -> PyResult<Vec<&'static str>> {
        let side = Some(color(side)?);
        let held = Point::all().filter(|&point| self.0.position().man_on(point) == side);
        Ok(held.map(Point::name).collect())
    }

    /// How many men "white" or "black" has yet to place.
    fn in_hand(&self, side: &str) -> PyResult<u32> {
        Ok(self.0.position().in_hand(color(side)?))
    }

    /// The preset, and each switch that differs from it.
    #[getter]
    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.position().side_to_move().word()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// "white", "black", or None if nobody has won.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.outcome()?.winner().map(Color::word)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    /// A pickle holds only a call of the constructor, so every later release reads it.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (String, String, Vec<String>)) {
        let arguments = (self.rules(), self.0.start().to_string(), self.history());
        (py.get_type::<Self>(), arguments)
    }

    fn __eq__(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        (own.rules(), own.start(), own.moves()) == (other.rules(), other.start(), other.moves())
    }

    fn __str__(&self) -> String {
        describe(&self.0).join("\n")
    }

    fn __repr__(&self) -> String {
        format!("<mylly.Game {}: {}>", self.rules(), self.fen())
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(&self.0)
    }
}

fn illegal_item(index: usize, why: impl std::fmt::Display) -> PyErr {
    illegal(format!("item {index}: {why}"))
}

fn color(word: &str) -> PyResult<Color> {
    let side = Color::BOTH.into_iter().find(|it| it.word() == word);
    side.ok_or_else(|| value_error(format!("a side is 'white' or 'black', not {word:?}")))
}

/// The string of each move that takes one man at most is made once.
fn text_of(py: Python<'_>, turn: Move) -> Bound<'_, PyString> {
    type Row = Box<[PyOnceLock<Py<PyString>>]>;
    static BY_VICTIM: [PyOnceLock<Row>; 32] = [const { PyOnceLock::new() }; _];
    let new = || PyString::new(py, &turn.text().collect::<String>());
    if turn.is_capture() && turn.captures().count() > 1 {
        return new();
    }
    let new_row = || (0..Move::STEP_INDICES).map(|_| PyOnceLock::new()).collect();
    let row = BY_VICTIM[turn.victim_index()].get_or_init(py, new_row);
    let text = row[turn.step_index()].get_or_init(py, || new().unbind());
    text.bind(py).clone()
}

/// Indices that turn rows into their 16 images, the identity first: one array for observations,
/// and one for masks, values and anything else with a column for each action.
///
/// `observations[:, first[k]]` and `masks[:, second[k]]` are those of `game.symmetries()[k]`.
#[pyfunction]
#[pyo3(signature = (rules = "standard"))]
pub fn symmetries<'py>(
    py: Python<'py>,
    rules: &str,
) -> PyResult<(Array<'py, i64>, Array<'py, i64>)> {
    let rules = convert::rules(rules)?;
    let sources = |size: usize, targets: &dyn Fn(Symmetry) -> Vec<usize>| {
        convert::array(py, &[16, size], |out| {
            for (symmetry, row) in Symmetry::all().zip(out.chunks_exact_mut(size)) {
                (0..)
                    .zip(targets(symmetry))
                    .for_each(|(source, target)| row[target] = source);
            }
            Ok(())
        })
    };
    let of_actions = |symmetry| Action::all().map(|it| it.image(symmetry).index()).collect();
    Ok((
        sources(observation::size(&rules), &|it| {
            observation::image(&rules, it)
        })?,
        sources(Action::COUNT, &of_actions)?,
    ))
}
