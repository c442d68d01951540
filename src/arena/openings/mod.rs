//! The positions that games begin in.

mod file;
mod generator;
mod opening;

use std::path::Path;

use generator::Generator;
pub(crate) use generator::MAX_RANDOM_PLIES;
pub(super) use opening::Opening;
use serde::{Deserialize, Serialize};

use super::ArenaError;
use crate::client::position_command;
use crate::protocol::Dialect;
use crate::rules::Rules;
use crate::search::Control;

/// What the settings say of the openings: enough to tell whether they have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "from", rename_all = "lowercase")]
pub(crate) enum Source {
    Generator { seed: u64, plies: Option<u32> },
    File { count: usize, crc32: u32 },
}

pub(crate) struct Book {
    pub(crate) source: Source,
    rules: Rules,
    listed: Vec<Opening>,
}

impl Book {
    /// Openings of `plies` random plies, or by default of as many as keep them all different.
    pub(crate) fn generated(rules: Rules, seed: u64, plies: Option<u32>) -> Self {
        Self {
            source: Source::Generator { seed, plies },
            rules,
            listed: Vec::new(),
        }
    }

    /// Refuses an opening that one of `dialects` cannot express.
    pub(crate) fn read(
        path: &Path,
        rules: Rules,
        dialects: &[Dialect],
    ) -> Result<Self, ArenaError> {
        let mut checksum = crc32fast::Hasher::new();
        let listed = file::read(path, rules, |game| {
            for dialect in Dialect::ALL
                .into_iter()
                .filter(|known| dialects.contains(known))
            {
                dialect.print_command(&position_command(game, dialect), &rules)?;
            }
            let opening = Opening::of(game);
            checksum.update((opening.text(&rules) + "\n").as_bytes());
            Ok(opening)
        })?;
        let (count, crc32) = (listed.len(), checksum.finalize());
        Ok(Self {
            source: Source::File { count, crc32 },
            rules,
            listed,
        })
    }

    /// For a match that needs `wanted`. It warns if they are fewer, as soon as that is known.
    pub(super) fn openings(&self, wanted: usize) -> Openings<'_> {
        let supply = match self.source {
            Source::Generator { seed, plies } => {
                Supply::Random(Generator::new(self.rules, seed, plies))
            }
            Source::File { count, .. } => {
                warn_if_short(count, wanted);
                Supply::Listed(&self.listed)
            }
        };
        Openings {
            supply,
            wanted,
            made: 0,
        }
    }
}

enum Supply<'a> {
    Listed(&'a [Opening]),
    Random(Generator),
}

/// A book's openings in order, and round again when they run out.
pub(super) struct Openings<'a> {
    supply: Supply<'a>,
    wanted: usize,
    made: usize,
}

impl Openings<'_> {
    /// `index` must not fall from one call to the next. `None` if `stop` is signalled on the way.
    pub(super) fn get(&mut self, index: usize, stop: &Control) -> Option<Opening> {
        let generator = match &mut self.supply {
            Supply::Listed(listed) => return Some(listed[index % listed.len()].clone()),
            Supply::Random(generator) => generator,
        };
        // Each depends on all before it, since it must differ from them.
        while self.made <= index {
            if stop.is_stopped() {
                return None;
            }
            let restarts = generator.restarts;
            generator.advance();
            if restarts == 0 && generator.restarts > 0 {
                warn_if_short(self.made, self.wanted);
            }
            self.made += 1;
        }
        Some(generator.current())
    }
}

fn warn_if_short(count: usize, wanted: usize) {
    if count < wanted {
        log::warn!(
            "the match needs {wanted} openings and has {count}, so they repeat; engines with no \
             time limit and no randomness will repeat whole games"
        );
    }
}
