//! `mylly.Oracle`.

use std::borrow::Cow;

use mylly::{Position, Rules, TableError};
use mylly_learning::{Action, Episode, values};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{self, Array, table_error, value_error};
use crate::game::Game;
use crate::vector_env::VectorEnv;
use crate::{engine, long_work};

pub type Source = mylly_engine::oracle::Oracle;

/// Exact values for the side to move, from the tables and from what is built in. It never guesses.
///
/// `tables` is a folder, or False for none; by default they are found as the program finds them.
#[pyclass(module = "mylly")]
pub struct Oracle {
    /// It never searches. It is here since it follows the tables' files when they change.
    engine: mylly_engine::Engine,
    tables: Option<Py<PyAny>>,
}

/// One position of a batch. A `Game` is made for it only while it is valued.
enum Item<'a> {
    Game(&'a mylly::Game),
    Episode(&'a Episode, &'a Rules),
    Checked(Position, &'a Rules),
}

impl Item<'_> {
    fn position(&self) -> &Position {
        match self {
            Self::Game(game) => game.position(),
            Self::Episode(episode, _) => episode.position(),
            Self::Checked(position, _) => position,
        }
    }

    fn game(&self) -> Cow<'_, mylly::Game> {
        Cow::Owned(match *self {
            Self::Game(game) => return Cow::Borrowed(game),
            Self::Episode(episode, rules) => episode.recent_game(rules),
            Self::Checked(position, rules) => {
                mylly::Game::from_position(position, *rules).expect("the position was checked")
            }
        })
    }
}

type WriteRow = fn(&mut Source, &mylly::Game, &mut [f32]) -> Result<(), TableError>;

impl Oracle {
    /// The oracle, with the tables as their files are now.
    pub fn source(&mut self) -> PyResult<&mut Source> {
        self.engine.refresh_tables().map_err(table_error)?;
        Ok(&mut self.engine.oracle)
    }

    /// An array with a row of the shape `row` for each of `games`, which is bare for one `Game`.
    fn rows<'py>(
        &mut self,
        games: &Bound<'py, PyAny>,
        rules: Option<&str>,
        row: &[usize],
        write: WriteRow,
    ) -> PyResult<Array<'py, f32>> {
        let mut fill = |rows: &[usize], items: &[Item]| {
            let (py, source, width) = (games.py(), self.source()?, row.iter().product::<usize>());
            convert::array(py, &[rows, row].concat(), |out| {
                let written = long_work::run(py, |control| {
                    let order = values::probing_order(items.iter().map(Item::position));
                    let mut order = order.into_iter().take_while(|_| !control.is_stopped());
                    order.try_for_each(|at| {
                        write(source, &items[at].game(), &mut out[at * width..][..width])
                    })
                });
                written?.map_err(table_error)
            })
        };
        let given = rules.map(convert::rules).transpose()?;
        let check = |own: &Rules| match given.filter(|given| given != own) {
            Some(given) => Err(value_error(format!(
                "rules is {given}, but a game has {own}"
            ))),
            None => Ok(()),
        };
        if let Ok(game) = games.cast::<Game>() {
            let game = &game.try_borrow()?.0;
            check(game.rules())?;
            return fill(&[], &[Item::Game(game)]);
        } else if let Ok(envs) = games.cast::<VectorEnv>() {
            let batch = &envs.try_borrow()?.0;
            check(batch.rules())?;
            let items = Vec::from_iter(
                batch
                    .episodes()
                    .iter()
                    .map(|it| Item::Episode(it, batch.rules())),
            );
            return fill(&[items.len()], &items);
        }
        let (objects, assumed) = (convert::items("games", games)?, given.unwrap_or_default());
        let borrowed = objects
            .iter()
            .map(|it| it.cast::<Game>().ok().map(Bound::try_borrow).transpose());
        let borrowed = borrowed.collect::<Result<Vec<_>, _>>()?;
        let mut items = Vec::with_capacity(objects.len());
        for (index, (object, game)) in objects.iter().zip(&borrowed).enumerate() {
            games.py().check_signals()?;
            items.push(match (game, object.cast::<PyString>()) {
                (Some(game), _) => check(game.0.rules()).map(|()| Item::Game(&game.0))?,
                (_, Ok(text)) => {
                    let position = convert::position(text.to_str()?, &assumed);
                    Item::Checked(
                        position.map_err(|why| value_error(format!("item {index}: {why}")))?,
                        &assumed,
                    )
                }
                _ => {
                    let why = format!(
                        "item {index} is a {}, not a Game or a position",
                        object.get_type().name()?
                    );
                    return Err(PyTypeError::new_err(why));
                }
            });
        }
        fill(&[items.len()], &items)
    }
}

#[pymethods]
impl Oracle {
    #[new]
    #[pyo3(signature = (tables = None))]
    fn new(tables: Option<Bound<'_, PyAny>>) -> PyResult<Self> {
        let mut engine = engine::with_tables(tables.as_ref())?;
        engine.oracle = std::mem::take(&mut engine.oracle).with_large_caches();
        let tables = tables.map(Bound::unbind);
        Ok(Self { engine, tables })
    }

    /// "win", "draw", "loss", or None where it is not known.
    fn value(&mut self, py: Python<'_>, game: &Game) -> PyResult<Option<&'static str>> {
        let source = self.source()?;
        let wdl = py.detach(|| source.result(&game.0));
        Ok(wdl.map_err(table_error)?.map(convert::word))
    }

    /// The value of each legal move for the side that makes it.
    fn move_values<'py>(&mut self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyDict>> {
        let (source, dict) = (self.source()?, PyDict::new(py));
        for (turn, wdl) in py
            .detach(|| values::of_moves(source, &game.0))
            .map_err(table_error)?
        {
            dict.set_item(turn.to_string(), wdl.map(convert::word))?;
        }
        Ok(dict)
    }

    /// 1, 0, -1 or NaN for each game of a VectorEnv, or of a list of games or positions.
    /// Positions as text are read under `rules`, which are the standard ones by default.
    #[pyo3(signature = (games, rules = None))]
    fn values<'py>(
        &mut self,
        games: &Bound<'py, PyAny>,
        rules: Option<&str>,
    ) -> PyResult<Array<'py, f32>> {
        self.rows(games, rules, &[], |source, game, row| {
            row[0] = values::as_number(source.result(game)?);
            Ok(())
        })
    }

    /// Like `values`, with a column for each of the 600 actions. An illegal one has -inf.
    #[pyo3(signature = (games, rules = None))]
    fn action_values<'py>(
        &mut self,
        games: &Bound<'py, PyAny>,
        rules: Option<&str>,
    ) -> PyResult<Array<'py, f32>> {
        self.rows(games, rules, &[Action::COUNT], |source, game, row| {
            row.fill(f32::NEG_INFINITY);
            for (action, wdl) in values::of_actions(source, game)? {
                row[action.index()] = values::as_number(wdl);
            }
            Ok(())
        })
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Option<Py<PyAny>>,) {
        (self.tables.as_ref().map(|it| it.clone_ref(py)),)
    }
}
