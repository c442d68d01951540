//! What the engine needs of the machine that it runs on.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mylly_rules::Preset;

use crate::assets::Assets;
use crate::eval::network::{Network, NetworkError};
use crate::search::Control;
use crate::tables::{Problem, TableError, Tables};

/// The work of one helper thread.
pub type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Zeroed memory for the transposition table.
pub type Words = Box<dyn AsMut<[u64]> + Send + Sync>;

/// Hands the engine its time, data, files and threads.
///
/// Only the first two methods must be written. The defaults are those of a machine with one
/// thread and no files, such as a browser's worker.
pub trait Platform: Sync {
    /// The time since some fixed moment. It never runs backwards.
    fn now(&self) -> Duration;

    /// The networks, the books and the small endings.
    fn assets(&self) -> &'static Assets;

    /// How many more bytes the process can use, if that is known.
    fn free_bytes(&self) -> Option<u64> {
        None
    }

    fn allocate(&self, words: usize) -> io::Result<Words> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(words)?;
        memory.resize(words, 0);
        Ok(Box::new(memory))
    }

    /// How many threads can run at once.
    fn cores(&self) -> usize {
        1
    }

    /// Runs `main` on this thread and each of `helpers` on one of its own, and waits for all.
    /// Helpers that have not begun when `is_over` turns true may be left out.
    ///
    /// # Errors
    ///
    /// With the number of threads that ran, if a helper could not be started.
    fn run_threads(
        &self,
        main: &mut dyn FnMut(),
        _helpers: Vec<Task>,
        _is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), (usize, io::Error)> {
        main();
        Ok(())
    }

    /// Lets other threads have this core for a moment.
    fn yield_now(&self) {}

    /// Long work calls this often. A machine with one thread hears its messages meanwhile.
    fn pause(&self) {}

    /// Sleeps while `is_held`, which is asked again after each signal to `control`.
    fn sleep_while(&self, _control: &Control, _is_held: &dyn Fn() -> bool) {}

    /// Where the user's tables are looked for, unless another folder is named.
    fn default_table_folder(&self) -> Option<PathBuf> {
        None
    }

    /// The tables in `folder`, or `None` if it is the default folder and nothing is solved yet.
    fn open_tables(&self, folder: &Path) -> Result<Option<Tables>, TableError> {
        Err(Problem::Io(no_files()).at(folder))
    }

    /// The file of the user's own network for `preset`, if there is one.
    fn trained_network(&self, _preset: Preset) -> Option<PathBuf> {
        None
    }

    fn read_network(&self, _path: &Path) -> Result<Network, NetworkError> {
        Err(no_files().into())
    }
}

fn no_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this build reads no files")
}
