//! All the sets of tables in one folder.

use std::path::PathBuf;
use std::sync::Arc;

use mylly_rules::{Mix, Position, Rules, Value};

use crate::tables::{Prober, TableError, TableSet};

/// The solved values of one set of rules or several. Clones share their files.
#[derive(Clone)]
pub struct Tables {
    pub folder: PathBuf,
    pub sets: Vec<Arc<TableSet>>,
    /// The sets whose index cannot be read. They spoil only the rules that they would have served.
    pub unreadable: Vec<Arc<TableSet>>,
    /// Whether a file has changed since it was read, so that the folder should be opened again.
    /// Ask before each search: reading a mapped file that has since been cut ends the process.
    pub is_stale: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Tables {
    /// A reader for one thread, or `None` if no value holds under `rules`.
    pub fn prober(&self, rules: &Rules) -> Option<Prober> {
        let is_own = |set: &&Arc<TableSet>| Mix::of(rules) == Some(set.index().rules);
        match self.unreadable.iter().find(is_own) {
            Some(set) => Some(Prober::of(set)),
            None => {
                Prober::under(&self.sets, rules).or_else(|| Prober::under(&self.unreadable, rules))
            }
        }
    }

    /// The value of one position for the side to move, if these tables hold it under `rules`.
    /// It is the stored one, with no draws by rule.
    pub fn probe(&self, position: &Position, rules: &Rules) -> Result<Option<Value>, TableError> {
        let prober = (position.mix(rules)).and_then(|mix| self.prober(&mix.rules()));
        prober.map_or(Ok(None), |mut it| it.position_value(position))
    }
}
