//! Input that says when it pauses, so that a reader may answer what it has so far.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use mylly_rules::util::pauses::Pause;

/// Silence for so long is a pause.
const PAUSE: Duration = Duration::from_millis(20);
/// The same pause is told again and again, but ever more rarely.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// The decoder looks only once for a byte order mark, so no pause may come within one.
const LONGEST_MARK: usize = 3;

/// Reads a pipe or a terminal on a thread of its own, since not every system can wait for one
/// with a time limit.
pub struct Pausing {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    wait: Duration,
    bytes_read: usize,
}

impl Pausing {
    pub fn new(source: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(1);
        let mut source = BufReader::with_capacity(64 << 10, source);
        std::thread::Builder::new().spawn(move || {
            loop {
                let chunk = source.fill_buf().map(<[u8]>::to_vec);
                source.consume(source.buffer().len());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self {
            chunks,
            chunk: Cursor::default(),
            wait: PAUSE,
            bytes_read: 0,
        })
    }
}

impl Read for Pausing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.fill_buf()?.is_empty() {
            match self.chunks.recv_timeout(self.wait) {
                Ok(chunk) => (self.chunk, self.wait) = (Cursor::new(chunk?), PAUSE),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) if self.bytes_read < LONGEST_MARK => {}
                Err(RecvTimeoutError::Timeout) => {
                    self.wait = (2 * self.wait).min(LONGEST_WAIT);
                    return Err(io::Error::other(Pause));
                }
            }
        }
        let count = self.chunk.read(buffer)?;
        self.bytes_read = self.bytes_read.saturating_add(count);
        Ok(count)
    }
}
