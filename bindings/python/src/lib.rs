//! The extension `mylly._mylly`. It only converts: the logic is in the crates that it calls.
//!
//! The doc comments of its classes are their docstrings, and `_mylly.pyi` has their types.

mod convert;
mod engine;
mod evaluation;
mod game;
mod long_work;
mod oracle;
mod picture;
mod program;
mod records;
mod vector_env;

#[pyo3::pymodule]
mod _mylly {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::convert::{IllegalMove, TableError};
    #[pymodule_export]
    use crate::engine::{Engine, Line, SearchResult};
    #[pymodule_export]
    use crate::evaluation::Examination;
    #[pymodule_export]
    use crate::game::{Game, symmetries};
    #[pymodule_export]
    use crate::oracle::Oracle;
    #[pymodule_export]
    use crate::program::{run_program, solve};
    #[pymodule_export]
    use crate::records::{Record, read_games};
    #[pymodule_export]
    use crate::vector_env::VectorEnv;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        use pyo3::types::PyTuple;
        let (py, points) = (module.py(), mylly::Point::all().map(|it| it.name()));
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("NUM_ACTIONS", mylly_learning::Action::COUNT)?;
        module.add("POINTS", PyTuple::new(py, Vec::from_iter(points))?)?;
        module.add(
            "RULES",
            PyTuple::new(py, Vec::from_iter(mylly::Rules::presets()))?,
        )
    }
}
