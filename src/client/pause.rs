//! Notices when this process was held up, as by Ctrl-Z, while engines and their clocks ran on.

use std::sync::atomic::{AtomicUsize, Ordering};

static PAUSES: AtomicUsize = AtomicUsize::new(0);

pub(super) fn note() {
    PAUSES.fetch_add(1, Ordering::Relaxed);
}

pub struct PauseWatch(usize);

impl PauseWatch {
    pub fn begin() -> Self {
        #[cfg(unix)]
        {
            extern "C" fn on_continue(_: libc::c_int) {
                note();
            }
            let handler = on_continue as extern "C" fn(libc::c_int);
            // SAFETY: the handler only adds to an atomic, which is safe in a signal handler.
            unsafe { libc::signal(libc::SIGCONT, handler as libc::sighandler_t) };
        }
        Self(PAUSES.load(Ordering::Relaxed))
    }

    /// Whether there was a pause since it began.
    pub fn saw_one(&self) -> bool {
        PAUSES.load(Ordering::Relaxed) != self.0
    }
}
