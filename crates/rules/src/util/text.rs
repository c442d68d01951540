//! Bytes to lines of text, whatever the encoding and the line ends, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::pauses::is_pause;

/// The most text in one line, and in one game.
pub const MAX_BYTES: usize = 1 << 20;
pub const LINE_TOO_LONG: &str = "the line is longer than 1 MiB";
pub const GAME_TOO_LONG: &str = "the game is longer than 1 MiB";
const NOT_TEXT: &str =
    "it is not plain text, since it has zero bytes; UTF-16 needs its byte order mark";

pub struct TextLine {
    pub number: u64,
    /// Trimmed, or `None` if it is longer than [`MAX_BYTES`].
    pub text: Option<String>,
    /// Names the encoding, if this line has shown it to be another than UTF-8.
    pub note: Option<String>,
}

/// Makes text of the line with this number, and perhaps a note on its encoding.
type Decoder = Box<dyn FnMut(&[u8], u64) -> io::Result<(Cow<str>, Option<String>)>>;

pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    number: u64,
    after_return: bool,
    /// Whether the rest of an overlong line is still to be passed over.
    skipping: bool,
    seam: fn(&[u8]) -> Option<usize>,
    /// What followed the seam of an overlong line.
    carried: Option<Vec<u8>>,
    /// Whether a pause of the input is told after a line. The others are waited out.
    may_pause_after: Box<dyn FnMut(&str) -> bool + 'a>,
    may_pause: bool,
    decode: Decoder,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let mut encoding = None;
        Self::with(
            Box::new(decoder.utf8_passthru(true).build(source)),
            Box::new(move |line, number| decode(line, number, &mut encoding)),
        )
    }

    /// A program that reads only in this way links none of the encodings' large tables.
    pub fn of_text(text: &'a str) -> Self {
        Self::with(
            Box::new(text.as_bytes()),
            Box::new(|line, _| {
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                Ok((String::from_utf8_lossy(line), None))
            }),
        )
    }

    fn with(source: Box<dyn Read + 'a>, decode: Decoder) -> Self {
        Self {
            source: BufReader::new(source),
            number: 0,
            after_return: false,
            skipping: false,
            seam: |_| None,
            carried: None,
            may_pause_after: Box::new(|_| false),
            may_pause: false,
            decode,
        }
    }

    /// Gives an overlong line in pieces with one number, where `seam` finds a place to cut it.
    pub fn cut_at(self, seam: fn(&[u8]) -> Option<usize>) -> Self {
        Self { seam, ..self }
    }

    /// Yields the input's pauses after each line that `fits`, and after the blank lines below it.
    pub fn pausing_after(mut self, fits: impl FnMut(&str) -> bool + 'a) -> Self {
        self.may_pause_after = Box::new(fits);
        self
    }

    fn read(&mut self) -> io::Result<Option<TextLine>> {
        self.number -= u64::from(self.carried.is_some());
        let mut bytes = self.carried.take().unwrap_or_default();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) if is_pause(&error) && !(self.may_pause && bytes.is_empty()) => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                return (!bytes.is_empty())
                    .then(|| self.line(Some(&bytes)))
                    .transpose();
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(buffer.len());
            if buffer[..length].contains(&0) {
                return Err(io::Error::new(io::ErrorKind::InvalidData, NOT_TEXT));
            } else if !self.skipping {
                bytes.extend(&buffer[..length]);
            }
            if let Some(seam) = bytes.get(..MAX_BYTES).and_then(self.seam) {
                self.source.consume(length);
                self.carried = Some(bytes.split_off(seam));
                return self.line(Some(&bytes)).map(Some);
            }
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if bytes.len() > MAX_BYTES {
                self.skipping = end.is_none();
                return self.line(None).map(Some);
            }
            if end.is_some() && !std::mem::take(&mut self.skipping) {
                return self.line(Some(&bytes)).map(Some);
            }
        }
    }

    fn line(&mut self, bytes: Option<&[u8]>) -> io::Result<TextLine> {
        self.number += 1;
        let number = self.number;
        let (text, note) = (self.decode)(bytes.unwrap_or_default(), number)?;
        let text = bytes.map(|_| without_colours(&text));
        if text.as_deref() != Some("") {
            self.may_pause = (self.may_pause_after)(text.as_deref().unwrap_or_default());
        }
        Ok(TextLine { number, text, note })
    }
}

/// The first line that is not ASCII settles the encoding, so that no line waits for those below it.
fn decode<'a>(
    line: &'a [u8],
    number: u64,
    settled: &mut Option<&'static Encoding>,
) -> io::Result<(Cow<'a, str>, Option<String>)> {
    let is_first = settled.is_none() && !line.is_ascii();
    let guess = is_first.then(|| *settled.insert(encoding_of(line)));
    let encoding = settled.unwrap_or(UTF_8);
    let (text, is_malformed) = encoding.decode_with_bom_removal(line);
    if is_malformed {
        let why = format!(
            "line {number} is not {}, as the text above it is",
            encoding.name()
        );
        return Err(io::Error::new(io::ErrorKind::InvalidData, why));
    }
    let guess = guess.filter(|&it| it != UTF_8);
    let note = guess.map(|it| format!("took the text as {}, since it is not UTF-8", it.name()));
    Ok((text, note))
}

fn encoding_of(line: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&[line, b"\n"].concat(), true);
    // A western region favours Windows-1252, which has the `½` of a draw and the `×` of a capture.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

impl Iterator for Lines<'_> {
    type Item = io::Result<TextLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Drops the colour codes of a terminal's log. Any other escape is left for the reader to name.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.strip_prefix('[');
        let code =
            code.map(|code| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        match code.and_then(|rest| rest.strip_prefix('m')) {
            Some(rest) => plain += rest,
            None => plain.extend(["\x1b", piece]),
        }
    }
    plain.trim().to_owned()
}

/// `text` with its control characters spelt out, as in `\u{1b}`, so that a terminal shows them
/// and does not obey them. So are the marks that reverse the direction of writing.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders {
            shown.extend(letter.escape_unicode());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Like [`printable`], for a message that may quote lines below it, each indented by four spaces.
pub fn printable_message(message: &str) -> String {
    const QUOTE: &str = "\n    ";
    Vec::from_iter(message.split(QUOTE).map(printable)).join(QUOTE)
}

/// A user's word made fit for a one-line message: in quotes, short, and with no control characters.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 60;
    let mut text = String::from("'");
    for letter in word.chars().take(LONGEST) {
        if letter.is_control() || letter.is_whitespace() && letter != ' ' {
            text.extend(letter.escape_unicode());
        } else {
            text.push(letter);
        }
    }
    let cut = word.chars().nth(LONGEST).is_some();
    text + if cut { "...'" } else { "'" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_the_same_lines_as_its_bytes() {
        let text = "\u{feff}Mühle\r\n\r 九 \n\u{feff}\x1b[1m1. d6";
        let read = |lines: Lines| Vec::from_iter(lines.map(|it| it.unwrap().text.unwrap()));
        assert_eq!(read(Lines::of_text(text)), ["Mühle", "", "九", "1. d6"]);
        assert_eq!(
            read(Lines::of_text(text)),
            read(Lines::new(text.as_bytes()))
        );
    }

    #[test]
    fn control_characters_are_spelt_out_and_letters_are_kept() {
        assert_eq!(printable("Mühle \\ 九"), "Mühle \\ 九");
        assert_eq!(
            printable("\x1b[2J\r\n\u{9b}\u{202e}"),
            r"\u{1b}[2J\u{d}\u{a}\u{9b}\u{202e}"
        );
    }
}
