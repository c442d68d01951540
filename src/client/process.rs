//! Lines to and from a child process. Every wait is bounded, whatever the child does.

use std::io::{self, BufReader, ErrorKind, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use mylly_engine::search::Control;

use super::pause;
use super::process_group::ProcessGroup;
use super::transcript::{Stream, Transcript};
use crate::protocol::LineReader;

/// Past this many unread lines the child has to wait, which bounds the memory of a flood.
const UNREAD_LINES: usize = 16;
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(50);
/// A wait that ends this much too late was paused, perhaps with no signal, as in a frozen container.
const OVERSLEPT: Duration = Duration::from_secs(2);

pub(super) enum Received {
    /// A line, and the time at which it was read.
    Line(String, Instant),
    Nothing,
    Closed,
    Interrupted,
}

pub struct Process {
    group: ProcessGroup,
    input: Option<ChildInput>,
    output: Receiver<(String, Instant)>,
    /// Carries nothing, and closes when standard error has been read to its end.
    errors_open: Receiver<()>,
    /// A line that came after the deadline of the last wait.
    late: Option<(String, Instant)>,
    interrupt: Arc<Control>,
    pub transcript: Transcript,
}

impl Process {
    pub(super) fn spawn(
        mut command: Command,
        name: &str,
        interrupt: Arc<Control>,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(command)?;
        let (Some(stdin), Some(stdout), Some(stderr)) = group.take_pipes() else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let transcript = Transcript::new(format!("{name}[{}]", group.child.id()));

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
            group,
            input: Some(ChildInput::new(stdin)?),
            output,
            errors_open,
            late: None,
            interrupt,
            transcript,
        })
    }

    /// Sends `lines` in one write, and returns the time. A child that is dead or deaf shows it by not
    /// answering.
    pub fn send(&mut self, lines: &[String]) -> Instant {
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

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn receive(&mut self, deadline: Instant) -> Received {
        while !self.interrupt.is_stopped() {
            let since = Instant::now();
            let until = deadline.min(since + INTERRUPT_INTERVAL);
            let late = self.late.take();
            let received = late.map_or_else(|| self.output.recv_deadline(until), Ok);
            if since.elapsed() > OVERSLEPT {
                pause::note();
            }
            match received {
                Ok((text, read_at)) if read_at <= deadline => return Received::Line(text, read_at),
                Ok(line) => {
                    self.late = Some(line);
                    return Received::Nothing;
                }
                Err(RecvTimeoutError::Disconnected) => return Received::Closed,
                Err(RecvTimeoutError::Timeout) if until == deadline => return Received::Nothing,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Received::Interrupted
    }

    /// Waits up to `patience` for the child to end. Its output is thrown away meanwhile.
    pub(super) fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            if let Ok(Some(status)) = self.group.child.try_wait() {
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

/// How long a full pipe may stay full.
const PATIENCE: Duration = Duration::from_secs(1);

/// A child's standard input, which cannot block us if the child stops reading.
pub(super) struct ChildInput(Box<dyn Write + Send>);

impl ChildInput {
    /// Writes straight to the pipe, since waking a thread would add much to the cost of a move.
    #[cfg(unix)]
    pub(super) fn new(stdin: ChildStdin) -> io::Result<Self> {
        use std::os::fd::AsRawFd;

        // SAFETY: `stdin` keeps the descriptor open, and `F_SETFL` touches no memory.
        match unsafe { libc::fcntl(stdin.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(Self(Box::new(stdin))),
        }
    }

    #[cfg(not(unix))]
    pub(super) fn new(stdin: ChildStdin) -> io::Result<Self> {
        Ok(Self(Box::new(relay::Relay::to(stdin)?)))
    }

    pub(super) fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let mut moved_at = Instant::now();
        while !bytes.is_empty() {
            match self.0.write(bytes) {
                Ok(count) => (bytes, moved_at) = (&bytes[count..], Instant::now()),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
                        && moved_at.elapsed() < PATIENCE =>
                {
                    thread::sleep(Duration::from_millis(1));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

#[cfg(any(test, not(unix)))]
mod relay {
    use std::io;
    use std::io::{ErrorKind, Write};

    use crossbeam_channel::{Sender, TrySendError, bounded};

    /// Makes a blocking pipe into one that does not block, by a thread that does so in our place.
    pub(super) struct Relay(Sender<Vec<u8>>);

    impl Relay {
        pub(super) fn to(mut pipe: impl Write + Send + 'static) -> io::Result<Self> {
            let (sender, batches) = bounded::<Vec<u8>>(16);
            let copy = move || batches.iter().try_for_each(|batch| pipe.write_all(&batch));
            std::thread::Builder::new().spawn(copy)?;
            Ok(Self(sender))
        }
    }

    impl Write for Relay {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match self.0.try_send(bytes.to_vec()) {
                Ok(()) => Ok(bytes.len()),
                Err(TrySendError::Full(_)) => Err(ErrorKind::WouldBlock.into()),
                Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_relay_gives_up_on_a_deaf_reader_and_delivers_what_it_took() {
        let (mut reader, writer) = io::pipe().unwrap();
        let mut input = ChildInput(Box::new(relay::Relay::to(writer).unwrap()));
        let sent = (0..1000).take_while(|_| input.send(&[1; 10_000]).is_ok());
        let sent = sent.count();
        drop(input);
        assert!(sent < 1000);
        assert_eq!(reader.read_to_end(&mut Vec::new()).unwrap(), sent * 10_000);
    }
}
