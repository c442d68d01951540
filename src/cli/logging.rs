//! Logs: to standard error as `RUST_LOG` says, and to a file on request.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use log::{Level, LevelFilter, Log, Metadata, Record};
use mylly_host::files::Channel;
use mylly_host::outputs::check_output;
use mylly_rules::util::text::printable_message;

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
pub(crate) fn copy_to_file(path: Option<&Path>, force: bool) -> io::Result<()> {
    if let Some(path) = path {
        let is = |stream| Channel::Path(path.into()).is_same_file(&stream);
        // Each line read would be logged, and so be read again.
        if is(Channel::Stdin) {
            return Err(io::Error::other("it is the standard input"));
        }
        let is_our_output = is(Channel::Stdout) || is(Channel::Stderr);
        check_output(path, force || is_our_output, is_log)?;
    }
    let open = |path| OpenOptions::new().create(true).append(true).open(path);
    *logger().file() = path.map(open).transpose()?;
    let for_file = path.map_or(LevelFilter::Off, |_| LevelFilter::Debug);
    log::set_max_level(logger().stderr.filter().max(for_file));
    Ok(())
}

/// Whether the file begins as a log does: `1798607726.250 DEBUG `. A log only grows, and several
/// processes may share it, so it has no checksum.
fn is_log(path: &Path) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(32).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let (time, rest) = head.split_once(' ').unwrap_or_default();
    let is_time = time.parse().is_ok_and(|it: f64| format!("{it:.3}") == time);
    Ok(is_time && Level::iter().any(|level| rest.starts_with(&format!("{level} "))))
}
