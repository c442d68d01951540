//! Lines to and from a child process. Every wait is bounded, whatever the child does.

use std::io::{self, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::family::Family;
use super::input::Input;
use super::pause;
use super::transcript::{Stream, Transcript};
use crate::protocol::LineReader;

/// Past this many unread lines the child has to wait, which bounds the memory of a flood.
const UNREAD_LINES: usize = 16;
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(50);
/// A wait that ends this much too late was paused, perhaps with no signal, as in a frozen container.
const OVERSLEPT: Duration = Duration::from_secs(2);

/// A flag that makes every wait for an engine give up. Its clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) enum Heard {
    /// With the time when it was read.
    Line(String, Instant),
    Nothing,
    Closed,
    Interrupted,
}

pub(super) struct Process {
    family: Family,
    input: Option<Input>,
    output: Receiver<(String, Instant)>,
    /// Carries nothing, and closes when standard error has been read to its end.
    errors_open: Receiver<()>,
    /// A line that came after the deadline of the last wait.
    late: Option<(String, Instant)>,
    interrupt: Interrupt,
    pub(super) transcript: Transcript,
}

impl Process {
    pub(super) fn spawn(
        command: &mut Command,
        name: &str,
        interrupt: &Interrupt,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped());
        let mut family = Family::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let child = &mut family.child;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let transcript = Transcript::new(format!("{name}[{}]", child.id()));

        let ((lines, output), kept) = (bounded(UNREAD_LINES), transcript.clone());
        thread::Builder::new().spawn(move || {
            LineReader(BufReader::new(stdout)).try_for_each(|line| {
                let read_at = Instant::now();
                kept.add(Stream::Output, &line.text);
                lines.send((line.text, read_at))
            })
        })?;

        let ((open, errors_open), kept) = (bounded(0), transcript.clone());
        thread::Builder::new().spawn(move || {
            LineReader(BufReader::new(stderr))
                .for_each(|line| kept.add(Stream::Errors, &line.text));
            drop(open);
        })?;

        Ok(Self {
            family,
            input: Some(Input::new(stdin)?),
            output,
            errors_open,
            late: None,
            interrupt: interrupt.clone(),
            transcript,
        })
    }

    /// Sends `lines` in one write, and returns when. A child that is dead or deaf shows it by not
    /// answering.
    pub(super) fn send(&mut self, lines: &[String]) -> Instant {
        let mut batch = String::new();
        for line in lines {
            self.transcript.add(Stream::Input, line);
            batch.extend([line, "\n"]);
        }
        let sent_at = Instant::now();
        self.input
            .take_if(|input| input.send(batch.as_bytes()).is_err());
        sent_at
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn hear(&mut self, deadline: Instant) -> Heard {
        while !self.interrupt.is_raised() {
            let since = Instant::now();
            let until = deadline.min(since + INTERRUPT_INTERVAL);
            let late = self.late.take();
            let heard = late.map_or_else(|| self.output.recv_deadline(until), Ok);
            if since.elapsed() > OVERSLEPT {
                pause::note();
            }
            match heard {
                Ok((text, read_at)) if read_at <= deadline => return Heard::Line(text, read_at),
                Ok(line) => {
                    self.late = Some(line);
                    return Heard::Nothing;
                }
                Err(RecvTimeoutError::Disconnected) => return Heard::Closed,
                Err(RecvTimeoutError::Timeout) if until == deadline => return Heard::Nothing,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Heard::Interrupted
    }

    /// How the child ended, if it does so within `patience`. Its output is thrown away meanwhile.
    pub(super) fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            if let Ok(Some(status)) = self.family.child.try_wait() {
                // Its last words belong in the transcript.
                let _ = self.errors_open.recv_timeout(INTERRUPT_INTERVAL);
                return Some(status);
            } else if Instant::now() >= deadline {
                return None;
            }
            self.output.try_iter().take(UNREAD_LINES).for_each(drop);
            thread::sleep(Duration::from_millis(1));
        }
    }
}
