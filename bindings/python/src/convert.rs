//! Arguments, arrays and errors, between Python and Rust.

use std::fmt::Display;
use std::ops::RangeInclusive;

use mylly_learning::{Action, ActionSet, observation};
use mylly_rules::notation::read_position;
use mylly_rules::{Game, Position, Rules, Wdl};
use numpy::{
    Element, IntoPyArray, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

create_exception!(
    mylly,
    IllegalMove,
    PyValueError,
    "A move or an action that the rules refuse."
);
create_exception!(
    mylly,
    TableError,
    PyOSError,
    "Tables that are missing, damaged, or cannot be written."
);

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

pub fn value_error(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn table_error(why: impl Display) -> PyErr {
    TableError::new_err(format!("{why:#}"))
}

pub fn illegal(why: impl Display) -> PyErr {
    IllegalMove::new_err(why.to_string())
}

pub fn warn(py: Python<'_>, text: &str) -> PyResult<()> {
    let category = py.get_type::<pyo3::exceptions::PyRuntimeWarning>();
    py.import("warnings")?
        .call_method1("warn", (text, category))
        .map(drop)
}

pub fn rules(text: &str) -> PyResult<Rules> {
    text.parse().map_err(value_error)
}

/// From the empty board, unless there is a `position`.
pub fn new_game(rules: Rules, position: Option<&str>) -> PyResult<Game> {
    let Some(text) = position else {
        return Ok(Game::new(rules));
    };
    Game::from_position(self::position(text, &rules).map_err(value_error)?, rules)
        .map_err(value_error)
}

/// A position in any spelling, if a game under `rules` can begin in it.
pub fn position(text: &str, rules: &Rules) -> Result<Position, String> {
    let position = read_position(text, rules).map_err(|why| why.to_string())?;
    position
        .check_playable(rules)
        .map_err(|why| why.to_string())?;
    Ok(position)
}

/// `number` as a `T`, which holds all of `range`.
pub fn within<T: TryFrom<i128>>(
    name: &str,
    number: i128,
    range: RangeInclusive<i128>,
) -> PyResult<T> {
    let fitting = T::try_from(number).ok().filter(|_| range.contains(&number));
    let (least, most) = range.into_inner();
    fitting.ok_or_else(|| {
        value_error(format!(
            "{name} must be from {least} to {most}, not {number}"
        ))
    })
}

pub fn seed(number: i128) -> PyResult<u64> {
    within("seed", number, 0..=u64::MAX.into())
}

pub fn word(wdl: Wdl) -> &'static str {
    ["loss", "draw", "win"][wdl as usize]
}

/// The items of any iterable but a string, whose letters nobody means.
pub fn items<'py>(name: &str, many: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match many.try_iter() {
        Ok(items) if !many.is_instance_of::<PyString>() => items.collect(),
        _ => {
            let kind = many.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "{name} must be a list or the like, not one {kind}"
            )))
        }
    }
}

/// A new array of zeros that `fill` has written to. NumPy allocates it, so that a missing NumPy
/// and a lack of memory are exceptions.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Array<'py, T>> {
    let zeros = py.import("numpy")?.getattr("zeros")?;
    let array: Array<T> = zeros.call1((shape, T::get_dtype(py)))?.cast_into()?;
    fill(array.readwrite().as_slice_mut()?)?;
    Ok(array)
}

/// One action for each of `count` games, from whatever NumPy takes for an array of integers.
pub fn actions(given: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<i64>> {
    let array = given
        .py()
        .import("numpy")?
        .call_method1("asarray", (given,))?;
    let array: Bound<PyUntypedArray> = array.cast_into()?;
    if array.shape() != [count] {
        let shape = array.getattr("shape")?;
        return Err(value_error(format!(
            "the actions must have shape ({count},), not {shape}"
        )));
    } else if !b"iu".contains(&array.dtype().kind()) {
        let why = format!("the actions must be integers, not {}", array.dtype());
        return Err(PyTypeError::new_err(why));
    }
    let numbers: Array<i64> = array.call_method1("astype", ("int64",))?.cast_into()?;
    let numbers = numbers.to_vec()?;
    // The largest unsigned numbers have become negative.
    if array.dtype().kind() == b'u'
        && let Some(&wrapped) = numbers.iter().find(|&&it| it < 0)
    {
        return Err(illegal(format!("there is no action {}", wrapped as u64)));
    }
    Ok(numbers)
}

/// `rows` is the shape before the last axis, and has as many cells as there are `games`.
pub fn observations<'py, 'a>(
    py: Python<'py>,
    rows: &[usize],
    rules: &Rules,
    games: impl IntoIterator<Item = &'a Game>,
) -> PyResult<Array<'py, f32>> {
    let size = observation::size(rules);
    array(py, &[rows, &[size]].concat(), |out| {
        for (game, row) in games.into_iter().zip(out.chunks_exact_mut(size)) {
            observation::write(game.position(), rules, game.repetitions(), row);
        }
        Ok(())
    })
}

/// `rows` is the shape before the last axis, and has as many cells as there are `sets`.
pub fn masks<'py>(
    py: Python<'py>,
    rows: &[usize],
    sets: &[ActionSet],
) -> PyResult<Array<'py, bool>> {
    // The conversion would panic where this raises.
    py.import("numpy")?;
    let cells = py.detach(|| ActionSet::masks(sets));
    let cells = cells.ok_or_else(|| PyMemoryError::new_err("there is no memory for the masks"))?;
    cells
        .into_pyarray(py)
        .reshape([rows, &[Action::COUNT]].concat())
}
