//! Keeps engines for later use, since a new one has to start, and has an empty hash table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mylly_games::app::Fallible;

const MAX_BUSY: usize = 8;
const MAX_IDLE: usize = 4;
/// A search that has just been called off frees its engine sooner than another would start.
const HANDOVER: Duration = Duration::from_millis(40);

/// Engines with different keys never stand in for each other.
pub(super) struct Pool<K, T> {
    /// Each engine has its key, and the one used last comes last. A busy one is `None`.
    engines: Mutex<Vec<(K, Option<T>)>>,
    freed: Condvar,
}

/// A panic in one search must not stop the others.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Clone + PartialEq, T> Pool<K, T> {
    pub(super) fn new() -> Self {
        let (engines, freed) = Default::default();
        Self { engines, freed }
    }

    /// Gives `work` an idle engine if there is one, and keeps the engine that `work` returns.
    pub(super) fn lend<R>(
        &self,
        key: K,
        work: impl FnOnce(Option<T>) -> Fallible<(T, R)>,
    ) -> Fallible<R> {
        type All<K, T> = [(K, Option<T>)];
        let find = |all: &All<K, T>, is_idle| {
            all.iter()
                .rposition(|it| it.0 == key && it.1.is_some() == is_idle)
        };
        let idle_count = |all: &All<K, T>| all.iter().filter(|it| it.1.is_some()).count();
        let is_coming = |all: &mut Vec<_>| find(all, true).is_none() && find(all, false).is_some();
        let waited = (self.freed).wait_timeout_while(lock(&self.engines), HANDOVER, is_coming);
        let (mut all, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if all.len() - idle_count(&all) == MAX_BUSY {
            return Err(format!("{MAX_BUSY} engines are at work already").into());
        }
        let idle = find(&all, true).and_then(|index| all.remove(index).1);
        all.push((key.clone(), None));
        drop(all);

        let done = catch_unwind(AssertUnwindSafe(|| work(idle)));
        let mut all = lock(&self.engines);
        let own = find(&all, false).expect("it was marked as busy");
        all.remove(own);
        let (engine, result) = done.map_err(|_| "mylly has failed")??;
        all.push((key, Some(engine)));
        let oldest = all.iter().position(|it| it.1.is_some());
        let oldest = oldest.filter(|_| idle_count(&all) > MAX_IDLE);
        let oldest = oldest.map(|index| all.remove(index));
        // Ending a process can take a second, which nobody else should wait for.
        drop(all);
        self.freed.notify_all();
        drop(oldest);
        Ok(result)
    }
}
