//! Where the answers to one request go.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::search::Control;

/// A page that reads slowly holds up its own request, and no memory.
const WAITING_ANSWERS: usize = 4;

/// Why a request cannot be met, in words for the page.
#[derive(Debug)]
pub(super) struct Refusal(pub(super) String);

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

pub(super) type Outcome<T = ()> = Result<T, Refusal>;

pub(super) struct Outlet {
    answers: Sender<Outcome<String>>,
    /// Stopped when the page no longer listens.
    pub(super) control: Arc<Control>,
}

/// The other end of an [`Outlet`]. Dropping it calls off the work.
pub(super) struct Inlet {
    pub(super) answers: Receiver<Outcome<String>>,
    control: Arc<Control>,
}

impl Outlet {
    pub(super) fn open() -> (Self, Inlet) {
        let ((sender, answers), control) = (channel(WAITING_ANSWERS), Arc::<Control>::default());
        let outlet = Self {
            answers: sender,
            control: control.clone(),
        };
        (outlet, Inlet { answers, control })
    }

    pub(super) fn send(&self, answer: &impl Serialize) {
        let line = serde_json::to_string(answer).map_err(Refusal::from);
        // If nobody listens, `control` says so.
        let _ = self.answers.blocking_send(line);
    }

    pub(super) fn refuse(&self, refusal: Refusal) {
        let _ = self.answers.blocking_send(Err(refusal));
    }
}

impl Drop for Inlet {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// One request's panic must not take the game from the others.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
