//! The last lines that passed to and from an engine, in bounded memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Of a longer line, this many bytes are kept from each end.
const END_BYTES: usize = 150;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
}

/// Each stream's mark and length. They are kept apart so that a flood on one spares the others.
const STREAMS: [(char, usize); 3] = [('>', 10), ('<', 40), ('!', 10)];

#[derive(Default)]
struct Tails {
    count: u64,
    lines: [VecDeque<(u64, String)>; 3],
}

#[derive(Clone)]
pub struct Transcript {
    /// Tells this process's lines from others' in the log.
    label: String,
    tails: Arc<Mutex<Tails>>,
}

impl Transcript {
    pub(super) fn new(label: String) -> Self {
        let tails = Arc::default();
        Self { label, tails }
    }

    fn tails(&self) -> MutexGuard<'_, Tails> {
        self.tails.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, stream: Stream, text: &str) {
        let (mark, length) = STREAMS[stream as usize];
        log::debug!("{} {mark} {text}", self.label);
        let text = shortened(text);
        let mut tails = self.tails();
        tails.count += 1;
        let entry = (tails.count, text);
        let tail = &mut tails.lines[stream as usize];
        if tail.len() == length {
            tail.pop_front();
        }
        tail.push_back(entry);
    }

    pub fn clear(&self) {
        *self.tails() = Tails::default();
    }

    /// Returns the lines in order, marked `>` if sent, `<` if received and `!` if from standard error.
    pub fn lines(&self) -> Vec<String> {
        let tails = self.tails();
        let mut lines = Vec::new();
        for (tail, (mark, _)) in tails.lines.iter().zip(STREAMS) {
            lines.extend(tail.iter().map(|(order, text)| (order, mark, text)));
        }
        lines.sort_unstable();
        let printable = |text: &str| text.replace('\t', " ").replace(char::is_control, "?");
        let lines = lines.into_iter();
        lines
            .map(|(_, mark, text)| format!("{mark} {}", printable(text)))
            .collect()
    }
}

fn shortened(text: &str) -> String {
    if text.len() <= 2 * END_BYTES {
        return text.to_owned();
    }
    let (head, tail) = (
        &text.as_bytes()[..END_BYTES],
        &text.as_bytes()[text.len() - END_BYTES..],
    );
    [head, tail].map(String::from_utf8_lossy).join(" ... ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_spares_the_commands_and_the_errors() {
        let transcript = Transcript::new("A".to_owned());
        transcript.add(Stream::Input, "go");
        transcript.add(Stream::Errors, "\u{1b}[31mpanic");
        for _ in 0..1000 {
            transcript.add(Stream::Output, &"ä".repeat(1000));
        }
        let lines = transcript.lines();
        assert_eq!(lines[..2], ["> go", "! ?[31mpanic"]);
        assert_eq!(lines.len(), 42);
        assert!(lines.iter().all(|line| line.len() < 320));
    }
}
