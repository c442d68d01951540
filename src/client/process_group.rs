//! A child process that is ended together with everything it has started, even if we are killed.

use std::process::{ChildStderr, ChildStdin, ChildStdout};

#[cfg(unix)]
pub(super) use unix::ProcessGroup;
#[cfg(windows)]
pub(super) use windows::ProcessGroup;

type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

#[cfg(windows)]
mod windows {
    use std::io;
    use std::process::Command;

    use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
    use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

    /// A job object, which Windows ends when its last handle is closed.
    pub(in crate::client) struct ProcessGroup {
        pub(in crate::client) child: Box<dyn ChildWrapper>,
    }

    impl ProcessGroup {
        pub(in crate::client) fn spawn(command: Command) -> io::Result<Self> {
            let mut command = CommandWrap::from(command);
            // This keeps the console's Ctrl-C from the child, whose death would look like a crash.
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
            let child = command.wrap(KillOnDrop).wrap(JobObject).spawn()?;
            Ok(Self { child })
        }

        pub(in crate::client) fn take_pipes(&mut self) -> super::Pipes {
            let child = &mut self.child;
            (
                child.stdin().take(),
                child.stdout().take(),
                child.stderr().take(),
            )
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    /// This script kills its process group when its input ends. That happens whenever the arena
    /// ends, even by SIGKILL, which no handler of ours would see.
    const WATCH: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

    pub(in crate::client) struct ProcessGroup {
        pub(in crate::client) child: Child,
        _leader: Option<Leader>,
    }

    impl ProcessGroup {
        /// The new group also keeps the terminal's Ctrl-C from the child, whose death would look like a crash.
        pub(in crate::client) fn spawn(mut command: Command) -> io::Result<Self> {
            let leader = Command::new("/bin/sh")
                .args(["-c", WATCH])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .inspect_err(|error| log::warn!("cannot start /bin/sh to watch an engine: {error}"))
                .ok();
            command.process_group(leader.as_ref().map_or(0, |leader| leader.id() as i32));
            Ok(Self {
                _leader: leader.map(Leader),
                child: command.spawn()?,
            })
        }

        pub(in crate::client) fn take_pipes(&mut self) -> super::Pipes {
            let child = &mut self.child;
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // Each of these fails only for a process that is already gone.
            if let Ok(None) = self.child.try_wait() {
                kill_descendants(self.child.id());
                let _ = self.child.kill();
                let _ = self.child.wait();
            }
        }
    }

    /// This also reaches descendants that have made a process group of their own.
    fn kill_descendants(ancestor: u32) {
        let mut system = System::new();
        let only_parents = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
        let mut tree = Vec::from_iter(system.process(Pid::from_u32(ancestor)));
        let mut others: Vec<_> = system.processes().values().collect();
        let mut next = 0;
        while let Some(&parent) = tree.get(next) {
            tree.extend(others.extract_if(.., |other| other.parent() == Some(parent.pid())));
            next += 1;
        }
        for descendant in tree.iter().skip(1) {
            descendant.kill();
        }
    }

    /// The shell that leads the group, and kills it should we die.
    struct Leader(Child);

    impl Drop for Leader {
        fn drop(&mut self) {
            // SAFETY: `killpg` touches no memory. The leader has not been waited for, so its
            // number still names our group and no other.
            unsafe { libc::killpg(self.0.id() as i32, libc::SIGKILL) };
            let _ = self.0.wait();
        }
    }
}
