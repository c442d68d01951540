//! Solves a game for the page, on a thread of its own.

use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mylly_engine::tables::{Extent, Index};
use mylly_games::app::{Fallible, RunningSolve, SolveCost, SolveExtent, SolveOrder, SolveStatus};
use mylly_games::words::{Phrase, fault_phrase};
use mylly_host::files::Replacement;
use mylly_host::folders::{place_of, read_index};
use mylly_host::memory::free_bytes;
use mylly_rules::{Mix, Rules};
use mylly_solver::{Forecast, Goal, Plan};
use serde::{Deserialize, Serialize};

use crate::saving::games_folder;
use crate::solve_request::SolveRequest;

/// A file of this name, among the saved games, tells the next run of a solve that is not done.
const NOTE_FILE: &str = "solving.json";
const NOTE_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Note {
    version: u32,
    tables: String,
    extent: SolveExtent,
}

#[derive(Default)]
struct State {
    status: SolveStatus,
    is_stopping: bool,
    ended: u64,
}

pub(super) struct Solver {
    /// The engines look for their tables here.
    tables: Option<PathBuf>,
    state: Mutex<State>,
    /// A plan locks its folder, so two of ours at once would refuse each other.
    planning: Mutex<()>,
}

impl Solver {
    /// Goes on with a solve that the last run left unfinished.
    pub(super) fn start(tables: Option<PathBuf>) -> Arc<Self> {
        let (state, planning) = Default::default();
        let solver = Arc::new(Self {
            tables,
            state,
            planning,
        });
        if let Err(error) = solver.resume() {
            log::warn!("cannot go on with the solve of {NOTE_FILE}: {error}");
            solver.state().status.failure = Some(Phrase::new("solve-not-resumed"));
        }
        solver
    }

