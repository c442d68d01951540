//! Signals that ask a long run to end.

/// Calls `handler` at Ctrl-C, SIGTERM or a hang-up, but not at a hang-up under `nohup`.
pub(super) fn on_signal(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code, and the old setting is only compared.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}
