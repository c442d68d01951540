//! The engines' processes: started when they are needed, used again, and dropped after a fault.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::outlet::{Outcome, Refusal, lock};
use crate::arena::EngineSpec;
use crate::client::{Client, ClientError};
use crate::rules::Rules;

/// The first engine. The guests of the command line follow it.
pub(super) const MYLLY: usize = 0;
const MAX_BUSY: usize = 8;
const MAX_IDLE: usize = 4;
/// A search that has just been called off frees its process sooner than another would start.
const HANDOVER: Duration = Duration::from_millis(40);
/// A match's margin would take a busy desktop for a hang.
const MARGIN_MS: u64 = 5000;

/// Processes for different purposes have different options, and never stand in for each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Playing,
    Advising,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Job {
    pub(super) engine: usize,
    pub(super) purpose: Purpose,
    pub(super) rules: Rules,
}

#[derive(Default)]
struct Pool {
    /// The one used last comes last.
    idle: Vec<(Job, Client)>,
    busy: Vec<Job>,
}

pub(super) struct Engines {
    pub(super) specs: Vec<EngineSpec>,
    pool: Mutex<Pool>,
    freed: Condvar,
}

impl Engines {
    pub(super) fn new(mut specs: Vec<EngineSpec>) -> Self {
        for spec in &mut specs {
            spec.margin_ms.get_or_insert(MARGIN_MS);
        }
        Self {
            specs,
            pool: Mutex::default(),
            freed: Condvar::new(),
        }
    }

    pub(super) fn spec(&self, engine: usize) -> Outcome<&EngineSpec> {
        Ok(self.specs.get(engine).ok_or("there is no such engine")?)
    }

    /// Lends a process to `work`. A refusal names the engine and what it did.
    pub(super) fn with<T>(
        &self,
        job: Job,
        mut work: impl FnMut(&mut Client) -> Result<T, ClientError>,
    ) -> Outcome<T> {
        let spec = self.spec(job.engine)?;
        // One that died while it was idle has spoilt nothing, so it is replaced in silence.
        let idle =
            (self.take(job)?).and_then(|mut it| it.connection.synchronise(&[]).ok().map(|()| it));
        let started = idle.map_or_else(|| Client::start(&spec.config(), job.rules), Ok);
        let done = started.and_then(|mut client| Ok((work(&mut client)?, client)));
        let (result, client) = match done {
            Ok((result, client)) => (Ok(result), Some(client)),
            Err(error) => (Err(error), None),
        };
        self.give_back(job, client);
        result.map_err(|error| {
            log::info!("engine {}: {error}", spec.name);
            let cause = match error {
                ClientError::Fault(fault) => fault.detail,
                other => other.to_string(),
            };
            Refusal(format!("{} has failed: {cause}", spec.name))
        })
    }

    fn take(&self, job: Job) -> Outcome<Option<Client>> {
        let find = |pool: &Pool| pool.idle.iter().rposition(|(known, _)| *known == job);
        let is_coming = |pool: &mut Pool| find(pool).is_none() && pool.busy.contains(&job);
        let waited = (self.freed).wait_timeout_while(lock(&self.pool), HANDOVER, is_coming);
        let (mut pool, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if pool.busy.len() == MAX_BUSY {
            return Err(format!("{MAX_BUSY} engines are at work already").into());
        }
        pool.busy.push(job);
        Ok(find(&pool).map(|index| pool.idle.remove(index).1))
    }

    fn give_back(&self, job: Job, client: Option<Client>) {
        let mut pool = lock(&self.pool);
        if let Some(index) = pool.busy.iter().position(|known| *known == job) {
            pool.busy.swap_remove(index);
        }
        pool.idle.extend(client.map(|client| (job, client)));
        let oldest = (pool.idle.len() > MAX_IDLE).then(|| pool.idle.remove(0));
        // Ending a process can take a second, which nobody else should wait for.
        drop(pool);
        self.freed.notify_all();
        drop(oldest);
    }
}
