//! Splits a stream of bytes into lines, in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line that is read, without its line end.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
/// Enough of an overlong line to tell what it was meant to be.
const KEPT_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputLine {
    /// Trimmed, and with no byte order mark. Only a likeness if there is a `fault`.
    pub text: String,
    pub fault: Option<LineFault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineFault {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotUtf8,
    #[error("the input is UTF-16, which is not read; send it as UTF-8")]
    Utf16,
}

/// Whether a line has UTF-16's byte order mark, or a zero beside each letter.
fn is_utf16(bytes: &[u8]) -> bool {
    let alternates = bytes.windows(2).all(|two| (two[0] == 0) != (two[1] == 0));
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) || alternates && bytes.len() >= 4
}

/// Yields each line, blank ones too, until the input ends or fails.
pub struct LineReader<R>(pub R);

impl<R: BufRead> LineReader<R> {
    /// Leaves out blank lines, and all of an input in UTF-16 but its first line.
    pub fn commands(self) -> impl Iterator<Item = InputLine> {
        let mut told_of_utf16 = false;
        self.filter(move |line| {
            let is_more_utf16 = told_of_utf16 && line.text.contains('\0');
            told_of_utf16 |= line.fault == Some(LineFault::Utf16);
            !is_more_utf16 && (!line.text.is_empty() || line.fault.is_some())
        })
    }

    fn read(&mut self) -> io::Result<Option<InputLine>> {
        let mut bytes = Vec::new();
        let with_line_end = MAX_LINE_BYTES as u64 + 2;
        if (&mut self.0)
            .take(with_line_end)
            .read_until(b'\n', &mut bytes)?
            == 0
        {
            return Ok(None);
        }
        let ended = bytes.pop_if(|last| *last == b'\n').is_some();
        bytes.pop_if(|last| *last == b'\r');
        let fault = if bytes.len() > MAX_LINE_BYTES {
            if !ended {
                self.0.skip_until(b'\n')?;
            }
            bytes = bytes
                .trim_ascii_start()
                .iter()
                .take(KEPT_BYTES)
                .copied()
                .collect();
            Some(LineFault::TooLong)
        } else if is_utf16(&bytes) {
            Some(LineFault::Utf16)
        } else {
            str::from_utf8(&bytes).err().map(|_| LineFault::NotUtf8)
        };
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        Ok(Some(InputLine {
            text: text.to_owned(),
            fault,
        }))
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = InputLine;

    fn next(&mut self) -> Option<InputLine> {
        self.read().unwrap_or_else(|error| {
            log::warn!("cannot read on: {error}");
            None
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_with_any_line_end() {
        for end in ["\n", "\r\n"] {
            for extra in 0..4 {
                let input = format!("{}{end}next", "a".repeat(MAX_LINE_BYTES + extra));
                let lines: Vec<_> = LineReader(input.as_bytes()).collect();
                assert_eq!(lines[0].fault, (extra > 0).then_some(LineFault::TooLong));
                assert_eq!((lines.len(), lines[1].text.as_str()), (2, "next"));
            }
        }
    }
}
