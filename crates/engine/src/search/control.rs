//! The signals that reach a running search from another thread.

#![deny(missing_docs)]

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

/// Stops one search from another thread. Use a new one for each search.
#[derive(Default)]
pub struct Control {
    stop: AtomicBool,
    ponder_hit: AtomicBool,
    listeners: Mutex<Vec<Box<dyn Fn() + Send>>>,
}

impl Control {
    /// Ends the search, which still gives its best move so far. Returns at once.
    pub fn stop(&self) {
        self.signal(&self.stop);
    }

    /// Turns pondering into an ordinary search, whose clock starts now.
    pub fn ponder_hit(&self) {
        self.signal(&self.ponder_hit);
    }

    #[doc(hidden)]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    #[doc(hidden)]
    pub fn is_ponder_hit(&self) -> bool {
        self.ponder_hit.load(Relaxed)
    }

    /// Calls `listener` after each signal from now on. Earlier signals can be seen once this returns.
    #[doc(hidden)]
    pub fn on_signal(&self, listener: impl Fn() + Send + 'static) {
        let mut listeners = self
            .listeners
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        listeners.push(Box::new(listener));
    }

    fn signal(&self, flag: &AtomicBool) {
        let listeners = self
            .listeners
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        flag.store(true, Relaxed);
        listeners.iter().for_each(|listener| listener());
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Control");
        fields.field("stop", &self.stop).finish_non_exhaustive()
    }
}
