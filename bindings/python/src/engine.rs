//! `mylly.Engine`, and what its search returns.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use mylly::{Assessment, Event, Limits};
use mylly_engine::FULL_STRENGTH;
use mylly_learning::{Action, Opponent};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::convert::{self, table_error, value_error, within};
use crate::game::Game;
use crate::long_work;

const DEFAULT_NODES: u64 = 100_000;

/// An engine with the user's networks, and with the tables that `tables` asks for: those of a
/// folder, none for `False`, and otherwise those that the program would find.
pub fn with_tables(tables: Option<&Bound<'_, PyAny>>) -> PyResult<mylly_engine::Engine> {
    let mut engine = mylly_engine::Engine::with_users_files(mylly_host::native());
    match tables.map(|it| (it, it.extract::<bool>().ok())) {
        None | Some((_, Some(true))) => {}
        Some((_, Some(false))) => engine.set_tables(None),
        Some((folder, None)) => {
            let tables =
                mylly_host::tables::open(std::path::absolute(folder.extract::<PathBuf>()?)?);
            engine.set_tables(Some(tables.map_err(table_error)?));
        }
    }
    Ok(engine)
}

pub fn level(number: i128) -> PyResult<u8> {
    within("a level", number, 0..=FULL_STRENGTH.into())
}

/// Chooses moves, at a `level` from 0 to 20. It remembers what it learns from one search to the next.
///
/// `tables` is a folder, or False for none; by default they are found as the program finds them.
/// `options` are those of the protocol, such as {"Threads": 2, "MultiPV": 3}.
#[pyclass(module = "mylly")]
pub struct Engine(mylly_engine::Engine);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, level = 20, seed = 0, tables = None, options = None))]
    fn new(
        level: i128,
        seed: i128,
        tables: Option<&Bound<'_, PyAny>>,
        options: Option<BTreeMap<String, Bound<'_, PyAny>>>,
    ) -> PyResult<Self> {
        let settings = (self::level(level)?, convert::seed(seed)?);
        let mut engine = Self(with_tables(tables)?.with(|it| (it.skill, it.seed) = settings));
        for (name, value) in options.unwrap_or_default() {
            engine.set_option(&name, &value)?;
        }
        Ok(engine)
    }

    /// Sets an option of the protocol, or raises ValueError and changes nothing.
    fn set_option(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut text = value.str()?.to_string();
        if value.is_none() {
            return Err(PyTypeError::new_err(format!(
                "option {name} needs a value, not None"
            )));
        } else if value.is_instance_of::<PyBool>() {
            text.make_ascii_lowercase();
        }
        let set = value.py().detach(|| self.0.set_option(name, &text));
        set.map_err(value_error)
    }

    /// Forgets what earlier searches learned, as before a new game.
    fn forget(&mut self) {
        self.0.forget();
    }

    /// Searches until the first limit is reached. With none, a level below 20 goes to its own
    /// depth, and full strength to 100,000 nodes.
    #[pyo3(signature = (game, *, nodes = None, depth = None, seconds = None))]
    fn search(
        &mut self,
        game: &Bound<'_, Game>,
        nodes: Option<i128>,
        depth: Option<i128>,
        seconds: Option<f64>,
    ) -> PyResult<SearchResult> {
        let time = |seconds: f64| match seconds > 0.0 && seconds < 1e9 {
            true => Ok(Duration::from_secs_f64(seconds)),
            false => Err(value_error(format!(
                "seconds must be above 0 and below 1e9, not {seconds}"
            ))),
        };
        let mut limits = Limits {
            nodes: nodes
                .map(|it| within("nodes", it, 1..=i64::MAX.into()))
                .transpose()?,
            depth: depth.map(|it| within("depth", it, 1..=100)).transpose()?,
            move_time: seconds.map(time).transpose()?,
            ..Limits::default()
        };
        if !limits.has_limit() {
            limits = Opponent::limits(self.0.options().skill, DEFAULT_NODES);
        }
        let (py, game, mut faults) = (game.py(), game.try_borrow()?.0.clone(), Vec::new());
        let report = long_work::run(py, |control| {
            self.0.search_with(&game, &limits, control, |event| {
                if let Event::Fault(fault) = event {
                    faults.push(fault.to_owned());
                }
            })
        })?;
        faults.iter().try_for_each(|it| convert::warn(py, it))?;
        let best = report.best_move();
        Ok(SearchResult {
            best_move: best.map(|it| it.to_string()),
            best_actions: best
                .into_iter()
                .flat_map(Action::all_of)
                .map(Action::index)
                .collect(),
            lines: report.lines().iter().map(Line::of).collect(),
            depth: report.depth(),
            nodes: report.nodes(),
            seconds: report.elapsed().as_secs_f64(),
        })
    }
}

/// What a search has found. In a finished game `best_move` is None, and there are no `lines`.
#[pyclass(module = "mylly", frozen, get_all)]
pub struct SearchResult {
    best_move: Option<String>,
    /// The numbered actions that play `best_move`.
    best_actions: Vec<usize>,
    /// As many as the option MultiPV asks for, with the move to play first.
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

#[pymethods]
impl SearchResult {
    fn __repr__(&self) -> String {
        let line = self.lines.first().map_or("no move", |it| &it.summary);
        format!(
            "<mylly.SearchResult {line}, at depth {} after {} nodes>",
            self.depth, self.nodes
        )
    }
}

/// A move's worth for the side to move, and the play expected after it.
#[pyclass(module = "mylly", frozen)]
#[derive(Clone)]
pub struct Line {
    #[pyo3(get)]
    moves: Vec<String>,
    /// An estimate in which 100 is about one man, or None if there is a `value`.
    #[pyo3(get)]
    score: Option<i32>,
    /// "win", "draw" or "loss", if it is solved or the search has proved it.
    #[pyo3(get)]
    value: Option<&'static str>,
    /// The plies to the end, if they are known. Unless `is_exact`, a shorter way may exist.
    #[pyo3(get)]
    plies: Option<u32>,
    #[pyo3(get)]
    is_exact: bool,
    summary: String,
}

impl Line {
    fn of(line: &mylly::Line) -> Self {
        let assessment = line.assessment;
        Self {
            moves: line.moves().iter().map(|it| it.to_string()).collect(),
            score: match assessment {
                Assessment::Estimate(score) => Some(score),
                _ => None,
            },
            value: assessment.value().map(|it| convert::word(it.wdl())),
            plies: assessment.plies(),
            is_exact: assessment.is_exact(),
            summary: format!("{}: {assessment}", line.moves()[0]),
        }
    }
}

#[pymethods]
impl Line {
    fn __repr__(&self) -> String {
        format!("<mylly.Line {}>", self.summary)
    }
}
