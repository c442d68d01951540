//! A child's standard input, which cannot block us if the child stops reading.

use std::io::{self, ErrorKind, Write};
use std::process::ChildStdin;
use std::thread;
use std::time::{Duration, Instant};

/// How long a full pipe may stay full.
const PATIENCE: Duration = Duration::from_secs(1);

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
    use std::io::{self, ErrorKind, Write};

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
