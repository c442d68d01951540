//! The engine's [`Platform`] on a machine with an operating system.

use std::hint::black_box;
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use memmap2::MmapMut;
use mylly_engine::assets::Assets;
use mylly_engine::eval::network::{Network, NetworkError};
use mylly_engine::platform::{Platform, Task, Words};
use mylly_engine::search::Control;
use mylly_engine::tables::{TableError, Tables};
use mylly_rules::Preset;
use mylly_rules::util::cpu::Level;

use crate::assets::ASSETS;
use crate::{memory, networks, tables};

/// What a thread's stack and its share of the allocator may reserve. Running out of it later
/// would abort the process, so no thread is started without it.
const THREAD_ADDRESS_SPACE: usize = 144 << 20;

/// This machine. The first call reads `MYLLY_CPU`, so make it before anything is searched.
pub fn native() -> &'static dyn Platform {
    static NATIVE: LazyLock<Native> = LazyLock::new(|| {
        if let Ok(name) = std::env::var("MYLLY_CPU")
            && !Level::choose(&name)
        {
            log::warn!("MYLLY_CPU={name} is not available here");
        }
        Native(Instant::now())
    });
    &*NATIVE
}

struct Native(Instant);

impl Platform for Native {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn free_bytes(&self) -> Option<u64> {
        memory::free_bytes()
    }

    fn allocate(&self, words: usize) -> io::Result<Words> {
        let bytes = words.checked_mul(size_of::<u64>());
        let mut map = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        // Probes are random, so huge pages save most of the address translation. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        // Every page is faulted in now, and not on some move's clock.
        for page in map.chunks_mut(4096) {
            page[0] = black_box(0);
        }
        Ok(Box::new(MappedWords(map)))
    }

    fn cores(&self) -> usize {
        thread::available_parallelism().map_or(usize::MAX, NonZero::get)
    }

    fn run_threads(
        &self,
        main: &mut dyn FnMut(),
        helpers: Vec<Task>,
        is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), (usize, io::Error)> {
        let fault = OnceLock::new();
        let team = Team { is_over, fault };
        thread::scope(|scope| {
            team.start(scope, helpers.into_iter(), 1);
            main();
        });
        team.fault.into_inner().map_or(Ok(()), Err)
    }

    fn yield_now(&self) {
        thread::yield_now();
    }

    fn sleep_while(&self, control: &Control, is_held: &dyn Fn() -> bool) {
        let sleeper = thread::current();
        control.on_signal(move || sleeper.unpark());
        while is_held() {
            thread::park();
        }
    }

    fn default_table_folder(&self) -> Option<PathBuf> {
        tables::default_folder()
    }

    fn open_tables(&self, folder: &Path) -> Result<Option<Tables>, TableError> {
        let is_default = tables::default_folder().is_some_and(|it| it == folder);
        let is_due = !is_default || tables::exist_in(folder);
        is_due.then(|| tables::open(folder)).transpose()
    }

    fn trained_network(&self, preset: Preset) -> Option<PathBuf> {
        networks::default_path(preset).filter(|path| path.exists())
    }

    fn read_network(&self, path: &Path) -> Result<Network, NetworkError> {
        networks::read(path)
    }
}

struct MappedWords(MmapMut);

impl AsMut<[u64]> for MappedWords {
    fn as_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// The helper threads of one search.
struct Team<'a> {
    is_over: &'a (dyn Fn() -> bool + Sync),
    fault: OnceLock<(usize, io::Error)>,
}

impl Team<'_> {
    /// Starts helper `number`, which starts the next. So the main thread waits for one at most.
    fn start<'s, 'e>(
        &'s self,
        scope: &'s Scope<'s, 'e>,
        mut rest: std::vec::IntoIter<Task<'e>>,
        number: usize,
    ) {
        let Some(task) = rest.next().filter(|_| !(self.is_over)()) else {
            return;
        };
        let room = black_box(&mut Vec::<u8>::new()).try_reserve_exact(THREAD_ADDRESS_SPACE);
        let started = room.map_err(io::Error::from).and_then(|()| {
            thread::Builder::new().spawn_scoped(scope, move || {
                self.start(scope, rest, number + 1);
                task();
            })
        });
        if let Err(error) = started {
            let _ = self.fault.set((number, error));
        }
    }
}
