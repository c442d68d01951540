//! The signals that reach a running search from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

/// Stops one search from another thread. Use a new one for each search.
#[derive(Debug, Default)]
pub struct Control {
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// Ends the search, which still gives its best move so far. Returns at once.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.wake();
    }

    /// Turns pondering into an ordinary search, whose clock starts now.
    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
        self.wake();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(crate) fn ponder_hit_time(&self) -> Option<Instant> {
        self.ponder_hit.get().copied()
    }

    /// Sleeps while `held` is true and nobody has called [`Control::stop`].
    pub(crate) fn wait_while(&self, held: impl Fn() -> bool) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = |(): &mut ()| !self.is_stopped() && held();
        drop(self.changed.wait_while(guard, waiting));
    }

    fn wake(&self) {
        // Holding the lock keeps the signal from falling between a waiter's check and its sleep.
        let _guard = self.lock.lock();
        self.changed.notify_all();
    }
}
