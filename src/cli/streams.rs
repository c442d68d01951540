//! Notes on standard error, and the end of standard output.

use std::io::{ErrorKind, Write};

use mylly_rules::util::text::printable_message;

/// Writes a line to standard error. If that is closed, the exit code still tells of faults.
pub(super) fn tell(line: &str) {
    let _ = std::io::stderr().write_all((printable_message(line) + "\n").as_bytes());
}

pub(super) fn warn(fault: &str) {
    tell(&format!("warning: {fault}"));
}

pub(super) fn is_closed_output(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<std::io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Ends the process, quietly, once nobody reads its output. It suits only commands that leave no
/// file behind. Other systems find out at the next write.
pub(super) fn exit_when_output_closes() {
    #[cfg(unix)]
    let _ = std::thread::Builder::new().spawn(|| {
        let mut output = libc::pollfd {
            fd: libc::STDOUT_FILENO,
            events: 0,
            revents: 0,
        };
        // SAFETY: the pointer is to one `pollfd`, which outlives the call.
        unsafe { libc::poll(&raw mut output, 1, -1) };
        if output.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
            std::process::exit(0);
        }
    });
}
