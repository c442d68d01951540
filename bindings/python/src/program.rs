//! What the package takes from the `mylly` program: the program itself, and its solve.

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use mylly::program::SolveRequest;
use pyo3::prelude::*;

use crate::convert::{self, table_error, value_error, within};
use crate::long_work;

/// Runs the program, and returns its exit status. It may end the process instead.
#[pyfunction]
pub fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| mylly::program::main(arguments));
    // An exit code can only be compared.
    (0..u8::MAX)
        .find(|&it| ExitCode::from(it) == code)
        .unwrap_or(u8::MAX)
}

/// Unwinds a solve, which has no other way to stop. Its finished files stay.
struct Stopped;

/// Solves, and calls `progress` with the share that is done. Returns the folder of the tables.
#[pyfunction]
pub fn solve(
    rules: &str,
    folder: Option<PathBuf>,
    max_men: Option<i128>,
    placing: bool,
    threads: Option<i128>,
    force: bool,
    progress: &Bound<'_, PyAny>,
) -> PyResult<PathBuf> {
    let rules = convert::rules(rules)?;
    let goal = mylly_solver::Goal::of(&rules).map_err(value_error)?;
    let request = SolveRequest {
        rules,
        // Another thread may change the working folder while the solve runs.
        folder: folder.map(std::path::absolute).transpose()?,
        max_men: max_men
            .map(|it| within("max_men", it, 3..=12))
            .transpose()?,
        placing,
        force,
    };
    request
        .extent()
        .map_err(|why| value_error(format!("max_men: {why}")))?;
    // rayon's global pool would not survive a fork. With 0 it takes a thread for each core.
    let threads = threads.map_or(Ok(0), |it| within("threads", it, 1..=1024))?;
    let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads);
    if !goal.is_whole() && (placing || max_men.is_none()) {
        let switches = goal.obstacles.join(" and ");
        let text =
            format!("placing is not solved, since the tables cannot hold it with {switches}");
        convert::warn(progress.py(), &text)?;
    }
    let share = AtomicU64::new(0);
    let work = |control: &mylly::Control| {
        let plan = request.plan().map_err(table_error)?;
        request.check_room(&plan).map_err(|lack| {
            table_error(format!(
                "{lack}; solve less with max_men, or try anyway with force=True"
            ))
        })?;
        let report = |_, done: f64| match control.is_stopped() {
            true => resume_unwind(Box::new(Stopped)),
            false => share.store(done.to_bits(), Relaxed),
        };
        match catch_unwind(AssertUnwindSafe(|| plan.run(&report))) {
            Ok(done) => done.map_err(table_error),
            Err(cause) if cause.is::<Stopped>() => Ok(()),
            Err(cause) => resume_unwind(cause),
        }
    };
    let watch = || {
        progress
            .call1((f64::from_bits(share.load(Relaxed)),))
            .map(drop)
    };
    let in_pool = |control: &mylly::Control| {
        let done = pool().build_scoped(|it| it.run(), |pool| pool.install(|| work(control)));
        done.map_err(std::io::Error::other)?
    };
    long_work::run_watched(progress.py(), in_pool, watch)??;
    progress.call1((1.0,))?;
    request.place().map_err(table_error)
}
