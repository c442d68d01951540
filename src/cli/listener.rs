//! Notices that standard output has closed, even while there is nothing to write.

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
