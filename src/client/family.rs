//! A child process that is ended together with everything it has started.

use std::io;
use std::process::{Child, Command};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct Family {
    pub(super) child: Child,
    #[cfg(unix)]
    _group: Option<group::Group>,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self {
            #[cfg(unix)]
            _group: group::Group::make_for(command),
            child: command.spawn()?,
        })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each of these fails only for a process that is already gone.
        if let Ok(None) = self.child.try_wait() {
            kill_descendants(self.child.id());
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Reaches those that no process group does: all on Windows, and any that made a group of their own.
fn kill_descendants(ancestor: u32) {
    let mut system = System::new();
    let only_parents = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
    let mut family = Vec::from_iter(system.process(Pid::from_u32(ancestor)));
    let mut others: Vec<_> = system.processes().values().collect();
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        // Windows reuses the number of a dead parent, whose children are then older than it.
        family.extend(others.extract_if(.., |other| {
            other.parent() == Some(parent.pid()) && other.start_time() >= parent.start_time()
        }));
        next += 1;
    }
    for descendant in family.iter().skip(1) {
        descendant.kill();
    }
}

#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Its input ends when this process does, even by SIGKILL, which no handler of ours would see.
    const WATCH: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

    /// A process group, led by a shell that kills the group should we die.
    pub(super) struct Group(Child);

    impl Group {
        /// Also keeps the terminal's Ctrl-C from `member`, whose death would look like a crash.
        pub(super) fn make_for(member: &mut Command) -> Option<Self> {
            let leader = Command::new("/bin/sh")
                .args(["-c", WATCH])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .inspect_err(|error| log::warn!("cannot start /bin/sh to watch an engine: {error}"))
                .ok();
            member.process_group(leader.as_ref().map_or(0, |leader| leader.id() as i32));
            leader.map(Self)
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // SAFETY: `killpg` touches no memory. The leader has not been waited for, so its
            // number still names our group and no other.
            unsafe { libc::killpg(self.0.id() as i32, libc::SIGKILL) };
            let _ = self.0.wait();
        }
    }
}