    fn resume(self: &Arc<Self>) -> Fallible {
        let text = match games_folder().and_then(|it| std::fs::read(it.join(NOTE_FILE))) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(());
            }
            text => text?,
        };
        let note: Note = serde_json::from_slice(&text)?;
        if note.version != NOTE_VERSION {
            return Err(format!("it has version {}, not {NOTE_VERSION}", note.version).into());
        } else if note.tables != self.folder_name() {
            return Err(format!("it is for the tables in {:?}", note.tables).into());
        }
        self.begin(note.extent)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder_name(&self) -> String {
        String::from_iter(self.tables.iter().map(|it| it.to_string_lossy()))
    }

    /// Counts the solves that have ended. An engine that was made before one knows too little.
    pub(super) fn ended(&self) -> u64 {
        self.state().ended
    }

    /// The tables have every standard ending of so many men a side, under the usual quiet limit.
    /// Without that, a long win has no exact value, and a move that drops one could pass unnoticed.
    pub(super) fn solved_men(&self) -> u32 {
        let has_limit = |it: &Index| it.quiet_limit == Rules::STANDARD.draws.quiet_limit;
        let index = self.index(Mix::STANDARD).filter(has_limit);
        index.map_or(0, |it| it.limited.sliding)
    }

    fn index(&self, rules: Mix) -> Option<Index> {
        let index = read_index(&place_of(rules, self.tables.as_ref()?)).ok()?;
        (index.rules == rules).then_some(index)
    }

    /// Lists the presets that can be solved whole, and are not yet, or not under a quiet limit.
    pub(super) fn solvable(&self) -> Vec<&'static str> {
        let is_open = |rules: Mix| {
            let is_done = |index: Index| index.limited == Extent::whole(&rules);
            self.tables.is_some() && !self.index(rules).is_some_and(is_done)
        };
        let presets = Rules::PRESETS.iter();
        let open = presets.filter(|(_, rules)| Mix::of(rules).is_some_and(is_open));
        open.map(|&(name, _)| name).collect()
    }

    pub(super) fn obey(self: &Arc<Self>, order: SolveOrder) -> Fallible<SolveStatus> {
        let is_idle = self.state().status.running.is_none();
        match order {
            SolveOrder::Estimate(extent) if is_idle => {
                let cost = Some(self.with_plan(&extent, |_, cost| Ok(cost))?);
                return Ok(SolveStatus {
                    cost,
                    ..SolveStatus::default()
                });
            }
            SolveOrder::Start(extent) => self.begin(extent)?,
            SolveOrder::Stop if !is_idle => {
                self.state().is_stopping = true;
                remove_note();
            }
            _ => {}
        }
        Ok(self.state().status.clone())
    }

    fn with_plan<T>(
        &self,
        wanted: &SolveExtent,
        work: impl FnOnce(Plan, SolveCost) -> Fallible<T>,
    ) -> Fallible<T> {
        let tables = self
            .tables
            .as_ref()
            .ok_or("there is no folder for tables")?;
        let rules: Rules = wanted.preset.parse()?;
        let goal = Goal::of(&rules)?;
        let is_usual = mylly_host::tables::default_folder().as_ref() == Some(tables);
        let request = SolveRequest {
            rules,
            folder: (!is_usual).then(|| goal.set_in(tables).1),
            max_men: wanted.men,
            placing: false,
            force: false,
        };
        let _alone = self.planning.lock().unwrap_or_else(PoisonError::into_inner);
        let (plan, folder) = (request.plan()?, request.place()?);
        let (disk, memory, forecast) =
            (plan.disk_bytes(), plan.memory_bytes(), Forecast::of(&goal));
        // The work goes roughly by the size of the files that are left.
        let cpu_seconds =
            forecast.cpu_time.as_secs_f64() * disk as f64 / forecast.disk_bytes as f64;
        let cost = SolveCost {
            seconds: cpu_seconds / rayon::current_num_threads() as f64,
            memory,
            disk,
            short_of_memory: free_bytes().is_some_and(|free| free < memory),
            short_of_disk: fs4::available_space(&folder).is_ok_and(|free| free < disk),
        };
        work(plan, cost)
    }

    fn begin(self: &Arc<Self>, extent: SolveExtent) -> Fallible {
        let (mut state, solver) = (self.state(), self.clone());
        if state.status.running.is_some() {
            return Ok(());
        }
        let running = Some(RunningSolve {
            extent: extent.clone(),
            share: 0.0,
        });
        std::thread::Builder::new().spawn(move || {
            let done = catch_unwind(AssertUnwindSafe(|| solver.run(&extent)));
            remove_note();
            let mut state = solver.state();
            let was_stopped = std::mem::take(&mut state.is_stopping);
            state.ended += 1;
            state.status = SolveStatus {
                finished: matches!(done, Ok(Ok(()))),
                failure: match done {
                    Ok(done) => done.err().map(|it| fault_phrase(&*it)),
                    Err(_) => (!was_stopped).then(|| Phrase::plain("the solver has failed")),
                },
                ..SolveStatus::default()
            };
        })?;
        state.status = SolveStatus {
            running,
            ..SolveStatus::default()
        };
        Ok(())
    }

    fn run(&self, extent: &SolveExtent) -> Fallible {
        self.with_plan(extent, |plan, cost| {
            if cost.short_of_memory {
                return Err(Phrase::new("solve-lacks-memory").into());
            } else if cost.short_of_disk {
                return Err(Phrase::new("solve-lacks-disk").into());
            }
            if let Err(error) = self.write_note(extent) {
                log::warn!("a restart will not go on with this solve: {error}");
            }
            Ok(plan.run(&|_, share| {
                let mut state = self.state();
                state
                    .status
                    .running
                    .iter_mut()
                    .for_each(|it| it.share = share);
                // The solver's only checkpoints are whole files, so it can be left at any report.
                if state.is_stopping {
                    drop(state);
                    resume_unwind(Box::new(()));
                }
            })?)
        })
    }

    fn write_note(&self, extent: &SolveExtent) -> std::io::Result<()> {
        let note = Note {
            version: NOTE_VERSION,
            tables: self.folder_name(),
            extent: extent.clone(),
        };
        let folder = games_folder()?;
        std::fs::create_dir_all(&folder)?;
        Replacement::of(&folder.join(NOTE_FILE), &serde_json::to_vec(&note)?)?.commit()
    }
}

fn remove_note() {
    // There is none if the solve never began, or was stopped.
    let _ = games_folder().and_then(|it| std::fs::remove_file(it.join(NOTE_FILE)));
}
