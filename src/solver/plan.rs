//! What a folder lacks, and the solving of it, file by file.
//!
//! The files are the only checkpoints: each is solved from earlier ones, so a run that was killed
//! goes on from the last whole file, and one that finds a damaged file makes it again.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::census::Census;
use super::costs;
use super::placing::Turn;
use super::plane::Plane;
use super::round::Level;
use super::sliding::{self, Given};
use super::store::Store;
use super::timeline::Timeline;
use crate::cpu;
use crate::rules::Rules;
use crate::tables::classes::MAX_MEN;
use crate::tables::{Extent, Index, TableError, TableId, write_index};

const LOCK_FILE: &str = "solve.lock";

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("the rules `{0}` cannot be solved yet, since {1}; the solver can do {list}", list = solvable_presets())]
    Unsolvable(&'static str, &'static str),
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    #[error("{}: another `mylly solve` is writing to this folder", .0.display())]
    Busy(PathBuf),
    #[error("{}: the folder has tables for the rules `{}`; give these rules a folder of their own", .0.display(), .1)]
    OtherRules(PathBuf, &'static str),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the solver cannot go on: {0}")]
    System(#[from] io::Error),
}

/// Why some rules are beyond the solver, if they are.
fn obstacle(rules: &Rules) -> Option<&'static str> {
    if rules.diagonals {
        Some("the board has diagonals")
    } else if rules.slide_while_placing || rules.capture_per_mill || u32::from(rules.men) != MAX_MEN
    {
        Some("the men are not placed as in `standard`")
    } else {
        None
    }
}

fn solvable_presets() -> String {
    let solvable = Rules::PRESETS
        .iter()
        .filter(|(_, rules)| obstacle(rules).is_none());
    solvable
        .map(|(name, _)| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The file that is being made, and what share of the whole plan is done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(crate) table: TableId,
    pub(crate) done: f64,
}

/// Keeps other solves out of a folder. The system lets go of the lock if the process dies.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(folder: &Path) -> Result<Self, SolveError> {
        let failed = |error| SolveError::Folder(folder.to_owned(), error);
        if folder.is_file() {
            return Err(failed(io::Error::other("this is a file, not a folder")));
        }
        fs::create_dir_all(folder).map_err(failed)?;
        let path = folder.join(LOCK_FILE);
        let file = File::create(&path).map_err(failed)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(SolveError::Busy(folder.to_owned())),
            // Some network drives have no locks, which is no reason to refuse them.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, _file: file }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays behind is unlocked, and does no harm.
        let _ = fs::remove_file(&self.path);
    }
}

pub(crate) struct Plan {
    folder: PathBuf,
    rules: Rules,
    /// What the folder has now.
    index: Index,
    extent: Extent,
    missing: Vec<TableId>,
    _lock: Lock,
}

impl Plan {
    /// Locks the folder and checks the files that it has. The plan never shrinks its tables.
    pub(crate) fn new(folder: &Path, rules: Rules, wanted: Extent) -> Result<Self, SolveError> {
        let name = match (rules.preset_name(), obstacle(&rules)) {
            (Some(name), None) => name,
            (name, why) => {
                return Err(SolveError::Unsolvable(
                    name.unwrap_or("given"),
                    why.unwrap_or("they are no preset"),
                ));
            }
        };
        let lock = Lock::take(folder)?;
        let index = match Index::read(folder) {
            Ok(index) if index.rules != name => {
                return Err(SolveError::OtherRules(folder.to_owned(), index.rules));
            }
            Ok(index) => index,
            Err(error) if error.is_of_other_tables() => return Err(error.into()),
            Err(_) => Index {
                rules: name,
                extent: Extent::default(),
                unfinished: true,
            },
        };
        let extent = Extent {
            sliding: wanted.sliding.max(index.extent.sliding),
            placing: wanted.placing.max(index.extent.placing),
        };
        let (store, mut missing) = (
            Store {
                folder,
                rules: name,
                extent,
            },
            Vec::new(),
        );
        for id in extent.tables() {
            match store.open(id).and_then(|table| table.check()) {
                Ok(()) => {}
                Err(error) if error.is_of_other_tables() => return Err(error.into()),
                Err(error) => {
                    log::debug!("{error}");
                    missing.push(id);
                }
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            rules,
            index,
            extent,
            missing,
            _lock: lock,
        })
    }

    pub(crate) fn files_to_make(&self) -> usize {
        self.missing.len()
    }

    pub(crate) fn files_to_keep(&self) -> usize {
        self.extent.tables().len() - self.missing.len()
    }

    pub(crate) fn disk_bytes(&self) -> u64 {
        self.each_missing(costs::disk_bytes).sum()
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.each_missing(costs::memory_bytes).max().unwrap_or(0)
    }

