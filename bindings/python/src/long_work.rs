//! Runs work without the GIL, and heeds Ctrl-C meanwhile.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use mylly::Control;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// `work` must return soon after its control is stopped.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
    run_watched(py, work, || Ok(()))
}

/// Like [`run`], and calls `watch` now and then. An error of that stops the work too.
///
/// Python runs signal handlers only on its main thread, so the caller waits and another thread
/// works. That thread ends with the call, and so none is left to be lost in a fork.
pub fn run_watched<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> T + Send,
    mut watch: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let control = &Control::default();
    let (sender, mut receiver) = channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            // The caller wakes when this is dropped.
            let _sender = sender;
            work(control)
        })?;
        let (receiver, mut watched) = (&mut receiver, Ok(()));
        while watched.is_ok() && py.detach(wait(receiver)) {
            watched = py.check_signals().and_then(|()| watch());
        }
        control.stop();
        let done = py.detach(|| worker.join());
        watched?;
        done.map_err(|_| PyRuntimeError::new_err("mylly has a bug; the cause is on standard error"))
    })
}

/// Tells whether the work still goes on after one interval.
fn wait(receiver: &mut std::sync::mpsc::Receiver<()>) -> impl FnOnce() -> bool + Send {
    move || receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
}
