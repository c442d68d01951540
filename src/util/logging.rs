//! Logs: to standard error as `RUST_LOG` says, and to a file on request.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use log::{LevelFilter, Log, Metadata, Record};

use crate::util::files::Channel;
use crate::util::text::printable_message;

struct Logger {
    stderr: env_logger::Logger,
    file: Mutex<Option<File>>,
}

fn logger() -> &'static Logger {
    static LOGGER: OnceLock<Logger> = OnceLock::new();
    LOGGER.get_or_init(|| {
        let environment = env_logger::Env::default().default_filter_or("warn");
        let mut builder = env_logger::Builder::from_env(environment);
        Logger {
            stderr: builder.format_timestamp_millis().build(),
            file: Mutex::new(None),
        }
    })
}

impl Logger {
    fn file(&self) -> MutexGuard<'_, Option<File>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.stderr.enabled(metadata) || self.file().is_some()
    }

    fn log(&self, record: &Record) {
        if self.stderr.matches(record) {
            let text = printable_message(&record.args().to_string());
            let mut shown = Record::builder();
            shown.metadata(record.metadata().clone());
            self.stderr.log(&shown.args(format_args!("{text}")).build());
        }
        if let Some(file) = &mut *self.file() {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            let line = format!(
                "{:.3} {} {}\n",
                now.as_secs_f64(),
                record.level(),
                record.args()
            );
            // A full disk must not cost the game.
            let _ = file.write_all(line.as_bytes());
        }
    }

    fn flush(&self) {}
}

pub(crate) fn start() {
    if log::set_logger(logger()).is_ok() {
        log::set_max_level(logger().stderr.filter());
    }
}

/// Appends everything down to the debug level to `path` from now on, or stops doing so.
pub(crate) fn copy_to_file(path: Option<&Path>) -> io::Result<()> {
    // Each line read would be logged, and so be read again.
    if path.is_some_and(|path| Channel::Path(path.into()).is_same_file(&Channel::Stdin)) {
        return Err(io::Error::other("it is the standard input"));
    }
    let open = |path| OpenOptions::new().create(true).append(true).open(path);
    *logger().file() = path.map(open).transpose()?;
    let for_file = path.map_or(LevelFilter::Off, |_| LevelFilter::Debug);
    log::set_max_level(logger().stderr.filter().max(for_file));
    Ok(())
}
