//! Commands to an engine and its replies, in its dialect, and the faults of one that gives none.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use mylly_rules::util::text::quoted;
use mylly_rules::{Color, Rules};

use super::process::{Process, Received};
use super::{ClientConfig, ClientError, Fault, FaultKind};
use crate::protocol::{Command, Reply};

/// How long an engine gets to exit by itself.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);
/// The system's error for a file that it cannot start, such as `bot.py`, which Windows finds in
/// `PATH` all the same.
#[cfg(windows)]
const NOT_A_PROGRAM: i32 = 193;
#[cfg(not(windows))]
const NOT_A_PROGRAM: i32 = libc::ENOEXEC;
const NAME_THE_INTERPRETER: &str =
    "; if it is a script, name its interpreter, as in cmd=python args=bot.py";

/// The replies in one line, and when it was read.
type Replies = (Vec<Reply>, Instant);

pub struct Connection {
    pub process: Process,
    pub(super) config: ClientConfig,
    pub rules: Rules,
    /// The side that it last searched for. Some dialects give scores from White's side instead.
    pub(super) mover: Color,
    /// After a fault, a late reply could be taken for the answer to the next question.
    fault: Option<Fault>,
}

impl Connection {
    /// Runs the engine and says nothing to it.
    pub(super) fn open(config: &ClientConfig, rules: Rules) -> Result<Self, ClientError> {
        let process = (config.command())
            .and_then(|command| Process::spawn(command, &config.label, config.interrupt.clone()))
            .map_err(|error| {
                let place = config.dir.as_ref().map(|dir| format!(" in {dir:?}"));
                let (program, place) = (&config.program, place.unwrap_or_default());
                let hint = match error.raw_os_error() {
                    Some(NOT_A_PROGRAM) => NAME_THE_INTERPRETER,
                    _ => "",
                };
                ClientError::CannotRun(format!("cannot run {program:?}{place}: {error}{hint}"))
            })?;
        Ok(Self {
            process,
            config: config.clone(),
            rules,
            mover: Color::White,
            fault: None,
        })
    }

    /// Sends `commands` and `isready`, and waits for the answer to that.
    pub fn synchronise(&mut self, commands: &[Command]) -> Result<(), ClientError> {
        let is_ready = |reply| (reply == Reply::Ready).then_some(());
        self.ask(&[commands, &[Command::IsReady]].concat(), is_ready)
    }

    /// Sends `commands`, and waits within the timeout for a reply that `accept` takes.
    pub fn ask<T>(
        &mut self,
        commands: &[Command],
        mut accept: impl FnMut(Reply) -> Option<T>,
    ) -> Result<T, ClientError> {
        let timeout = self.config.timeout;
        let deadline = self.send(commands)? + timeout;
        while let Some((replies, _)) = self.receive(deadline)? {
            if let Some(answer) = replies.into_iter().find_map(&mut accept) {
                return Ok(answer);
            }
        }
        let asked = self.lines(commands)?.pop().unwrap_or_default();
        let detail = format!("it did not answer {} within {timeout:?}", quoted(&asked));
        Err(self.no_answer(FaultKind::Stall, detail))
    }

    /// Returns the time at which the commands were sent.
    pub fn send(&mut self, commands: &[Command]) -> Result<Instant, ClientError> {
        if let Some(fault) = &self.fault {
            return Err(ClientError::Fault(fault.clone()));
        }
        let lines = self.lines(commands)?;
        Ok(self.process.send(&lines))
    }

    /// Returns the replies in the next line, or `None` if none comes by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Replies>, ClientError> {
        match self.process.receive(deadline) {
            Received::Line(text, read_at) => {
                let replies = self.config.dialect.parse_reply(&text, self.mover);
                Ok(Some((replies, read_at)))
            }
            Received::Nothing => Ok(None),
            Received::Interrupted => Err(ClientError::Interrupted),
            Received::Closed => {
                self.process.wait(EXIT_PATIENCE);
                Err(self.no_answer(FaultKind::Crash, "it closed its output".to_owned()))
            }
        }
    }

    /// Returns how the engine ended, if it does so within the timeout.
    pub fn wait_for_exit(&mut self) -> Result<ExitStatus, ClientError> {
        let status = self.process.wait(self.config.timeout);
        status.ok_or_else(|| self.fault(FaultKind::Stall, "it kept running".to_owned()))
    }

    pub(super) fn fault(&mut self, kind: FaultKind, detail: String) -> ClientError {
        let fault = self.fault.insert(Fault {
            kind,
            detail,
            last_lines: self.process.transcript.lines(),
        });
        ClientError::Fault(fault.clone())
    }

    /// Records this fault of an engine that did not answer, or a crash if it turns out to be dead.
    pub(super) fn no_answer(&mut self, kind: FaultKind, detail: String) -> ClientError {
        match self.process.wait(Duration::ZERO) {
            Some(status) => self.fault(FaultKind::Crash, format!("it ended with {status}")),
            None => self.fault(kind, detail),
        }
    }

    fn lines(&self, commands: &[Command]) -> Result<Vec<String>, ClientError> {
        let print = |command| self.config.dialect.print_command(command, &self.rules);
        let lines: Result<_, _> = commands.iter().map(print).collect();
        lines.map_err(ClientError::Unsupported)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.send(&[Command::Quit]).is_ok() {
            self.process.close_input();
            self.process.wait(EXIT_PATIENCE);
        }
    }
}