    fn each_missing<T>(&self, cost: fn(TableId, u32) -> T) -> impl Iterator<Item = T> {
        self.missing
            .iter()
            .map(move |&id| cost(id, self.extent.limit(id)))
    }

    /// Solves on rayon's threads, and writes each file as soon as it is known.
    pub(crate) fn run(self, report: &dyn Fn(Progress)) -> Result<(), SolveError> {
        let store = Store {
            folder: &self.folder,
            rules: self.index.rules,
            extent: self.extent,
        };
        let run = Run {
            plan: &self,
            store,
            report,
            cpu: cpu::Level::best(),
        };
        let mut index = Index {
            unfinished: true,
            ..self.index
        };
        if !self.missing.is_empty() {
            write_index(&self.folder, index)?;
        }
        let mut below = Some(Vec::new());
        for men in 3..=self.extent.sliding {
            below = run.solve_sliding(men, below)?;
            if men > index.extent.sliding {
                index.extent.sliding = men;
                write_index(&self.folder, index)?;
            }
        }
        let mut kept = None;
        for &id in self.missing.iter().filter(|id| id.hands > 0) {
            kept = Some(run.solve_placing(id, kept)?);
        }
        let whole = Index {
            extent: self.extent,
            unfinished: false,
            ..index
        };
        if whole != self.index || !self.missing.is_empty() {
            write_index(&self.folder, whole)?;
        }
        Ok(())
    }
}

struct Run<'a> {
    plan: &'a Plan,
    store: Store<'a>,
    report: &'a dyn Fn(Progress),
    cpu: cpu::Level,
}

impl Run<'_> {
    /// Says what share of the work on one file is done.
    fn report(&self, table: TableId, share: f64) {
        let efforts: Vec<_> = self.plan.each_missing(costs::effort).collect();
        if let Some(place) = self.plan.missing.iter().position(|&id| id == table) {
            let done = efforts[..place].iter().sum::<f64>() + share * efforts[place];
            (self.report)(Progress {
                table,
                done: done / efforts.iter().sum::<f64>(),
            });
        }
    }

    /// Solves a level if it is missing, and then returns what the level above needs of it.
    fn solve_sliding(
        &self,
        men: u32,
        below: Option<Vec<Timeline>>,
    ) -> Result<Option<Vec<Timeline>>, SolveError> {
        let (wins, losses) = (TableId::wins(0, men), TableId::losses(men));
        let is_missing = |id| self.plan.missing.contains(&id);
        if !is_missing(wins) && !is_missing(losses) {
            return Ok(None);
        }
        self.report(wins, 0.0);
        let level = |men| Level::new(men, self.plan.extent.sliding, self.plan.rules);
        let below = match below {
            Some(below) => below,
            None => {
                let known = Given::Losses(self.store.read_losses(TableId::losses(men - 1))?);
                sliding::solve(&level(men - 1), known, self.cpu, |_| {})?.mill_wins
            }
        };
        // The early rounds decide most cells.
        let on_round = |round| self.report(wins, 0.95 * (1.0 - 0.91f64.powi(i32::from(round))));
        let solved = sliding::solve(&level(men), Given::Below(below), self.cpu, on_round)?;
        if is_missing(wins) {
            self.store
                .write_wins(wins, &solved.wins, solved.won, &|_| {})?;
        }
        if is_missing(losses) {
            self.store
                .write_losses(losses, &solved.losses, solved.lost, &|share| {
                    self.report(losses, share)
                })?;
        }
        Ok(Some(solved.mill_wins))
    }

    /// Solves one file with men in hand. Returns a plane that it read and the next may need.
    fn solve_placing(
        &self,
        id: TableId,
        kept: Option<(TableId, Plane)>,
    ) -> Result<(TableId, Plane), SolveError> {
        self.report(id, 0.0);
        let hands = id.hands.saturating_sub(2);
        let (later_id, short_id) = (
            TableId::wins(hands, id.men + 1),
            TableId::wins(hands, id.men),
        );
        let later_short = match kept.filter(|(kept, _)| *kept == short_id) {
            Some((_, plane)) => Some(plane),
            None if short_id.men + short_id.owner_hand() < 3 => None,
            None => Some(self.store.read_wins(short_id)?),
        };
        let later = self.store.read_wins(later_id)?;
        let turn = Turn {
            rules: &self.plan.rules,
            men: id.men,
            guest_hand: id.guest_hand(),
            most: *id.guests(self.plan.extent.placing).end(),
            later: &later,
            later_short: later_short.as_ref(),
        };
        let wins = turn.wins(self.cpu)?;
        let report = |share| self.report(id, 0.7 + 0.3 * share);
        self.store
            .write_wins(id, &wins, Census::default(), &report)?;
        Ok((later_id, later))
    }
}
